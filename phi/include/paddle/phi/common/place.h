#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>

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
  explicit Place(AllocationType type, int id = 0)
      : device(static_cast<int8_t>(id)), type_(type) {}

  AllocationType GetType() const { return type_; }
  int8_t GetDeviceId() const { return device; }
  std::string DebugString() const;

  bool operator==(const Place& other) const {
    return type_ == other.type_ && device == other.device;
  }
  bool operator!=(const Place& other) const { return !(*this == other); }
  bool operator<(const Place& other) const {
    return type_ != other.type_ ? type_ < other.type_ : device < other.device;
  }

  int8_t device = 0;

 private:
  AllocationType type_ = AllocationType::UNDEFINED;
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

std::ostream& operator<<(std::ostream& out, const Place& place);

}  // namespace phi
