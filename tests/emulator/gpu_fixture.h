#pragma once

#include <cuda_runtime.h>
#include <gmock/gmock.h>

#include <vector>

#include "fluid2phi/emulator.h"

namespace fluid2phi::test {

template <typename T>
class OnGpu {
 public:
  explicit OnGpu(const std::vector<T>& values) : size_(values.size()) {
    EXPECT_EQ(cudaMalloc(&data_, bytes()), cudaSuccess);
    cudaMemcpy(data_, values.data(), bytes(), cudaMemcpyHostToDevice);
  }
  OnGpu(const OnGpu&) = delete;
  OnGpu& operator=(const OnGpu&) = delete;
  ~OnGpu() { cudaFree(data_); }

  T* data() const { return data_; }
  size_t bytes() const { return size_ * sizeof(T); }
  std::vector<T> Read() const {
    std::vector<T> values(size_);
    EXPECT_EQ(cudaMemcpy(values.data(), data_, bytes(), cudaMemcpyDeviceToHost),
              cudaSuccess);
    return values;
  }

 private:
  T* data_ = nullptr;
  size_t size_;
};

// A launch that clang-tidy can read.
template <typename... Parameters, typename... Arguments>
cudaError_t Start(void (*kernel)(Parameters...),
                  const cudaLaunchConfig_t& config,
                  const Arguments&... arguments) {
  return cudaLaunchKernelEx(&config, kernel, arguments...);
}

class EmulatedGpu : public testing::Test {
 protected:
  void TearDown() override {
    EXPECT_EQ(emulator::TakeFault(), "");
    emulator::SetSchedule({});
  }
};

// For correct code, which gives one result under each.
class EachSchedule : public EmulatedGpu,
                     public testing::WithParamInterface<int> {
 protected:
  void SetUp() override {
    emulator::SetSchedule({static_cast<uint64_t>(GetParam())});
  }
};

}  // namespace fluid2phi::test
