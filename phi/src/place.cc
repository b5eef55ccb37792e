#include "paddle/phi/common/place.h"

#include <ostream>

#include "absl/strings/str_cat.h"
#include "paddle/phi/common/backend.h"

namespace phi {

std::string Place::DebugString() const {
  switch (type_) {
    case AllocationType::CPU:
      return "cpu";
    case AllocationType::GPU:
      return absl::StrCat("gpu:", device);
    case AllocationType::GPUPINNED:
      return "gpu_pinned";
    case AllocationType::XPU:
      return absl::StrCat("xpu:", device);
    case AllocationType::CUSTOM:
      return absl::StrCat("custom:", device);
    case AllocationType::UNDEFINED:
      break;
  }
  return "undefined";
}

std::ostream& operator<<(std::ostream& out, const Place& place) {
  return out << place.DebugString();
}

Backend TransToPhiBackend(const Place& place) {
  if (place.GetType() == AllocationType::CPU) return Backend::CPU;
  return place.GetType() == AllocationType::GPU ? Backend::GPU
                                                : Backend::UNDEFINED;
}

std::ostream& operator<<(std::ostream& out, Backend backend) {
  if (backend == Backend::CPU) return out << "cpu";
  return out << (backend == Backend::GPU ? "gpu" : "undefined");
}

}  // namespace phi
