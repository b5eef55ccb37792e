#pragma once

#include <string>

namespace paddle {
namespace platform {

enum class EventRole { kOrdinary, kInnerOp, kUniqueOp, kSpecial };

enum class TracerEventType {
  Operator,
  OperatorInner,
  Communication,
  UserDefined
};

// Acts as fluid's does with the profiler off, which here it always is.
struct RecordEvent {
  explicit RecordEvent(const std::string& /*name*/,
                       EventRole /*role*/ = EventRole::kOrdinary,
                       const std::string& /*detail*/ = {}) {}
  RecordEvent(const std::string& /*name*/, TracerEventType /*type*/,
              int /*level*/ = 0, EventRole /*role*/ = EventRole::kOrdinary) {}
  RecordEvent(const std::string& /*name*/, const std::string& /*detail*/,
              TracerEventType /*type*/, int /*level*/ = 0,
              EventRole /*role*/ = EventRole::kOrdinary) {}
};

}  // namespace platform
}  // namespace paddle
