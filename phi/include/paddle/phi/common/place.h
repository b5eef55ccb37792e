#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <tuple>

namespace phi {

enum class AllocationType : int8_t {
  UNDEFINED = 0,
  CPU = 1,
  GPU = 2,
  GPUPINNED = 3,
  XPU = 4,
  CUSTOM = 9,
};

class Place {
 public:
  Place() = default;
  // CUSTOM without a name is the NPU.
  explicit Place(AllocationType type, int id = 0)
      : device(static_cast<int8_t>(id)), type_(type) {}
  Place(AllocationType type, int id, const std::string& device_type);

  AllocationType GetType() const { return type_; }
  int8_t GetDeviceId() const { return device; }
  // The name of a CUSTOM device, as "npu" or "mlu"; else empty.
  std::string GetDeviceType() const;
  std::string DebugString() const;

  bool operator==(const Place& other) const {
    return type_ == other.type_ && device == other.device &&
           custom_name_ == other.custom_name_;
  }
  bool operator!=(const Place& other) const { return !(*this == other); }
  bool operator<(const Place& other) const {
    return std::tie(type_, custom_name_, device) <
           std::tie(other.type_, other.custom_name_, other.device);
  }

  int8_t device = 0;

 private:
  AllocationType type_ = AllocationType::UNDEFINED;
  // An index into the names seen so far.
  uint8_t custom_name_ = 0;
};

class CPUPlace : public Place {
 public:
  CPUPlace() : Place(AllocationType::CPU) {}
};

class GPUPlace : public Place {
 public:
  GPUPlace() : GPUPlace(0) {}
  explicit GPUPlace(int id) : Place(AllocationType::GPU, id) {}
};

class GPUPinnedPlace : public Place {
 public:
  GPUPinnedPlace() : Place(AllocationType::GPUPINNED) {}
};

class XPUPlace : public Place {
 public:
  XPUPlace() : XPUPlace(0) {}
  explicit XPUPlace(int id) : Place(AllocationType::XPU, id) {}
};

class CustomPlace : public Place {
 public:
  explicit CustomPlace(const std::string& device_type, int id = 0)
      : Place(AllocationType::CUSTOM, id, device_type) {}
};

std::ostream& operator<<(std::ostream& out, const Place& place);

}  // namespace phi

namespace fluid2phi {

// Reads what DebugString() writes: "cpu", "gpu:1", "gpu_pinned", "npu:0". The
// number may be left out.
phi::Place ParsePlace(const std::string& text);

// The first place of the same kind of device.
inline phi::Place KindOf(phi::Place place) {
  place.device = 0;
  return place;
}

// True for the CPU and for pinned memory.
inline bool IsHostMemory(const phi::Place& place) {
  return place.GetType() == phi::AllocationType::CPU ||
         place.GetType() == phi::AllocationType::GPUPINNED;
}

}  // namespace fluid2phi
