#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <random>
#include <string>
#include <utility>

#include "paddle/phi/common/place.h"

namespace phi {

// A seed, with an engine for the CPU and a position for counter-based engines.
class Generator {
 public:
  // With a seed that differs from run to run.
  Generator();
  explicit Generator(uint64_t seed);

  virtual ~Generator() = default;

  virtual uint64_t GetCurrentSeed();
  // Restarts the engine, also for those who hold it, and the offset.
  virtual void SetCurrentSeed(uint64_t seed);
  // Sets and returns an unpredictable seed.
  uint64_t Seed();

  virtual std::shared_ptr<std::mt19937_64> GetCPUEngine() { return engine_; }
  uint64_t Random64();
  // Reserves `increment` numbers. Returns the seed and the offset of the first.
  virtual std::pair<uint64_t, uint64_t> IncrementOffset(uint64_t increment);

 private:
  void Restart(uint64_t seed);

  std::mutex mutex_;
  uint64_t seed_ = 0;
  uint64_t offset_ = 0;
  const std::shared_ptr<std::mt19937_64> engine_ =
      std::make_shared<std::mt19937_64>();
};

const std::shared_ptr<Generator>& DefaultCPUGenerator();
// One per device; -1 stands for the first.
const std::shared_ptr<Generator>& DefaultCUDAGenerator(int64_t device_id = -1);

// Generators that a program knows by name. Each name is set once, and before it
// is asked for.
const std::shared_ptr<Generator>& SetRandomSeedGenerator(
    const std::string& name, uint64_t seed);
const std::shared_ptr<Generator>& GetRandomSeedGenerator(
    const std::string& name);

// A fresh engine for a non-zero seed; for zero, the default generator's.
std::shared_ptr<std::mt19937_64> GetCPURandomEngine(uint64_t seed);

}  // namespace phi

namespace fluid2phi {

// Makes it the default generator of the CPU or of that GPU. Call it before that
// one is first used.
void InstallGenerator(const phi::Place& place,
                      std::shared_ptr<phi::Generator> generator);

}  // namespace fluid2phi
