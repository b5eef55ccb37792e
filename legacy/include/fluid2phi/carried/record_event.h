#pragma once

#include <string>

namespace paddle {
namespace platform {

enum class EventRole { kOrdinary, kInnerOp, kUniqueOp, kSpecial };

// Acts as fluid's does with the profiler off, which here it always is.
struct RecordEvent {
  explicit RecordEvent(const std::string& /*name*/,
                       EventRole /*role*/ = EventRole::kOrdinary,
                       const std::string& /*detail*/ = {}) {}
};

}  // namespace platform
}  // namespace paddle
