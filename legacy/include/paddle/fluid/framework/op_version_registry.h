// Version checkpoints tell Paddle how to load old models. Nothing here loads
// models, so they are accepted and not kept.
#pragma once

#include "paddle/common/macros.h"

namespace paddle::framework::compatible {

class OpVersionDesc {
 public:
#define FLUID2PHI_VERSION_CHANGE(Name)                \
  template <typename... Details>                      \
  OpVersionDesc& Name(const Details&... /*unused*/) { \
    return *this;                                     \
  }
  FLUID2PHI_VERSION_CHANGE(NewAttr)
  FLUID2PHI_VERSION_CHANGE(NewInput)
  FLUID2PHI_VERSION_CHANGE(NewOutput)
  FLUID2PHI_VERSION_CHANGE(ModifyAttr)
  FLUID2PHI_VERSION_CHANGE(ModifyInput)
  FLUID2PHI_VERSION_CHANGE(ModifyOutput)
  FLUID2PHI_VERSION_CHANGE(DeleteAttr)
  FLUID2PHI_VERSION_CHANGE(DeleteInput)
  FLUID2PHI_VERSION_CHANGE(DeleteOutput)
  FLUID2PHI_VERSION_CHANGE(BugfixWithBehaviorChanged)
#undef FLUID2PHI_VERSION_CHANGE
};

struct OpVersion {
  template <typename Note>
  OpVersion AddCheckpoint(const Note& /*note*/,
                          const OpVersionDesc& /*changes*/) const {
    return {};
  }
};

}  // namespace paddle::framework::compatible

#define REGISTER_OP_VERSION(op_type)               \
  static const auto f2p_version_##op_type UNUSED = \
      ::paddle::framework::compatible::OpVersion()
