// Converts between fluid2phi.Tensor and paddle::Tensor. A bound function that
// receives a tensor runs in phi mode, and the thread's mode is back when the
// call returns or throws.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <memory>

#include "fluid2phi/operants_mode.h"
#include "fluid2phi/python_capsule.h"

namespace fluid2phi::internal {

// Hidden, as pybind11's types are.
__attribute__((visibility("hidden"))) inline const TensorCapsule& Capsule() {
  // Not initialised by the import, which may let another thread in here.
  static const TensorCapsule* capsule = nullptr;
  if (capsule == nullptr)
    capsule =
        static_cast<const TensorCapsule*>(PyCapsule_Import(kTensorCapsule, 0));
  if (capsule == nullptr) throw pybind11::error_already_set();
  if (capsule->version != TensorCapsule::kVersion)
    throw pybind11::import_error(
        "this extension was built against another version of fluid2phi");
  return *capsule;
}

// The scope belongs to the call and not to the caster: that of a list's element
// is gone before the function runs.
__attribute__((visibility("hidden"))) inline void UsePhiModeUntilTheCallEnds() {
  if (CurrentOperantsMode() == OperantsMode::kPhi) return;
  auto scope = std::make_unique<PhiMode>();
  const pybind11::capsule owner(
      scope.get(), [](void* held) { delete static_cast<PhiMode*>(held); });
  static_cast<void>(scope.release());  // NOLINT(bugprone-unused-return-value)
  try {
    pybind11::detail::loader_life_support::add_patient(owner);
  } catch (const pybind11::cast_error&) {
    return;  // A cast outside any bound function leaves the mode alone.
  }
}

}  // namespace fluid2phi::internal

template <>
struct pybind11::detail::type_caster<paddle::Tensor> {
  PYBIND11_TYPE_CASTER(paddle::Tensor, const_name("fluid2phi.Tensor"));

  bool load(handle source, bool /*convert*/) {
    const paddle::Tensor* tensor =
        fluid2phi::internal::Capsule().unwrap(source.ptr());
    if (tensor == nullptr) return false;
    value = *tensor;
    fluid2phi::internal::UsePhiModeUntilTheCallEnds();
    return true;
  }

  static handle cast(const paddle::Tensor& tensor,
                     return_value_policy /*policy*/, handle /*parent*/) {
    return tensor.defined() ? fluid2phi::internal::Capsule().wrap(tensor)
                            : none().release().ptr();
  }
};
