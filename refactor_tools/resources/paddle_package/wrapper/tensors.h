// Between Paddle's tensors and the plain ones that a ported kernel expects.
#pragma once

#include <vector>

#include "paddle/phi/api/include/tensor.h"
#include "paddle/phi/core/dense_tensor.h"
#include "paddle/phi/core/selected_rows.h"

namespace wrapper {

// Shares the memory.
paddle::Tensor Wrapped(const phi::DenseTensor& tensor);
// With its elements in row-major order, sharing the memory if they were so.
phi::DenseTensor Dense(const paddle::Tensor& tensor);
phi::DenseTensor Zeros(const std::vector<int64_t>& dims, phi::DataType dtype,
                       const phi::Place& place);
phi::DenseTensor ZerosLike(const phi::DenseTensor& tensor,
                           const phi::Place& place);
// For a result that nobody wants, and that Paddle demands.
phi::DenseTensor Placeholder(const phi::Place& place);
// These keep the LoD. The first shares the memory if it is in that place.
phi::DenseTensor MovedTo(const phi::DenseTensor& tensor,
                         const phi::Place& place);
phi::DenseTensor CopyOf(const phi::DenseTensor& tensor);
void MoveTo(const phi::Place& place, phi::DenseTensor* tensor);
std::shared_ptr<phi::Allocation> CopyOfMemory(const phi::DenseTensor& tensor);
// Shares the memory, but not the count of writes that autograd checks.
phi::DenseTensor WithOwnVersion(const phi::DenseTensor& tensor);
// The dense tensor that SelectedRows stand for, in which a repeated row adds
// up. Without memory if they have no elements.
phi::DenseTensor Summed(const phi::DenseTensor& value,
                        const std::vector<int64_t>& rows, int64_t height);

// A kernel may give an output a shape and no memory, or too little.
bool IsFilled(const phi::DenseTensor& tensor);
bool IsFloatingOrComplex(phi::DataType dtype);
inline bool IsGpu(const phi::Place& place) {
  return place.GetType() == phi::AllocationType::GPU;
}
// That of the first tensor that is on a device, or else the CPU. A static
// program takes all outputs to be there.
phi::Place PlaceOf(const std::vector<paddle::Tensor>& tensors);

template <typename T>
std::vector<T> Numbers(const phi::DenseTensor& tensor) {
  const paddle::Tensor cast = Wrapped(MovedTo(tensor, phi::CPUPlace()))
                                  .cast(phi::CppTypeToDataType<T>::Type());
  return {cast.data<T>(), cast.data<T>() + cast.numel()};
}

// Makes a GPU the current one while it lives. Launches and Paddle's own
// functions go to the current GPU, whichever their tensors are on.
class CurrentDevice {
 public:
  explicit CurrentDevice(const phi::Place& place);
  CurrentDevice(const CurrentDevice&) = delete;
  CurrentDevice& operator=(const CurrentDevice&) = delete;
  ~CurrentDevice();

 private:
  // Negative if nothing was changed.
  int before_ = -1;
};

}  // namespace wrapper
