// The ways in which people write launches, kernels and shared variables. Each launch adds one to its own counter.
#include <ostream>
#include <utility>

namespace spellings {

template <typename T, int N>
struct Box { T items[N]; };
template <typename T>
std::ostream& operator<<(std::ostream& out, const Box<T, 1>&) { return out; }
template std::ostream& operator<<<int>(std::ostream&, const Box<int, 1>&);

static __global__ void Plain(int* counter, int step = 1);
static void __global__ Plain(int* counter, int step) { *counter += step; }
__global__ void Overloaded(int* counter, const float* none) { *counter += none == nullptr; }
__global__ void Overloaded(int* counter, std::pair<int, int> steps) { *counter += steps.second; }

template <typename T, int N, typename... Rest>
__launch_bounds__(N, 2) __global__ void Deduced(T* counter, Rest... rest) {
  static __shared__ Box<T, (N > 1 ? 2 : 1)> box, boxes[2][N];
  __shared__ union { T number; char letter; } either;
  extern __shared__ __align__(sizeof(T)) unsigned char raw[];
  T __shared__ last;
#pragma unroll
  for (int i = 0; i < 1; ++i) last = either.number = box.items[0] = boxes[1][N - 1].items[0] = *reinterpret_cast<T*>(raw) = 1;
  *counter += last * (1 * ... * rest);
}
template __global__ void Deduced<int, 2>(int*);

extern __shared__ int outside[];
extern "C" __global__ void Outside(int* counter) { *counter += outside[0] = 1; }

__global__ void WithPtx(int* counter, bool traps) {
  if (traps) asm("trap;");
  int lane = 0;
  asm volatile("mov.u32 %0, " "%laneid;" : "=r"(lane));
  *counter = lane;
}

#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)

struct Table { void (*kernels[1])(int*, int); };

int LaunchAll(int* counters) {
  int n = 0;
  const char* text = "<<< \" __shared__" R"x(")<<<)x";
  Plain<<<1, 1>>>(counters + n++);
  if (text[0] == '<') ::spellings::Plain << <1, 1'000 / 1'000 >> > (counters + n++); else Plain<<<0, 0>>>(nullptr);
  LAUNCH(Overloaded, counters + n++, NULL);
  Overloaded<<<dim3(1, 1), dim3{1},
               0, 0>>>(
      counters + n++, {5, 1});
  spellings::template Deduced<int, (2 > 1) + 1><<<1, 1, sizeof(Box<Box<int, 1>, 1>)>>>(counters + n++);
  Deduced<decltype(Box<int, 1>().items[0] + 0), 1><<<1, 1, 4>>>(counters + n++, 1, 1L);
  Table table{{Plain}};
  table.kernels[0]<<<1, 1>>>(counters + n++, 1);
  if (n > 0) (*(&table)->kernels[0])<<<1, 1>>>(counters + n++, 1);
  n > 0 ? Outside<<<1, 1, 4>>>(counters + n) : Plain<<<1, 1>>>(nullptr);
  return n + 1;
}

void LaunchPtx(int* counter, bool traps) { WithPtx<<<1, 1>>>(counter, traps); }

}  // namespace spellings
