// The CUDA device. Linking this library installs it.
#include <cublas_v2.h>
#include <cuda_runtime.h>
#ifndef FLUID2PHI_EMULATED_CUDA
#include <dlfcn.h>
#if __has_include(<cusolver_common.h>)
#include <cusolver_common.h>
#endif
#if __has_include(<cudnn_version.h>)
#include <cudnn_version.h>
#endif
#endif

#include <algorithm>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "fluid2phi/device.h"
#include "paddle/phi/core/enforce.h"
#include "unsupported/Eigen/CXX11/Tensor"

#ifdef FLUID2PHI_EMULATED_CUDA
#include "fluid2phi/emulated_gpu.h"
#include "fluid2phi/emulator.h"
#endif

namespace fluid2phi {
namespace {

int GpuCount() {
  static const int kCount = [] {
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess ? count : 0;
  }();
  return kCount;
}

void CheckAllocation(cudaError_t status, size_t size) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // Else the next kernel is blamed.
  PADDLE_THROW(common::errors::ResourceExhausted(
      "CUDA cannot allocate %d bytes: %s.", size, cudaGetErrorString(status)));
}

// Also fails for a launch that CUDA has refused since the last wait.
void CheckWait(cudaError_t status) {
  if (status == cudaSuccess) status = cudaGetLastError();
  PADDLE_ENFORCE(
      status == cudaSuccess,
      common::errors::External("CUDA failed: %s.", cudaGetErrorString(status)));
}

#ifdef FLUID2PHI_EMULATED_CUDA
void* CreateHandle(VendorLibrary library, cudaStream_t stream) {
  if (library != VendorLibrary::kBlas) return nullptr;
  cublasHandle_t handle = nullptr;
  PADDLE_ENFORCE_GPU_SUCCESS(cublasCreate(&handle));
  PADDLE_ENFORCE_GPU_SUCCESS(cublasSetStream(handle, stream));
  return handle;
}
#else
// Loaded on demand, because these libraries are large and few kernels use them.
// Null if the library is missing.
void* CreateHandle(const std::string& file, const char* create_name,
                   const char* set_stream_name, cudaStream_t stream) {
  void* library = dlopen(file.c_str(), RTLD_LAZY);
  if (library == nullptr) return nullptr;
  const auto create =
      reinterpret_cast<int (*)(void**)>(dlsym(library, create_name));
  const auto set_stream = reinterpret_cast<int (*)(void*, cudaStream_t)>(
      dlsym(library, set_stream_name));
  if (create == nullptr || set_stream == nullptr) return nullptr;
  void* handle = nullptr;
  PADDLE_ENFORCE_GPU_SUCCESS(create(&handle));
  PADDLE_ENFORCE_GPU_SUCCESS(set_stream(handle, stream));
  return handle;
}

void* CreateHandle(VendorLibrary library, cudaStream_t stream) {
  if (library == VendorLibrary::kBlas) {
    return CreateHandle("libcublas.so." + std::to_string(CUBLAS_VER_MAJOR),
                        "cublasCreate_v2", "cublasSetStream_v2", stream);
  }
#ifdef CUSOLVER_VER_MAJOR
  if (library == VendorLibrary::kSolver) {
    return CreateHandle("libcusolver.so." + std::to_string(CUSOLVER_VER_MAJOR),
                        "cusolverDnCreate", "cusolverDnSetStream", stream);
  }
#endif
#ifdef CUDNN_MAJOR
  if (library == VendorLibrary::kDnn) {
    return CreateHandle("libcudnn.so." + std::to_string(CUDNN_MAJOR),
                        "cudnnCreate", "cudnnSetStream", stream);
  }
#endif
  return nullptr;
}
#endif

class PinnedMemory final : public Device {
 public:
  int Count() const override { return std::min(GpuCount(), 1); }

  void* Allocate(int /*id*/, size_t size) override {
    void* data = nullptr;
    CheckAllocation(
        cudaHostAlloc(&data, std::max<size_t>(size, 1), cudaHostAllocPortable),
        size);
    return data;
  }
  // It waits for the copies that are queued.
  void Free(int /*id*/, void* data, size_t /*size*/) override {
    cudaFreeHost(data);
  }
  void Copy(int /*id*/, void* to, const void* from, size_t size) override {
    std::memmove(to, from, size);
  }
};

class CudaDevice : public Device {
 public:
  int Count() const override { return GpuCount(); }

  void* Allocate(int id, size_t size) override {
    Activate(id);
    const Queue& queue = QueueOf(id);
    const size_t bytes = std::max<size_t>(size, 1);
    void* data = nullptr;
    CheckAllocation(queue.has_pool ? cudaMallocAsync(&data, bytes, queue.stream)
                                   : cudaMalloc(&data, bytes),
                    size);
    return data;
  }

  // Either way it follows the queued work, so scratch tensors may go out of
  // scope.
  void Free(int id, void* data, size_t /*size*/) override {
    const Queue& queue = QueueOf(id);
    if (queue.has_pool) {
      cudaFreeAsync(data, queue.stream);
    } else {
      cudaFree(data);
    }
  }
  void Copy(int id, void* to, const void* from, size_t size) override {
    Activate(id);
    PADDLE_ENFORCE_GPU_SUCCESS(
        cudaMemcpyAsync(to, from, size, cudaMemcpyDefault, QueueOf(id).stream));
  }
  void Wait(int id) override {
    Activate(id);
    CheckWait(cudaDeviceSynchronize());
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
            get(cudaDevAttrMaxThreadsPerBlock),
            {static_cast<unsigned>(get(cudaDevAttrMaxGridDimX)),
             static_cast<unsigned>(get(cudaDevAttrMaxGridDimY)),
             static_cast<unsigned>(get(cudaDevAttrMaxGridDimZ))}};
  }
  void* LibraryHandle(int id, VendorLibrary library) override {
    Activate(id);
    Queue& queue = QueueOf(id);
    const std::lock_guard<std::mutex> lock(mutex_);
    void*& handle = queue.handles[library];
    if (handle == nullptr) handle = CreateHandle(library, queue.stream);
    return handle;
  }

 private:
  // A blocking stream: old kernels launch on the default one, and the two
  // must stay in order.
  static cudaStream_t CreateStream() {
    cudaStream_t stream = nullptr;
    PADDLE_ENFORCE_GPU_SUCCESS(cudaStreamCreate(&stream));
    return stream;
  }

  // cudaMalloc takes longer than most kernels, so freed memory stays in the
  // device's pool.
  static bool UsePool(int id) {
    cudaMemPool_t pool = nullptr;
    uint64_t keep_all = UINT64_MAX;
    const bool usable =
        cudaDeviceGetDefaultMemPool(&pool, id) == cudaSuccess &&
        cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold,
                                &keep_all) == cudaSuccess;
    if (!usable) cudaGetLastError();
    return usable;
  }

  struct Queue {
    explicit Queue(int id) : has_pool(UsePool(id)), eigen_stream(&stream, id) {}

    bool has_pool;
    cudaStream_t stream = CreateStream();
    Eigen::GpuStreamDevice eigen_stream;
    Eigen::GpuDevice eigen{&eigen_stream};
    std::map<VendorLibrary, void*> handles;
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

#ifdef FLUID2PHI_EMULATED_CUDA
class EmulatedCudaDevice final : public CudaDevice, public EmulatedGpu {
 public:
  // As Paddle's, it does not wait for work on a stream of the kernel's own. The
  // event puts the default stream's work before the wait.
  void Wait(int id) override {
    Activate(id);
    auto* const stream = static_cast<cudaStream_t>(Stream(id));
    cudaEvent_t now = nullptr;
    cudaEventCreate(&now);
    cudaEventRecord(now, stream);
    cudaEventDestroy(now);
    CheckWait(cudaStreamSynchronize(stream));
  }
  void SetSchedule(const GpuSchedule& schedule) override {
    emulator::SetSchedule({schedule.seed, schedule.delays_work});
  }
  Fault TakeFault() override {
    SetSchedule({});
    const bool is_stray = cudaPeekAtLastError() == cudaErrorIllegalAddress;
    return {emulator::TakeFault(), is_stray};
  }
};
using InstalledDevice = EmulatedCudaDevice;
#else
using InstalledDevice = CudaDevice;
#endif

const auto kReplaced = InstallDevice(phi::AllocationType::GPU,
                                     std::make_shared<InstalledDevice>());
const auto kReplacedPinned = InstallDevice(phi::AllocationType::GPUPINNED,
                                           std::make_shared<PinnedMemory>());

}  // namespace
}  // namespace fluid2phi
