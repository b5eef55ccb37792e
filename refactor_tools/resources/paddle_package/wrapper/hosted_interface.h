// All that a libhostedN.so and liboperators.so know of each other. The first
// has our fluid and phi, and the second is built on Paddle's phi, whose classes
// have the same names. So only standard types cross between them.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <random>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace hosted {

using Value = std::variant<bool, int, int64_t, float, double, std::string,
                           std::vector<bool>, std::vector<int>,
                           std::vector<int64_t>, std::vector<float>,
                           std::vector<double>, std::vector<std::string>>;
// By fluid's names.
using Attributes = std::vector<std::pair<std::string, Value>>;

// In place of a GPU's number.
inline constexpr int kCpu = -1;
// In place of an index of Call::tensors.
inline constexpr int kNone = -1;

struct Memory {
  // One of Paddle's allocations. Null for no memory.
  std::shared_ptr<void> owner;
  void* data = nullptr;
  size_t size = 0;
  int gpu = kCpu;
};

struct Tensor {
  // A phi::DataType, whose numbers are the same on both sides.
  int dtype = 0;
  std::vector<int64_t> dims;
  std::vector<std::vector<size_t>> lod;
  Memory memory;
  // Of SelectedRows, whose values the members above describe.
  int64_t height = -1;
  std::vector<int64_t> rows;
  // Of an output: the input whose elements it starts from, if the two have one
  // type and size.
  int start = kNone;
};

// One run of an operator. An output that has an input's index runs in place.
struct Call {
  using Slots = std::vector<std::pair<std::string, std::vector<int>>>;
  std::string type;
  Slots inputs;
  Slots outputs;
  const Attributes* attributes = nullptr;
  std::vector<Tensor> tensors;
};

// An operator as a grad maker sees it, with the names of its variables.
struct Description {
  std::string type;
  std::map<std::string, std::vector<std::string>> inputs;
  std::map<std::string, std::vector<std::string>> outputs;
  Attributes attributes;
};

// What PADDLE_ENFORCE threw. `code` is a common::ErrorCode.
struct Error : std::runtime_error {
  Error(int error_code, const char* message)
      : std::runtime_error(message), code(error_code) {}
  int code;
};

// What the hosted operators take from Paddle.
class Host {
 public:
  virtual ~Host() = default;
  // Filled with zeros.
  virtual Memory Allocate(int gpu, size_t size) = 0;
  virtual std::shared_ptr<std::mt19937_64> CpuEngine() = 0;
  virtual uint64_t CurrentSeed(int gpu) = 0;
  virtual void SetSeed(int gpu, uint64_t seed) = 0;
  virtual std::pair<uint64_t, uint64_t> IncrementOffset(int gpu,
                                                        uint64_t count) = 0;
};

class Runtime {
 public:
  virtual ~Runtime() = default;
  virtual bool Has(const std::string& type) const = 0;
  // The data types of its kernels.
  virtual std::set<int> Kernels(const std::string& type, bool on_gpu) const = 0;
  virtual Attributes Defaults(const std::string& type) const = 0;
  // With the defaults, and each of its declared type.
  virtual Attributes Checked(const std::string& type,
                             const Attributes& attributes) const = 0;
  // These two fill in the outputs: the first with what a program knows when it
  // is built, and with a type only if the operator infers one.
  virtual void Describe(Call* call) const = 0;
  virtual void Run(Call* call, int gpu) const = 0;
  // Runs the grad maker. `unwanted` names the gradients that nobody asks for.
  virtual std::vector<Description> MakeGradient(
      const Description& forward,
      const std::set<std::string>& unwanted) const = 0;
};

// The type of StartHostedRuntime, the only symbol that a libhostedN.so exports.
using Start = const Runtime*(Host* host);

}  // namespace hosted
