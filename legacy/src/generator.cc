#include "paddle/fluid/framework/generator.h"

#include <map>
#include <mutex>

namespace paddle::framework {

const std::shared_ptr<Generator>& DefaultCPUGenerator() {
  static const auto generator =
      std::make_shared<Generator>(phi::DefaultCPUGenerator());
  return generator;
}

const std::shared_ptr<Generator>& GetDefaultCUDAGenerator(int64_t device_id) {
  static std::mutex mutex;
  static std::map<const phi::Generator*, std::shared_ptr<Generator>> generators;
  const auto& original = phi::DefaultCUDAGenerator(device_id);
  const std::lock_guard lock(mutex);
  auto& generator = generators[original.get()];
  if (!generator) generator = std::make_shared<Generator>(original);
  return generator;
}

}  // namespace paddle::framework
