// A user's own renames, calls and headers.
// RUN: rewrite demo_op.cc --rules rules.yaml
#include "my/old_limit.h"
#include "my/box.h"
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
namespace plat = paddle::platform;

int Run(const plat::DeviceContext& context, my::Box* box) {
  return my::Fill<int>(box->Size(), 1 + my::OldLimit);
}

//--- rules.yaml
renames:
  - {from: my::OldLimit, to: my::Limit, include: my/limit.h}
calls:
  - {from: my::Fill, arguments: 2, to: "my::Fill$types($context, $1, $0)"}
  - {from: my::Box::Size, arguments: 0, to: "$this.size()"}
headers:
  - {from: my/old_limit.h, to: my/limit.h, names: [OldLimit]}

//--- my/old_limit.h
namespace my { constexpr int OldLimit = 1; }

//--- my/limit.h
namespace my { constexpr int Limit = 1; }

//--- my/box.h
namespace my {
struct Box { int Size() const; int size() const; };
template <typename T> T Fill(int size, int value);
template <typename T, typename C> T Fill(const C& context, int value, int size);
}
