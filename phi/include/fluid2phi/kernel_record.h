// Which kernel ran, and where: what a test that asks for a place should assert.
#pragma once

#include <string>

#include "paddle/phi/common/data_type.h"
#include "paddle/phi/common/place.h"

namespace fluid2phi {

struct KernelRecord {
  bool is_phi = false;
  // The kernel's code, from which dladdr() tells its library.
  const void* address = nullptr;
  phi::Place place;
  phi::DataType dtype = phi::DataType::UNDEFINED;
  // Of the operator.
  std::string name;
};

// The last kernel that an operator started on this thread.
const KernelRecord& LastKernel();

namespace internal {

// Records the kernel, and makes its place the thread's active device.
void BeginKernel(const std::string& name, bool is_phi, const void* address,
                 const phi::Place& place, phi::DataType dtype);

}  // namespace internal
}  // namespace fluid2phi
