// Makes the runtime take its memory and its random numbers from Paddle.
#pragma once

#include <string>

#include "paddle/phi/core/dense_tensor.h"
#include "paddle/phi/core/selected_rows.h"
#include "wrapper/hosted_interface.h"

namespace hosted {

// Once, before anything runs.
void TakeResourcesFrom(Host* host);
// Returns the place, ready for a run.
phi::Place UseDevice(int gpu);

// These share the memory.
void Fill(const Tensor& given, phi::DenseTensor* tensor);
Tensor ResultOf(const phi::DenseTensor& tensor);
Tensor ResultOf(const phi::SelectedRows& sparse);

// Paddle knows no class of this library's exceptions.
template <typename Step>
auto WithPlainErrors(Step step) {
  try {
    return step();
  } catch (const common::enforce::EnforceNotMet& error) {
    // Paddle puts the code's name before the message again.
    const std::string name =
        common::ErrorSummary(error.code(), std::string()).to_string();
    throw Error(error.code(), error.what() + name.size());
  }
}

}  // namespace hosted
