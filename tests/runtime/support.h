#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include "fluid2phi/device.h"
#include "paddle/phi/backends/cpu/cpu_context.h"
#include "paddle/phi/core/tensor_utils.h"

namespace fluid2phi::test {

template <typename T>
void Fill(phi::DenseTensor* tensor, const phi::DDim& dims,
          const std::vector<T>& values) {
  phi::TensorFromVector(values, phi::CPUContext(), tensor);
  tensor->Resize(dims);
}

template <typename T>
std::vector<T> Values(const phi::DenseTensor& tensor) {
  std::vector<T> values;
  phi::TensorToVector(tensor,
                      internal::ContextForCopy(tensor.place(), phi::CPUPlace()),
                      &values);
  return values;
}

inline auto FailsWith(const std::string& text) {
  return testing::ThrowsMessage<common::enforce::EnforceNotMet>(
      testing::HasSubstr(text));
}

// While it lives, there are two GPUs whose memory is the host's.
class PretendGpus {
 public:
  PretendGpus()
      : replaced_(InstallDevice(phi::AllocationType::GPU,
                                std::make_shared<HostBacked>())) {}
  PretendGpus(const PretendGpus&) = delete;
  ~PretendGpus() { InstallDevice(phi::AllocationType::GPU, replaced_); }

 private:
  struct HostBacked : Device {
    int Count() const override { return 2; }
    void* Allocate(int /*id*/, size_t size) override { return new char[size]; }
    void Free(int /*id*/, void* data, size_t /*size*/) override {
      delete[] static_cast<char*>(data);
    }
    void Copy(int /*id*/, void* to, const void* from, size_t size) override {
      std::memcpy(to, from, size);
    }
  };

  std::shared_ptr<Device> replaced_;
};

}  // namespace fluid2phi::test
