// The macro names fluid in one expansion and not in the other.
// RUN: rewrite .
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
namespace plat = paddle::platform;

#define RANK(space) [] { using namespace space; return make_ddim({1}).size(); }()
namespace mine { std::vector<int> make_ddim(std::vector<int> sizes); }
int Both() { return RANK(fw) + RANK(mine); }
