// A new tensor has one empty axis in fluid, and no rank in phi. This finds out
// whether a function could notice the difference.
#pragma once

#include <map>

#include "syntax/spelled_names.h"
#include "syntax/unit.h"

namespace fluid2phi {

class NewTensors {
 public:
  // What code does with a tensor that has no shape yet.
  enum class Effect { kGivesShape, kIgnoresShape, kMayReadShape };

  explicit NewTensors(Unit* unit) : unit_(*unit) {}

  // `tensor` is a local variable or a parameter of `function`. The functions
  // that it is passed to are followed, if this file defines them.
  Effect EffectOf(const clang::FunctionDecl& function,
                  const clang::VarDecl& tensor);

 private:
  class ShapeTracker;

  Unit& unit_;
  std::map<const clang::VarDecl*, Effect> known_;
};

}  // namespace fluid2phi
