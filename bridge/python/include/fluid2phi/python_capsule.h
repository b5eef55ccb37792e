// What the Python module offers to extensions.
#pragma once

#include <Python.h>

#include "paddle/phi/api/include/tensor.h"

namespace fluid2phi {

inline constexpr char kTensorCapsule[] = "fluid2phi._core._tensor_capsule";

struct TensorCapsule {
  // Changes with the layout of anything that an extension compiles in.
  static constexpr int kVersion = 1;

  int version;
  // Null unless the object is a fluid2phi.Tensor.
  const paddle::Tensor* (*unwrap)(PyObject* object);
  // A new reference.
  PyObject* (*wrap)(const paddle::Tensor& tensor);
};

}  // namespace fluid2phi
