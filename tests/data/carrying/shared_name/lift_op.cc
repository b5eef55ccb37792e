#include "lift_op.h"

REGISTER_OPERATOR(lift, ops::ProbeOp, ops::ProbeMaker);
REGISTER_OP_CPU_KERNEL(lift, ops::LiftKernel<float>);
REGISTER_OPERATOR(lift_twice, ops::ProbeOp, ops::ProbeMaker);
REGISTER_OP_CPU_KERNEL(lift_twice, ops::LiftTwiceKernel);
