#include "paddle/phi/core/generator.h"

#include <algorithm>
#include <map>

#include "paddle/phi/core/enforce.h"

namespace phi {

Generator::Generator() { Restart(std::random_device()()); }

Generator::Generator(uint64_t seed) { Restart(seed); }

uint64_t Generator::GetCurrentSeed() {
  const std::lock_guard lock(mutex_);
  return seed_;
}

void Generator::SetCurrentSeed(uint64_t seed) { Restart(seed); }

void Generator::Restart(uint64_t seed) {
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
  return (*GetCPUEngine())();
}

std::pair<uint64_t, uint64_t> Generator::IncrementOffset(uint64_t increment) {
  const std::lock_guard lock(mutex_);
  return {seed_, std::exchange(offset_, offset_ + increment)};
}

namespace {

std::shared_ptr<Generator>& CpuGenerator() {
  static auto generator = std::make_shared<Generator>();
  return generator;
}

std::shared_ptr<Generator>& GpuGenerator(int64_t device_id) {
  static std::mutex mutex;
  static std::map<int64_t, std::shared_ptr<Generator>> generators;
  const std::lock_guard lock(mutex);
  auto& generator = generators[std::max<int64_t>(device_id, 0)];
  if (!generator) generator = std::make_shared<Generator>();
  return generator;
}

std::map<std::string, std::shared_ptr<Generator>>& NamedGenerators() {
  static std::map<std::string, std::shared_ptr<Generator>> generators;
  return generators;
}

}  // namespace

const std::shared_ptr<Generator>& SetRandomSeedGenerator(
    const std::string& name, uint64_t seed) {
  const auto [entry, is_new] =
      NamedGenerators().try_emplace(name, std::make_shared<Generator>(seed));
  PADDLE_ENFORCE(is_new, common::errors::AlreadyExists(
                             "There already is a generator called %s.", name));
  return entry->second;
}

const std::shared_ptr<Generator>& GetRandomSeedGenerator(
    const std::string& name) {
  const auto entry = NamedGenerators().find(name);
  PADDLE_ENFORCE(entry != NamedGenerators().end(),
                 common::errors::NotFound("No generator is called %s.", name));
  return entry->second;
}

const std::shared_ptr<Generator>& DefaultCPUGenerator() {
  return CpuGenerator();
}

const std::shared_ptr<Generator>& DefaultCUDAGenerator(int64_t device_id) {
  return GpuGenerator(device_id);
}

std::shared_ptr<std::mt19937_64> GetCPURandomEngine(uint64_t seed) {
  return seed == 0 ? DefaultCPUGenerator()->GetCPUEngine()
                   : std::make_shared<std::mt19937_64>(seed);
}

}  // namespace phi

void fluid2phi::InstallGenerator(const phi::Place& place,
                                 std::shared_ptr<phi::Generator> generator) {
  (place == phi::CPUPlace() ? phi::CpuGenerator()
                            : phi::GpuGenerator(place.device)) =
      std::move(generator);
}
