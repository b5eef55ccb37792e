// The runtime's calls for errors, devices, streams and events.
#include <utility>

#include "machine.h"

using fluid2phi::emulator::current_device;
using fluid2phi::emulator::kLimits;
using fluid2phi::emulator::Machine;
using fluid2phi::emulator::Noted;

struct CUevent_st {
  fluid2phi::emulator::StreamPoint recorded;
};

namespace {

cudaError_t CheckDevice(int device) {
  return Noted(device >= 0 && device < fluid2phi::emulator::kDevices
                   ? cudaSuccess
                   : cudaErrorInvalidDevice);
}

}  // namespace

cudaError_t cudaPeekAtLastError() {
  const Machine::Locked machine;
  return machine->fault ? machine->fault->status
                        : fluid2phi::emulator::last_error;
}

cudaError_t cudaGetLastError() {
  const cudaError_t status = cudaPeekAtLastError();
  fluid2phi::emulator::last_error = cudaSuccess;
  return status;
}

const char* cudaGetErrorString(cudaError_t status) {
  const Machine::Locked machine;
  if (machine->fault && machine->fault->status == status)
    return machine->fault->text.c_str();
  switch (status) {
    case cudaSuccess:
      return "no error";
    case cudaErrorInvalidValue:
      return "an argument is not valid";
    case cudaErrorMemoryAllocation:
      return "the emulated GPU is out of memory";
    case cudaErrorInvalidConfiguration:
      return "a grid or a block is empty, or too large";
    case cudaErrorMissingConfiguration:
      return "a kernel was called without a launch";
    case cudaErrorInvalidDevice:
      return "there is no such GPU";
    case cudaErrorInvalidResourceHandle:
      return "the stream is not one of the current GPU";
    default:
      return "the emulated GPU had a fault";
  }
}

cudaError_t cudaGetDeviceCount(int* count) {
  *count = fluid2phi::emulator::kDevices;
  return cudaSuccess;
}

cudaError_t cudaGetDevice(int* device) {
  *device = current_device;
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
  const cudaError_t status = CheckDevice(device);
  if (status == cudaSuccess) current_device = device;
  return status;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  *properties = kLimits;
  return CheckDevice(device);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute,
                                   int device) {
  const std::pair<cudaDeviceAttr, int> known[] = {
      {cudaDevAttrMaxThreadsPerBlock, kLimits.maxThreadsPerBlock},
      {cudaDevAttrMaxGridDimX, kLimits.maxGridSize[0]},
      {cudaDevAttrMaxGridDimY, kLimits.maxGridSize[1]},
      {cudaDevAttrMaxGridDimZ, kLimits.maxGridSize[2]},
      {cudaDevAttrMaxSharedMemoryPerBlock, kLimits.sharedMemPerBlock},
      {cudaDevAttrWarpSize, kLimits.warpSize},
      {cudaDevAttrMultiProcessorCount, kLimits.multiProcessorCount},
      {cudaDevAttrMaxThreadsPerMultiProcessor,
       kLimits.maxThreadsPerMultiProcessor},
      {cudaDevAttrComputeCapabilityMajor, kLimits.major},
      {cudaDevAttrComputeCapabilityMinor, kLimits.minor}};
  for (const auto& [each, answer] : known) {
    if (each != attribute) continue;
    *value = answer;
    return CheckDevice(device);
  }
  return Noted(cudaErrorInvalidValue);
}

cudaError_t cudaDeviceSynchronize() {
  return Machine::Locked()->WaitForDevice(current_device);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  *stream = Machine::Locked()->CreateStream(flags != cudaStreamNonBlocking);
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  const Machine::Locked machine;
  if (stream == nullptr || !machine->Find(stream))
    return Noted(cudaErrorInvalidResourceHandle);
  machine->DestroyStream(stream);
  return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
  const Machine::Locked machine;
  const auto stream = machine->Find(handle);
  if (!stream) return Noted(cudaErrorInvalidResourceHandle);
  // A wait for the default stream covers those that stay in order with it.
  if (handle == nullptr) machine->Queue(stream, {});
  return machine->WaitFor(Machine::EndOf(stream));
}

cudaError_t cudaStreamWaitEvent(cudaStream_t handle, cudaEvent_t event,
                                unsigned /*flags*/) {
  const Machine::Locked machine;
  const auto stream = machine->Find(handle);
  if (!stream) return Noted(cudaErrorInvalidResourceHandle);
  if (event->recorded.stream) machine->Queue(stream, {{event->recorded}});
  return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned /*flags*/) {
  *event = new CUevent_st;
  return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  delete event;
  return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t handle) {
  const Machine::Locked machine;
  const auto stream = machine->Find(handle);
  if (!stream) return Noted(cudaErrorInvalidResourceHandle);
  machine->Queue(stream, {});
  event->recorded = Machine::EndOf(stream);
  return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return event->recorded.stream ? Machine::Locked()->WaitFor(event->recorded)
                                : cudaSuccess;
}
