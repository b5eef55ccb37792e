#include "../out_of_tree/ops.h"

REGISTER_OPERATOR(by_runtime, SameShapeOp, GainMaker);
REGISTER_OPERATOR(by_vectors, SameShapeOp, GainMaker);
REGISTER_OPERATOR(by_cudnn, SameShapeOp, GainMaker);
REGISTER_OPERATOR(padded, SameShapeOp, GainMaker);
REGISTER_OPERATOR(by_old_cuda, SameShapeOp, GainMaker);
