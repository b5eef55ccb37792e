// The runtime's calls for errors, devices, streams and events.
#include <utility>

#include "machine.h"

namespace emulator = fluid2phi::emulator;

struct CUevent_st {
  emulator::StreamPoint recorded;
};

namespace {

cudaError_t CheckDevice(int device) {
  return emulator::Noted(device >= 0 && device < emulator::kDevices
                             ? cudaSuccess
                             : cudaErrorInvalidDevice);
}

}  // namespace

cudaError_t cudaPeekAtLastError() {
  const emulator::Machine::Locked machine;
  return machine->fault ? machine->fault->status : emulator::last_error;
}

cudaError_t cudaGetLastError() {
  const cudaError_t status = cudaPeekAtLastError();
  emulator::last_error = cudaSuccess;
  return status;
}

const char* cudaGetErrorString(cudaError_t status) {
  const emulator::Machine::Locked machine;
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
  *count = emulator::kDevices;
  return cudaSuccess;
}

cudaError_t cudaGetDevice(int* device) {
  *device = emulator::current_device;
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
  const cudaError_t status = CheckDevice(device);
  if (status == cudaSuccess) emulator::current_device = device;
  return status;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  *properties = emulator::kLimits;
  return CheckDevice(device);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute,
                                   int device) {
  const std::pair<cudaDeviceAttr, int> known[] = {
      {cudaDevAttrMaxThreadsPerBlock, emulator::kLimits.maxThreadsPerBlock},
      {cudaDevAttrMaxGridDimX, emulator::kLimits.maxGridSize[0]},
      {cudaDevAttrMaxGridDimY, emulator::kLimits.maxGridSize[1]},
      {cudaDevAttrMaxGridDimZ, emulator::kLimits.maxGridSize[2]},
      {cudaDevAttrMaxSharedMemoryPerBlock, emulator::kLimits.sharedMemPerBlock},
      {cudaDevAttrWarpSize, emulator::kLimits.warpSize},
      {cudaDevAttrMultiProcessorCount, emulator::kLimits.multiProcessorCount},
      {cudaDevAttrMaxThreadsPerMultiProcessor,
       emulator::kLimits.maxThreadsPerMultiProcessor},
      {cudaDevAttrComputeCapabilityMajor, emulator::kLimits.major},
      {cudaDevAttrComputeCapabilityMinor, emulator::kLimits.minor}};
  for (const auto& [each, answer] : known) {
    if (each != attribute) continue;
    *value = answer;
    return CheckDevice(device);
  }
  return emulator::Noted(cudaErrorInvalidValue);
}

cudaError_t cudaDeviceSynchronize() {
  return emulator::Machine::Locked()->WaitForDevice(emulator::current_device);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  *stream =
      emulator::Machine::Locked()->CreateStream(flags != cudaStreamNonBlocking);
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  const emulator::Machine::Locked machine;
  if (stream == nullptr || !machine->Find(stream))
    return emulator::Noted(cudaErrorInvalidResourceHandle);
  machine->DestroyStream(stream);
  return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
  const emulator::Machine::Locked machine;
  const auto stream = machine->Find(handle);
  if (!stream) return emulator::Noted(cudaErrorInvalidResourceHandle);
  // A wait for the default stream covers those that stay in order with it.
  if (handle == nullptr) machine->Queue(stream, {});
  return machine->WaitFor(emulator::Machine::EndOf(stream));
}

cudaError_t cudaStreamWaitEvent(cudaStream_t handle, cudaEvent_t event,
                                unsigned /*flags*/) {
  const emulator::Machine::Locked machine;
  const auto stream = machine->Find(handle);
  if (!stream) return emulator::Noted(cudaErrorInvalidResourceHandle);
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
  const emulator::Machine::Locked machine;
  const auto stream = machine->Find(handle);
  if (!stream) return emulator::Noted(cudaErrorInvalidResourceHandle);
  machine->Queue(stream, {});
  event->recorded = emulator::Machine::EndOf(stream);
  return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return event->recorded.stream
             ? emulator::Machine::Locked()->WaitFor(event->recorded)
             : cudaSuccess;
}
