// A sample of each kind of declaration. The kernel lists 1, 2, 3 and so on, and
// most samples would silently give another number if they were left behind.
#include <math.h>

#include <algorithm>
#include <functional>
#include <map>

#include "directives.h"
#include "probe.h"

struct Key {  // [CXXRecord]
  int value;
  bool operator<(const Key& other) const { return value < other.value; }
};

// [ClassTemplateSpecialization]
template <>
struct std::less<Key> {
  bool operator()(const Key& a, const Key& b) const { return a.value > b.value; }
};

namespace paddle {
namespace operators {

// [Function] Only std::min calls it, and its type is a header's.
bool operator<(const Rank& a, const Rank& b) { return a.first > b.first; }

struct Token {
  int swaps = 0;
};
void swap(Token& a, Token&) { a.swaps = 3; }
int Swaps() {
  Token tokens[2];
  std::reverse(tokens, tokens + 2);
  return tokens[0].swaps;
}

template <typename T>
struct Box {  // [ClassTemplate]
  Box(T) {}
};
Box(char) -> Box<int>;  // [CXXDeductionGuide]

// It must not hide the header's overload from Widths.
static int Width(float) { return 4; }
static int Widths() { return Width(1.0) - Width(1.0f) + 1; }

template <typename T>
struct Tagged {};
template <typename T>
constexpr int kSize = 0;  // [VarTemplate]
template <>
constexpr int kSize<char> = 7;  // [VarTemplateSpecialization]
template <typename T>
constexpr int kSize<T*> = 8;  // [VarTemplatePartialSpecialization]

// [Decomposition] [Binding]
const auto [kNine, kTen] = std::pair(9, 10);

struct Meter {
  Meter();
  ~Meter();
  operator int() const;
  int Twice() const;
  int value;
};
Meter::Meter() : value(11) {}                  // [CXXConstructor]
Meter::~Meter() {}                             // [CXXDestructor]
Meter::operator int() const { return value; }  // [CXXConversion]
int Meter::Twice() const { return value + 1; }  // [CXXMethod]

enum Level { kHigh = 13 };    // [Enum]
typedef char Fourteen[14];    // [Typedef]
using Fifteen = char[15];     // [TypeAlias]
template <int kCount>
using Bytes = char[kCount];   // [TypeAliasTemplate]
using std::gcd;               // [Using]
template <typename T>
int Identity(T value) { return value; }  // [FunctionTemplate]
constexpr int operator""_dozen(unsigned long long count) { return 12 * count; }
extern "C" {
const int kPlain = 21;  // [Var]
}
static_assert(kPlain > 0);

}  // namespace operators
}  // namespace paddle

namespace std {
template <typename T>
struct numeric_limits<ops::Tagged<T>> {  // [ClassTemplatePartialSpecialization]
  static constexpr int digits = 22;
};
}  // namespace std

namespace paddle {
namespace operators {

struct DeclarationsKernel : Kernel {
  void Compute(const Context& ctx) const override {
    const std::map<Key, int> ordered = {{{1}, 0}, {{2}, 1}};
    Box box('c');
    List(ctx, {ordered.begin()->second, std::min(Rank{{0, 0}}, Rank{{2, 0}}).first, Swaps(),
         std::is_same_v<decltype(box), Box<int>> ? 4 : 0, Widths(), Digits(1.0) - 9, kSize<char>, kSize<int*>,
         kNine, kTen, int(Meter()), Meter().Twice(), kHigh, sizeof(Fourteen), sizeof(Fifteen), sizeof(Bytes<16>),
         gcd(34, 51), Identity(18), 1_dozen + 7, library::lcm(4, 5), kPlain,
         std::numeric_limits<Tagged<int>>::digits, abs(-11.5f) * 2});
  }
};

}  // namespace operators
}  // namespace paddle

REGISTER_OPERATOR(declarations, ops::ProbeOp, ops::ProbeMaker);
REGISTER_OP_CPU_KERNEL(declarations, ops::DeclarationsKernel);
