// How the libraries on fluid2phi's runtime get Paddle's tensors, memory and
// random numbers.
#pragma once

#include <algorithm>

#include "wrapper/run.h"

namespace wrapper {

// Null if the package was built without libNAME.so.
void* FindInLibrary(const std::string& name, const char* symbol);

hosted::Host& PaddleAsHost();
phi::Place PlaceOfGpu(int gpu);
int GpuOf(const phi::Place& place);
// Those libraries launch on a stream of their own.
void WaitForPaddle(int gpu);

// These share the memory. TakenBack ignores the rows of SelectedRows.
hosted::Tensor Lent(const Variable& variable);
hosted::Tensor Lent(const phi::TensorBase& tensor);
phi::DenseTensor TakenBack(const hosted::Tensor& result);

// Lends each holder's tensor to a call once, so an output that runs in place
// gets its input's index.
template <typename Holder>
class Loans {
 public:
  explicit Loans(std::vector<hosted::Tensor>* tensors) : tensors_(*tensors) {}

  int IndexOf(Holder* holder) {
    if (holder == nullptr) return hosted::kNone;
    const auto index =
        std::find(holders_.begin(), holders_.end(), holder) - holders_.begin();
    if (holders_.begin() + index == holders_.end()) {
      holders_.push_back(holder);
      tensors_.push_back(Lent(*holder));
    }
    return static_cast<int>(index);
  }
  Holder* HolderAt(int index) const { return holders_[index]; }

 private:
  std::vector<hosted::Tensor>& tensors_;
  std::vector<Holder*> holders_;
};

}  // namespace wrapper
