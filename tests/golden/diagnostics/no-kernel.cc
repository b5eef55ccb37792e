// No file registers a kernel.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"

REGISTER_OPERATOR(demo, DemoOp, DemoMaker);
