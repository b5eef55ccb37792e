// A user's rule names something that does not exist.
// RUN: rewrite . --rules rules.yaml
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
namespace plat = paddle::platform;

int Old(int value);
int Use() { return Old(1); }

//--- rules.yaml
renames:
  - {from: Old, to: Missing}
