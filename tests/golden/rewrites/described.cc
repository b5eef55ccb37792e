// A tensor changes although a function that stays takes it, if that function
// only asks for its shape.
// RUN: rewrite demo_op.cc
#include "outside.h"

void Use(const paddle::framework::Tensor& described,
         const paddle::framework::Tensor& kept,
         const paddle::framework::Tensor& read) {
  Descriptor descriptor;
  descriptor.Describe(described);
  descriptor.Keep(kept);
  descriptor.Read(read);
}
//--- outside.h
#include "paddle/fluid/framework/op_registry.h"

struct Descriptor {
  using Tensor = paddle::framework::Tensor;
  void Describe(const Tensor& x) { rank = paddle::framework::vectorize(x.dims()).size(); }
  void Keep(const Tensor& x) { shape = &x.dims(); }
  void Read(const Tensor& x) { tensor = &x; }

  int rank;
  const paddle::framework::DDim* shape;
  const Tensor* tensor;
};
