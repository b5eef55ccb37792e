// Takes the place of Paddle's header, so that InferMeta functions are
// registered with this package alone.
#pragma once

#include "wrapper/registry.h"

#define PD_REGISTER_INFER_META_FN(name, function)        \
  [[maybe_unused]] static const bool kInferMeta_##name = \
      (::wrapper::FunctionsOf(#name).infer_meta =        \
           ::wrapper::internal::Boxed<&function>::Call,  \
       true)
