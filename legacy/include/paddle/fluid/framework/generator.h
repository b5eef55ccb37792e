#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <random>
#include <utility>

#include "paddle/phi/core/generator.h"

namespace paddle::framework {

// Stands for one of phi's generators, so that old and new code draw from one
// sequence.
class Generator {
 public:
  Generator() : Generator(std::make_shared<::phi::Generator>()) {}
  explicit Generator(uint64_t seed)
      : phi_(std::make_shared<::phi::Generator>(seed)), is_init_py_(true) {}
  explicit Generator(std::shared_ptr<::phi::Generator> generator)
      : phi_(std::move(generator)) {}

  uint64_t GetCurrentSeed() { return phi_->GetCurrentSeed(); }
  void SetCurrentSeed(uint64_t seed) { phi_->SetCurrentSeed(seed); }
  uint64_t Seed() { return phi_->Seed(); }
  std::shared_ptr<std::mt19937_64> GetCPUEngine() {
    return phi_->GetCPUEngine();
  }
  uint64_t Random64() { return phi_->Random64(); }
  std::pair<uint64_t, uint64_t> IncrementOffset(uint64_t increment) {
    return phi_->IncrementOffset(increment);
  }

  // Whether the user chose the seed. GPU kernels ignore the generator if not.
  bool GetIsInitPy() const { return is_init_py_; }
  void SetIsInitPy(bool chosen) { is_init_py_ = chosen; }

 private:
  const std::shared_ptr<::phi::Generator> phi_;
  std::atomic<bool> is_init_py_ = false;
};

const std::shared_ptr<Generator>& DefaultCPUGenerator();
const std::shared_ptr<Generator>& GetDefaultCUDAGenerator(
    int64_t device_id = -1);

using ::phi::GetCPURandomEngine;

}  // namespace paddle::framework
