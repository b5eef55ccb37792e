#pragma once
#include <numeric>

#include "shapes.h"

namespace paddle {
namespace operators {
using namespace exact;    // [UsingDirective]
namespace library = std;  // [NamespaceAlias]
}  // namespace operators
}  // namespace paddle
