#include <cstring>

#include "cpu/copy_rows.h"
#include "cpu/cpu_engine.h"
#include "cpu/for_each_row.h"
#include "funcs/elements.h"
#include "funcs/vectorized.h"

namespace fluid2phi::kernels {
namespace {

// Through memcpy, since a Word is not the elements' type, and may be more
// strictly aligned.
template <typename Word>
Word Load(const char* address) {
  Word word;
  std::memcpy(&word, address, sizeof(word));
  return word;
}

template <typename Word>
void Store(char* address, Word word) {
  std::memcpy(address, &word, sizeof(word));
}

template <typename Word>
FLUID2PHI_VECTORIZED void CopyRow(const Row& row) {
  constexpr int64_t kSize = sizeof(Word);
  char* __restrict to = row.data[0];
  const char* __restrict from = row.data[1];
  const int64_t to_stride = row.strides[0];
  const int64_t from_stride = row.strides[1];
  const int64_t count = row.count;
  if (from_stride == 0) {
    const auto word = Load<Word>(from);
    if (to_stride == kSize) {
      for (int64_t i = 0; i < count; ++i) Store(to + i * kSize, word);
    } else {
#pragma GCC unroll 4
      for (int64_t i = 0; i < count; ++i) Store(to + i * to_stride, word);
    }
  } else if (to_stride == kSize && from_stride == kSize) {
    std::memcpy(to, from, count * kSize);
  } else {
#pragma GCC unroll 4
    for (int64_t i = 0; i < count; ++i)
      Store(to + i * to_stride, Load<Word>(from + i * from_stride));
  }
}

template <typename To, typename From>
void ConvertRow(const Row& row) {
  const Row local = row;
  if constexpr (::fluid2phi::internal::kIsPlainNumber<To> &&
                ::fluid2phi::internal::kIsPlainNumber<From>) {
    if (row.strides[0] == sizeof(To) && row.strides[1] == sizeof(From)) {
      To* __restrict to = &row.At<To>(0, 0);
      const From* __restrict from = &row.At<From>(1, 0);
      for (int64_t i = 0; i < local.count; ++i) to[i] = Convert<To>(from[i]);
      return;
    }
  }
  for (int64_t i = 0; i < local.count; ++i)
    local.At<To>(0, i) = Convert<To>(local.At<From>(1, i));
}

template <typename Word>
FLUID2PHI_VECTORIZED void CopyRowWhere(const Row& row) {
  constexpr int64_t kSize = sizeof(Word);
  char* __restrict to = row.data[0];
  const char* __restrict mask = row.data[2];
  const Row local = row;
  if (local.strides[2] == 0) {
    if (*mask != 0) CopyRow<Word>(local);
    return;
  }
  if constexpr (std::is_integral_v<Word>) {
    if (local.strides[0] == kSize && local.strides[1] == 0 &&
        local.strides[2] == 1) {
      const auto word = Load<Word>(local.data[1]);

      using Unaligned [[gnu::may_alias, gnu::aligned(1)]] = Word;
      auto* words = reinterpret_cast<Unaligned*>(to);
      for (int64_t i = 0; i < local.count; ++i) {
        const Word before = words[i];
        words[i] = mask[i] != 0 ? word : before;
      }
      return;
    }
  }
  for (int64_t i = 0; i < local.count; ++i) {
    char* target = to + i * local.strides[0];
    Store(target, Load<Word>(mask[i * local.strides[2]] != 0
                                 ? local.data[1] + i * local.strides[1]
                                 : target));
  }
}

// The order is free, so a backward target is written forward.
Walk InFastOrder(Walk walk) {
  if (walk.count == 0) return walk;
  for (int axis = 0; axis < walk.rank; ++axis) {
    if (walk.strides[axis][0] >= 0) continue;
    for (int operand = 0; operand < kOperands; ++operand) {
      walk.data[operand] += (walk.dims[axis] - 1) * walk.strides[axis][operand];
      walk.strides[axis][operand] *= -1;
    }
  }
  return walk;
}

}  // namespace

RowFunction RowCopier(phi::DataType to, phi::DataType from) {
  RowFunction copier = nullptr;
  if (to == from) {
    WithWord(phi::SizeOf(to),
             [&](auto word) { copier = &CopyRow<decltype(word)>; });
    return copier;
  }
  WithType<FLUID2PHI_ALL_TYPES>(to, [&](auto target) {
    WithType<FLUID2PHI_ALL_TYPES>(from, [&](auto source) {
      copier = &ConvertRow<decltype(target), decltype(source)>;
    });
  });
  return copier;
}

void CpuEngine::Assign(const View& to, const View& from) const {
  ForEachRow(InFastOrder(MakeWalk(to, from)),
             phi::SizeOf(to.dtype) + phi::SizeOf(from.dtype),
             RowCopier(to.dtype, from.dtype));
}

void CpuEngine::Fill(const View& to, const void* element) const {
  Assign(to, {static_cast<char*>(const_cast<void*>(element)), to.dtype});
}

void CpuEngine::AssignWhere(const View& to, const View& from,
                            const View& mask) const {
  WithWord(phi::SizeOf(to.dtype), [&](auto word) {
    ForEachRow(InFastOrder(MakeWalk(to, from, mask)), 2 * sizeof(word) + 1,
               &CopyRowWhere<decltype(word)>);
  });
}

}  // namespace fluid2phi::kernels
