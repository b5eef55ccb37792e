// Each kind of file that does not parse gets its own advice.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"
#include "paddle/fluid/framework/executor.h"
//--- refused_name.cc
#include "demo.h"
#include "paddle/fluid/framework/threadpool.h"
void Run() { fw::ThreadPool::GetInstance(); }
//--- never_shipped.cc
#include "paddle/fluid/operators/math/blas.h"
//--- constant.cc
#include <cmath>
constexpr double kRoot = std::sqrt(2.0);
//--- array.cc
void Sum(int count) { float sums[count] = {0}; }
