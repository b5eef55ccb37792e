// Custom operators in the API of Paddle 2.1.
#include <vector>

#include "paddle/extension.h"

#define CHECK_CPU(x) PD_CHECK(x.place() == paddle::PlaceType::kCPU, #x " must be on the CPU.")

template <typename T>
void Double(const T* x, T* y, int64_t size) {
  for (int64_t i = 0; i < size; ++i) y[i] = 2 * x[i];
}

void Count(int64_t size, paddle::Tensor* counts) {
  counts->reshape({size});
  int64_t* values = counts->mutable_data<int64_t>();
  for (int64_t i = 0; i < size; ++i) values[i] = i;
}

template <typename T>
paddle::Tensor Ones(const paddle::Tensor& like) {
  paddle::Tensor ones(like.place(), like.shape());
  for (int64_t i = 0; i < like.size(); ++i) ones.mutable_data<T>()[i] = 1;
  return ones;
}

std::vector<paddle::Tensor> Steps(const paddle::Tensor& x) {
  CHECK_CPU(x);
  paddle::PlaceType place = x.place();
  if (place == paddle::PlaceType::kGPU || x.place() != paddle::PlaceType::kCPU) PD_THROW("No GPU.");

  auto doubled = paddle::Tensor(paddle::PlaceType::kCPU);
  doubled.reshape(x.shape());
  PD_DISPATCH_FLOATING_TYPES(x.type(), "steps", ([&] {
    Double<data_t>(x.data<data_t>(), doubled.mutable_data<data_t>(x.place()), x.size());
  }));

  std::vector<paddle::Tensor> results = {doubled};
  results.emplace_back(place);
  Count(x.size(), &results.back());
  results.push_back(Ones<int>(x).copy_to<int>(paddle::PlaceType::kCPU));

  paddle::Tensor size{paddle::PlaceType::kCPU};
  size.reshape({1});
  *size.mutable_data<double>() = x.size();
  results.push_back(size);
  return results;
}

std::vector<std::vector<int64_t>> StepsShapes(std::vector<int64_t> x) { return {x, {-1}, x, {1}}; }

std::vector<paddle::DataType> StepsTypes(paddle::DataType x) {
  return {x, paddle::DataType::INT64, paddle::DataType::INT32, paddle::DataType::FLOAT64};
}

PD_BUILD_OP(steps)
    .Inputs({"X"})
    .Outputs({"Doubled", "Counts", "Ones", "Size"})
    .SetKernelFn(PD_KERNEL(Steps))
    .SetInferShapeFn(PD_INFER_SHAPE(StepsShapes))
    .SetInferDtypeFn(PD_INFER_DTYPE(StepsTypes));
