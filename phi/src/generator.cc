#include "paddle/phi/core/generator.h"

#include <algorithm>
#include <map>

namespace phi {

Generator::Generator() { Seed(); }

Generator::Generator(uint64_t seed) { SetCurrentSeed(seed); }

uint64_t Generator::GetCurrentSeed() {
  const std::lock_guard lock(mutex_);
  return seed_;
}

void Generator::SetCurrentSeed(uint64_t seed) {
  const std::lock_guard lock(mutex_);
  seed_ = seed;
  offset_ = 0;
  // Through a seed_seq, so that a seed gives the numbers that it does in
  // Paddle.
  std::seed_seq sequence{seed};
  engine_->seed(sequence);
}

uint64_t Generator::Seed() {
  const uint64_t seed = std::random_device()();
  SetCurrentSeed(seed);
  return seed;
}

uint64_t Generator::Random64() {
  const std::lock_guard lock(mutex_);
  return (*engine_)();
}

std::pair<uint64_t, uint64_t> Generator::IncrementOffset(uint64_t increment) {
  const std::lock_guard lock(mutex_);
  return {seed_, std::exchange(offset_, offset_ + increment)};
}

const std::shared_ptr<Generator>& DefaultCPUGenerator() {
  static const auto generator = std::make_shared<Generator>();
  return generator;
}

const std::shared_ptr<Generator>& DefaultCUDAGenerator(int64_t device_id) {
  static std::mutex mutex;
  static std::map<int64_t, std::shared_ptr<Generator>> generators;
  const std::lock_guard lock(mutex);
  auto& generator = generators[std::max<int64_t>(device_id, 0)];
  if (!generator) generator = std::make_shared<Generator>();
  return generator;
}

std::shared_ptr<std::mt19937_64> GetCPURandomEngine(uint64_t seed) {
  return seed == 0 ? DefaultCPUGenerator()->GetCPUEngine()
                   : std::make_shared<std::mt19937_64>(seed);
}

}  // namespace phi
