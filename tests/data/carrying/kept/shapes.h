#pragma once
#include <cmath>
#include <utility>

namespace paddle {
namespace operators {

struct Rank : std::pair<int, int> {};
inline int Width(double) { return 8; }

namespace exact {
inline int Digits(double) { return 15; }
}  // namespace exact
inline int Digits(int) { return 9; }

}  // namespace operators
}  // namespace paddle
