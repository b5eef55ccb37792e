#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <vector>

namespace fluid2phi::checker {

// Draws that depend on the seed alone, whichever standard library is used.
class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  uint64_t Seed() { return engine_(); }
  // Both ends included.
  int64_t Between(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(engine_() %
                                      static_cast<uint64_t>(high - low + 1));
  }
  double Real(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
  }
  bool Chance(double probability) { return Real(0, 1) < probability; }
  size_t Index(size_t size) { return engine_() % size; }

  template <typename T>
  T Pick(const std::vector<T>& choices) {
    return choices[Index(choices.size())];
  }
  template <typename T>
  T Pick(std::initializer_list<T> choices) {
    return choices.begin()[Index(choices.size())];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace fluid2phi::checker
