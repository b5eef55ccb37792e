#include "fluid2phi/kernel_record.h"

#include "fluid2phi/device.h"

namespace fluid2phi {
namespace {

thread_local KernelRecord last_kernel;

}  // namespace

const KernelRecord& LastKernel() { return last_kernel; }

void internal::BeginKernel(const std::string& name, bool is_phi,
                           const void* address, const phi::Place& place,
                           phi::DataType dtype) {
  if (!IsHostMemory(place)) DeviceOf(place)->Activate(place.device);
  KernelRecord& record = last_kernel;
  record.is_phi = is_phi;
  record.address = address;
  record.place = place;
  record.dtype = dtype;
  record.name = name;
}

}  // namespace fluid2phi
