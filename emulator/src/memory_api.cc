// The runtime's calls that allocate, copy and fill.
#include <algorithm>
#include <cstring>
#include <vector>

#include "machine.h"

namespace fluid2phi::emulator {
namespace {

enum class Side { kPageable, kPinned, kDevice, kInvalid };

Side SideOf(const void* start, size_t bytes) {
  const Memory::Block* block = Machine::Locked()->memory.Around(start);
  if (block == nullptr)
    return start != nullptr ? Side::kPageable : Side::kInvalid;
  if (!block->Holds(start, bytes)) return Side::kInvalid;
  return block->device == Memory::kPinned ? Side::kPinned : Side::kDevice;
}

// A block may have been freed between the call and its turn.
void RequireStillThere(const void* start, size_t bytes) {
  if (const Side side = SideOf(start, bytes);
      side != Side::kDevice && side != Side::kPinned)
    throw Fault{cudaErrorIllegalAddress,
                "a queued copy or fill uses memory that was freed"};
}

cudaError_t QueueOn(cudaStream_t handle, std::function<void()> work) {
  const Machine::Locked machine;
  const auto stream = machine->Find(handle);
  if (!stream) return Noted(cudaErrorInvalidResourceHandle);
  machine->Queue(stream, {{}, std::move(work)});
  return cudaSuccess;
}

// CUDA has read pageable memory when the call returns.
cudaError_t QueueUpload(void* to, const char* from, size_t bytes,
                        cudaStream_t stream) {
  return QueueOn(stream, [to, staged = std::vector<char>(from, from + bytes)] {
    RequireStillThere(to, staged.size());
    std::memcpy(to, staged.data(), staged.size());
  });
}

// The target is poisoned until then. If it no longer is, the program has given
// that memory another use without waiting, and the copy must not damage it.
cudaError_t QueueDownload(char* to, const void* from, size_t bytes,
                          cudaStream_t stream) {
  std::memset(to, kPoison, bytes);
  return QueueOn(stream, [=] {
    RequireStillThere(from, bytes);
    if (std::count(to, to + bytes, static_cast<char>(kPoison)) ==
        static_cast<ptrdiff_t>(bytes))
      std::memcpy(to, from, bytes);
  });
}

cudaError_t AllocateOn(int device, void** memory, size_t bytes) {
  *memory = Machine::Locked()->memory.Allocate(device, bytes);
  return Noted(*memory != nullptr ? cudaSuccess : cudaErrorMemoryAllocation);
}

}  // namespace
}  // namespace fluid2phi::emulator

namespace emulator = fluid2phi::emulator;

cudaError_t cudaMalloc(void** memory, size_t bytes) {
  return emulator::AllocateOn(emulator::current_device, memory, bytes);
}

cudaError_t cudaHostAlloc(void** memory, size_t bytes, unsigned /*flags*/) {
  return emulator::AllocateOn(emulator::Memory::kPinned, memory, bytes);
}

cudaError_t cudaFree(void* memory) {
  if (memory == nullptr) return cudaSuccess;
  const emulator::Machine::Locked machine;
  machine->WaitForAllDevices();
  if (!machine->memory.IsStartOfBlock(memory))
    return emulator::Noted(cudaErrorInvalidValue);
  machine->memory.Free(memory);
  return cudaSuccess;
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int /*device*/) {
  *pool = nullptr;
  return cudaSuccess;
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t /*pool*/,
                                    cudaMemPoolAttr /*attribute*/,
                                    void* /*value*/) {
  return cudaSuccess;
}

cudaError_t cudaMallocAsync(void** memory, size_t bytes, cudaStream_t handle) {
  const auto stream = emulator::Machine::Locked()->Find(handle);
  return stream ? emulator::AllocateOn(stream->device, memory, bytes)
                : emulator::Noted(cudaErrorInvalidResourceHandle);
}

cudaError_t cudaFreeAsync(void* memory, cudaStream_t stream) {
  return emulator::QueueOn(stream, [memory] {
    const emulator::Machine::Locked machine;
    if (!machine->memory.IsStartOfBlock(memory))
      throw emulator::Fault{cudaErrorIllegalAddress,
                            "what is freed is no block of memory"};
    machine->memory.Free(memory);
  });
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes,
                            cudaMemcpyKind kind, cudaStream_t stream) {
  using emulator::Side;
  if (bytes == 0) return cudaSuccess;
  const Side target = emulator::SideOf(to, bytes);
  const Side source = emulator::SideOf(from, bytes);
  const cudaMemcpyKind actual =
      source == Side::kDevice
          ? (target == Side::kDevice ? cudaMemcpyDeviceToDevice
                                     : cudaMemcpyDeviceToHost)
          : (target == Side::kDevice ? cudaMemcpyHostToDevice
                                     : cudaMemcpyHostToHost);
  if (target == Side::kInvalid || source == Side::kInvalid ||
      (kind != cudaMemcpyDefault && kind != actual))
    return emulator::Noted(cudaErrorInvalidValue);
  if (actual == cudaMemcpyHostToHost) {
    const cudaError_t status = cudaStreamSynchronize(stream);
    std::memmove(to, from, bytes);
    return status;
  }
  if (source == Side::kPageable)
    return emulator::QueueUpload(to, static_cast<const char*>(from), bytes,
                                 stream);
  if (target == Side::kPageable)
    return emulator::QueueDownload(static_cast<char*>(to), from, bytes, stream);
  return emulator::QueueOn(stream, [=] {
    emulator::RequireStillThere(to, bytes);
    emulator::RequireStillThere(from, bytes);
    std::memmove(to, from, bytes);
  });
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes,
                       cudaMemcpyKind kind) {
  const cudaError_t status = cudaMemcpyAsync(to, from, bytes, kind);
  return status != cudaSuccess ? status : cudaStreamSynchronize(nullptr);
}

cudaError_t cudaMemsetAsync(void* memory, int value, size_t bytes,
                            cudaStream_t stream) {
  if (bytes == 0) return cudaSuccess;
  if (const auto side = emulator::SideOf(memory, bytes);
      side != emulator::Side::kDevice && side != emulator::Side::kPinned)
    return emulator::Noted(cudaErrorInvalidValue);
  return emulator::QueueOn(stream, [=] {
    emulator::RequireStillThere(memory, bytes);
    std::memset(memory, value, bytes);
  });
}
