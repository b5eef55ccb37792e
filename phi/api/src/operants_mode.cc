#include "fluid2phi/operants_mode.h"

#include <atomic>
#include <vector>

#include "paddle/common/enforce.h"

namespace fluid2phi {

struct ScopedOperantsMode::Choice {
  Choice(OperantsMode chosen, Program* target)
      : mode(chosen), program(target) {}

  const OperantsMode mode;
  Program* const program;
  std::atomic<bool> ended = false;
};

namespace {

using Choice = ScopedOperantsMode::Choice;

// Only its own thread touches it. A scope just marks its choice as ended.
thread_local std::vector<std::shared_ptr<Choice>> choices;

const Choice* Newest() {
  auto& stack = choices;
  while (!stack.empty() && stack.back()->ended) stack.pop_back();
  return stack.empty() ? nullptr : stack.back().get();
}

std::shared_ptr<Choice> Choose(OperantsMode mode, Program* program) {
  PADDLE_ENFORCE(mode != OperantsMode::kStatic || program != nullptr,
                 common::errors::InvalidArgument(
                     "Static mode needs a Program to append to."));
  Newest();
  return choices.emplace_back(std::make_shared<Choice>(mode, program));
}

}  // namespace

OperantsMode CurrentOperantsMode() {
  const Choice* choice = Newest();
  return choice != nullptr ? choice->mode : OperantsMode::kEager;
}

Program* CurrentProgram() {
  const Choice* choice = Newest();
  return choice != nullptr ? choice->program : nullptr;
}

ScopedOperantsMode::ScopedOperantsMode(OperantsMode mode)
    : choice_(Choose(mode, nullptr)) {}
ScopedOperantsMode::ScopedOperantsMode(Program* program)
    : choice_(Choose(OperantsMode::kStatic, program)) {}
ScopedOperantsMode::~ScopedOperantsMode() { choice_->ended = true; }

}  // namespace fluid2phi
