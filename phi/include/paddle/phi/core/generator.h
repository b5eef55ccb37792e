#pragma once

#include <cstdint>
#include <memory>
#include <random>

namespace phi {

// A fresh engine for a non-zero seed; for zero, the process's shared engine.
std::shared_ptr<std::mt19937_64> GetCPURandomEngine(uint64_t seed);

}  // namespace phi
