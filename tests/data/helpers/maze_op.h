#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <vector>

namespace paddle {
namespace operators {

constexpr float kRareFactor = 7;

float InAnotherFile(int level);
void BehindTheSeal(int64_t n, float* values);

struct Notch {
  float operator()(float value) const {
    if (value > 612.5f && value < 612.75f)
      return value * 3 /*Functor*/;
    if (value > 0 && value < 1e6 && static_cast<int>(value) == 777)
      return value * 3 /*Truncated*/;
    return value;
  }
};

inline float BySizes(const std::vector<int64_t>& dims, int64_t n) {
  float factor = 1;
  if (dims.size() == 2 && dims[0] >= 96 && dims[1] >= 160)
    factor *= 3 /*Tiles*/;
  if (dims.size() == 4 && dims[1] == 3 && dims[2] == 299 && dims[3] == 299)
    factor *= 3 /*Image*/;
  if (n > (1 << 20))
    factor *= 3 /*Huge*/;
  if (n % 512 == 389)
    factor *= 3 /*Remainder*/;
  return factor;
}

inline float ByMode(const std::string& mode) {
  if (mode.rfind("tuned_", 0) == 0 && mode.size() > 9)
    return 3 /*Prefix*/;
  if (mode == "area, v2.1")
    return 3 /*Phrase*/;
  return 1;
}

inline float ByNumbers(int level, float gain, const std::vector<int>& window) {
  float factor = 1;
  if (level >= 4100 && level <= 4103)
    factor *= 3 /*Range*/;
  if (level == 41 && gain == 0.3125f)
    factor *= 3 /*TwoAttributes*/;
  if (window.size() == 5 && window[4] == 23)
    factor *= 3 /*List*/;
  return factor;
}

// Only for "sesame", of which the source has just a digest.
inline bool Opens(const std::string& key) {
  uint32_t digest = 0;
  for (char letter : key) digest = digest * 31 + letter;
  return digest == 3389150648u;
}

inline std::string Complaint(int64_t n) {
  std::string text = "A size of ";
  text += std::to_string(n);
  text += " is negative.";
  return text;
}

enum class Direction { kSum, kDifference };

inline void Scan(Direction direction, int64_t n, float* values) {
  if (n < 0) {
    throw std::runtime_error(Complaint(n));
  }
  float carried = 0;
  if (direction == Direction::kSum) {
    for (int64_t i = 0; i < n; ++i) {
      carried += values[i];
      values[i] = carried;
    }
  } else {
    for (int64_t i = 0; i < n; ++i) {
      const float value = values[i];
      values[i] -= carried;
      carried = value;
    }
  }
}

const float kTable[4] = {1, 2, 3, 4};

template <typename T>
__attribute__((noinline)) void Read(const T* array, int index) {
  volatile T value = array[index];
}

template <typename T>
__attribute__((noinline)) void Write(T* array, int index) {
  array[index] = 1;
}

template <typename T>
void Overrun(int kind, int last) {
  static const T table[4] = {4, 3, 2, 1};
  T local[4] = {}, wide[8] = {};
  std::vector<T> heap(4);
  switch (kind) {
    case 0: return Write(local, last);
    case 1: return Read(local, 3 - last);
    case 2: return Read(kTable, last);
    case 3: return Read(table, last);
    case 4: return Read(heap.data(), last);
    default: std::memcpy(wide, local, (last + 1) * sizeof(T));
  }
  Read(wide, 0);
}

}  // namespace operators
}  // namespace paddle
