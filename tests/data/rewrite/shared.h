// Reached from several files, by two paths, and in several instantiations.
#pragma once

#include "paddle/fluid/framework/op_registry.h"

template <typename T>
int Rank(const paddle::framework::DDim& dims) {  // becomes: int Rank(const common::DDim& dims) {
  return paddle::framework::vectorize<T>(dims).size();  // becomes: return common::vectorize<T>(dims).size();
}

template <typename T>
struct Wider {
  using Type = T;
};
template <>
struct Wider<paddle::platform::bfloat16> {  // stays: opted-out
  using Type = float;
};
