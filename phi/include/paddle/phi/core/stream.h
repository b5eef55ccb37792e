#pragma once

#include <cstdint>

namespace phi {

using StreamId = uint64_t;

// A device's stream, by its address.
class Stream {
 public:
  Stream() = default;
  explicit Stream(StreamId id) : id_(id) {}
  StreamId id() const { return id_; }

 private:
  StreamId id_ = 0;
};

}  // namespace phi
