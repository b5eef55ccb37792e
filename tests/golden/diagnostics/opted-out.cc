// A comment keeps the line.
// RUN: rewrite .
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
namespace plat = paddle::platform;

int Rank(fw::DDim shape);  // fluid2phi: keep
