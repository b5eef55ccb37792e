#include "maze_op.h"

namespace paddle {
namespace operators {

float InAnotherFile(int level) {
  switch (level) {
    case 1200:
      return 2;
    case 2400:
      return 3 /*Switch*/;
    case 3600:
      return 4;
  }
  return 1;
}

static float Largest(int64_t n, const float* values) {
  float largest = 0;
  for (int64_t i = 0; i < n; ++i)
    largest = std::max(largest, values[i]);
  return largest;
}

void BehindTheSeal(int64_t n, float* values) {
  const float largest = Largest(n, values);
  for (int64_t i = 0; i < n; ++i)
    values[i] -= largest;
}

}  // namespace operators
}  // namespace paddle
