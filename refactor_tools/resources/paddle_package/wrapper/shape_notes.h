// What a gradient must know of the forward run's tensors without reading them.
// It travels as a small tensor of its own, so that Paddle need not keep those.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "paddle/phi/core/dense_tensor.h"
#include "wrapper/operator.h"

namespace wrapper {

struct ShapeNotes {
  struct Entry {
    phi::DataType dtype = phi::DataType::UNDEFINED;
    std::vector<int64_t> dims;
    phi::LoD lod;
  };
  static Entry Of(const phi::DenseTensor& tensor);

  // On the CPU.
  phi::DenseTensor Pack(const Operator& op) const;
  static ShapeNotes Unpack(const Operator& op, const phi::DenseTensor& packed);

  // By the name of an input or an output.
  std::map<std::string, std::vector<Entry>> slots;
};

}  // namespace wrapper
