// A vector's element is never a LoDTensor, and fluid's move was a copy.
// RUN: rewrite .
#include "paddle/fluid/framework/op_registry.h"

template <typename Iterator>
void Shift(Iterator to, Iterator from) {
  *to = std::move(*from);
}
void ShiftElements(std::vector<paddle::framework::Tensor>* parts) {
  Shift(parts->begin(), parts->begin() + 1);
}

// This one may be the base of a LoDTensor.
void ShiftPointed(std::vector<paddle::framework::Tensor*>* pointers) {
  **pointers->begin() = std::move(*pointers->back());
}
