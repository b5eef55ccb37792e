// The C interface by which a vendor adds devices. A plug-in is a shared library
// that includes this header alone and exports
//
//   const Fluid2phiDevice* fluid2phi_device_plugin(int index);
//
// which describes its kinds of device in turn, and returns null after the last.
// fluid2phi::LoadDevicePlugin() installs them.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FLUID2PHI_DEVICE_PLUGIN_VERSION 1

enum Fluid2phiCopyDirection {
  kFluid2phiHostToDevice,
  kFluid2phiDeviceToHost,
  kFluid2phiWithinDevice
};

// A function returns null, or a message that says why it failed and stays valid
// until the thread's next call. Any thread may call any of them. `id` is below
// `count`.
struct Fluid2phiDevice {
  int version;
  // Names the places: "xpu", "npu", "mlu", or a lower-case word of your own.
  const char* kind;
  int count;
  // Passed back to each function.
  void* self;
  // `size` is at least 1.
  const char* (*allocate)(void* self, int id, size_t size, void** data);
  // Copies that are still queued must stay valid.
  void (*free)(void* self, int id, void* data);
  // Queues a copy on the device's stream. A source on the host has been read on
  // return; a target on the host may be written until the next wait.
  const char* (*copy)(void* self, int id, enum Fluid2phiCopyDirection direction,
                      void* to, const void* from, size_t size);
  // The vendor's handle of that stream, for its own kernels.
  void* (*stream)(void* self, int id);
  // Returns when the stream is empty.
  const char* (*wait)(void* self, int id);
};

__attribute__((visibility("default"))) const struct Fluid2phiDevice*
fluid2phi_device_plugin(int index);

#ifdef __cplusplus
}
#endif
