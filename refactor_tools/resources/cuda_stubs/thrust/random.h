#pragma once

#include <stand_ins/thrust_algorithms.h>

#include <random>

namespace thrust {
namespace random {
using std::default_random_engine, std::minstd_rand;
using std::normal_distribution;
using std::uniform_int_distribution, std::uniform_real_distribution;
}  // namespace random
using namespace random;
}  // namespace thrust
