// The CUDA device. Linking this library installs it.
#include <cuda_runtime.h>

#include <memory>
#include <mutex>
#include <vector>

#include "fluid2phi/device.h"
#include "paddle/phi/core/enforce.h"
#include "unsupported/Eigen/CXX11/Tensor"

namespace fluid2phi {
namespace {

class CudaDevice final : public Device {
 public:
  int Count() const override {
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess ? count : 0;
  }
  void* Allocate(int id, size_t size) override {
    Activate(id);
    void* data = nullptr;
    PADDLE_ENFORCE_GPU_SUCCESS(cudaMalloc(&data, size == 0 ? 1 : size));
    return data;
  }
  // cudaFree waits for queued work, so scratch tensors may go out of scope.
  void Free(int /*id*/, void* data, size_t /*size*/) override {
    cudaFree(data);
  }
  void Copy(int id, void* to, const void* from, size_t size) override {
    Activate(id);
    PADDLE_ENFORCE_GPU_SUCCESS(
        cudaMemcpyAsync(to, from, size, cudaMemcpyDefault, QueueOf(id).stream));
  }
  void Wait(int id) override {
    Activate(id);
    PADDLE_ENFORCE_GPU_SUCCESS(cudaDeviceSynchronize());
    PADDLE_ENFORCE_GPU_SUCCESS(cudaGetLastError());
  }
  void Activate(int id) override {
    PADDLE_ENFORCE_GPU_SUCCESS(cudaSetDevice(id));
  }
  void* Stream(int id) override { return QueueOf(id).stream; }
  Eigen::GpuDevice* EigenDevice(int id) override { return &QueueOf(id).eigen; }
  DeviceLimits Limits(int id) const override {
    const auto get = [id](cudaDeviceAttr attribute) {
      int value = 0;
      PADDLE_ENFORCE_GPU_SUCCESS(cudaDeviceGetAttribute(&value, attribute, id));
      return value;
    };
    return {get(cudaDevAttrComputeCapabilityMajor) * 10 +
                get(cudaDevAttrComputeCapabilityMinor),
            get(cudaDevAttrMultiProcessorCount),
            get(cudaDevAttrMaxThreadsPerMultiProcessor),
            get(cudaDevAttrMaxThreadsPerBlock)};
  }

 private:
  // A blocking stream: old kernels launch on the default one, and the two
  // must stay in order.
  static cudaStream_t CreateStream() {
    cudaStream_t stream = nullptr;
    PADDLE_ENFORCE_GPU_SUCCESS(cudaStreamCreate(&stream));
    return stream;
  }

  struct Queue {
    explicit Queue(int id) : eigen_stream(&stream, id) {}
    cudaStream_t stream = CreateStream();
    Eigen::GpuStreamDevice eigen_stream;
    Eigen::GpuDevice eigen{&eigen_stream};
  };

  Queue& QueueOf(int id) {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (queues_.empty()) queues_.resize(Count());
    if (!queues_.at(id)) {
      Activate(id);
      queues_[id] = std::make_unique<Queue>(id);
    }
    return *queues_[id];
  }

  std::mutex mutex_;
  std::vector<std::unique_ptr<Queue>> queues_;
};

const auto kReplaced =
    InstallDevice(phi::AllocationType::GPU, std::make_shared<CudaDevice>());

}  // namespace
}  // namespace fluid2phi
