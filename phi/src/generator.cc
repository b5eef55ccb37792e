#include "paddle/phi/core/generator.h"

std::shared_ptr<std::mt19937_64> phi::GetCPURandomEngine(uint64_t seed) {
  static const auto shared =
      std::make_shared<std::mt19937_64>(std::random_device()());
  return seed == 0 ? shared : std::make_shared<std::mt19937_64>(seed);
}
