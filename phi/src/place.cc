#include "paddle/phi/common/place.h"

#include <algorithm>
#include <mutex>
#include <ostream>
#include <vector>
#include "parse_number.h"

#include "paddle/common/enforce.h"
#include "paddle/phi/common/backend.h"

namespace phi {
namespace {

std::mutex names_mutex;

std::vector<std::string>& CustomNames() {
  static auto* const names = new std::vector<std::string>{"npu", "mlu"};
  return *names;
}

}  // namespace

Place::Place(AllocationType type, int id, const std::string& device_type)
    : Place(type, id) {
  if (type != AllocationType::CUSTOM || device_type.empty()) return;
  const std::lock_guard lock(names_mutex);
  std::vector<std::string>& names = CustomNames();
  const size_t index =
      std::find(names.begin(), names.end(), device_type) - names.begin();
  PADDLE_ENFORCE(
      index <= UINT8_MAX,
      errors::ResourceExhausted("There are too many kinds of device to add %s.",
                                device_type));
  if (index == names.size()) names.push_back(device_type);
  custom_name_ = index;
}

std::string Place::GetDeviceType() const {
  if (type_ != AllocationType::CUSTOM) return "";
  const std::lock_guard lock(names_mutex);
  return CustomNames()[custom_name_];
}

std::string Place::DebugString() const {
  switch (type_) {
    case AllocationType::CPU:
      return "cpu";
    case AllocationType::GPU:
      return "gpu:" + std::to_string(device);
    case AllocationType::GPUPINNED:
      return "gpu_pinned";
    case AllocationType::XPU:
      return "xpu:" + std::to_string(device);
    case AllocationType::CUSTOM:
      return GetDeviceType() + ":" + std::to_string(device);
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

phi::Place fluid2phi::ParsePlace(const std::string& text) {
  using phi::AllocationType;
  const size_t colon = text.find(':');
  const std::string kind = text.substr(0, colon);
  const bool is_word =
      !kind.empty() &&
      kind.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") ==
          std::string::npos;
  int id = 0;
  PADDLE_ENFORCE(is_word &&
                     (colon == std::string::npos ||
                      ParseNumber(text.substr(colon + 1), &id)) &&
                     id >= 0 && id <= INT8_MAX,
                 common::errors::InvalidArgument(
                     "\"%s\" is not a place. Write cpu, gpu:0, gpu_pinned or "
                     "npu:1, with a number up to 127.",
                     text));
  if (kind == "cpu") return phi::Place(AllocationType::CPU, id);
  if (kind == "gpu_pinned") return phi::Place(AllocationType::GPUPINNED, id);
  if (kind == "gpu") return phi::GPUPlace(id);
  if (kind == "xpu") return phi::XPUPlace(id);
  return phi::CustomPlace(kind, id);
}
