#pragma once
#include "../kept/probe.h"

#define REGISTER(name, Kernel)                            \
  REGISTER_OPERATOR(name, ops::ProbeOp, ops::ProbeMaker); \
  REGISTER_OP_CPU_KERNEL(name, ops::Kernel)
