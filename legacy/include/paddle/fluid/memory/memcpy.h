#pragma once

#include "fluid2phi/device.h"
#include "paddle/fluid/platform/device_context.h"

namespace paddle::memory {

// With a stream, the copy is queued behind the device's other work.
template <typename DstPlace, typename SrcPlace>
void Copy(DstPlace dst_place, void* dst, SrcPlace src_place, const void* src,
          size_t size, gpuStream_t stream = nullptr) {
  ::fluid2phi::CopyBytes(dst_place, dst, src_place, src, size,
                         stream == nullptr);
}

}  // namespace paddle::memory
