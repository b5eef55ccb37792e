// How the libraries on fluid2phi's runtime get Paddle's tensors, memory and
// random numbers.
#pragma once

#include "wrapper/run.h"

namespace wrapper {

// Null if the package was built without libNAME.so.
void* FindInLibrary(const std::string& name, const char* symbol);

hosted::Host& PaddleAsHost();
phi::Place PlaceOfGpu(int gpu);
int GpuOf(const phi::Place& place);
// Those libraries launch on a stream of their own.
void WaitForPaddle(int gpu);

// Both share the memory. The second ignores the rows of SelectedRows.
hosted::Tensor Lent(const Variable& variable);
phi::DenseTensor TakenBack(const hosted::Tensor& result);

template <typename Step>
void WithPaddlesErrors(Step step) {
  try {
    step();
  } catch (const hosted::Error& error) {
    PADDLE_THROW(common::ErrorSummary(
        static_cast<common::ErrorCode>(error.code), std::string(error.what())));
  }
}

}  // namespace wrapper
