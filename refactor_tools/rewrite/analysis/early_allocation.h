// In the API of Paddle 2.1, a tensor got its place, its shape and its type in
// three steps:
//
//   paddle::Tensor y(paddle::PlaceType::kCPU);
//   y.reshape(x.shape());
//   float* values = y.mutable_data<float>();
//
// Where all three are known at the first step, paddle::empty() can make it.
#pragma once

#include <optional>
#include <vector>

#include "syntax/ast_queries.h"
#include "syntax/unit.h"

namespace fluid2phi {

struct EarlyAllocation {
  // The arguments of paddle::empty(), with $0, $1 and $2 for the holes.
  std::string arguments;
  std::vector<Range> holes;
  // Null if the constructor takes the shape.
  const clang::CallExpr* reshape = nullptr;
  std::vector<Call> allocations;
};

// `made` constructs the local variable from a place, and maybe a shape.
std::optional<EarlyAllocation> FindEarlyAllocation(
    const clang::VarDecl& variable, const clang::CXXConstructExpr& made,
    const clang::FunctionDecl& function, Unit* unit);

}  // namespace fluid2phi
