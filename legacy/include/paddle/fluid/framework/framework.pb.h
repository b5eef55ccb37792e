// The parts of fluid's protocol buffer that operators name, as plain C++.
#pragma once

namespace paddle::framework::proto {

#define FLUID2PHI_FOR_EACH_VAR_TYPE(X) \
  X(BOOL, 0)                           \
  X(INT16, 1)                          \
  X(INT32, 2)                          \
  X(INT64, 3)                          \
  X(FP16, 4)                           \
  X(FP32, 5)                           \
  X(FP64, 6)                           \
  X(LOD_TENSOR, 7)                     \
  X(SELECTED_ROWS, 8)                  \
  X(FEED_MINIBATCH, 9)                 \
  X(FETCH_LIST, 10)                    \
  X(STEP_SCOPES, 11)                   \
  X(LOD_RANK_TABLE, 12)                \
  X(LOD_TENSOR_ARRAY, 13)              \
  X(PLACE_LIST, 14)                    \
  X(READER, 15)                        \
  X(RAW, 17)                           \
  X(SIZE_T, 19)                        \
  X(UINT8, 20)                         \
  X(INT8, 21)                          \
  X(BF16, 22)                          \
  X(COMPLEX64, 23)                     \
  X(COMPLEX128, 24)

struct VarType {
#define FLUID2PHI_ENUMERATOR(name, number) name = (number),
  enum Type : int { FLUID2PHI_FOR_EACH_VAR_TYPE(FLUID2PHI_ENUMERATOR) };
#undef FLUID2PHI_ENUMERATOR
};

using VarType_Type = VarType::Type;
#define FLUID2PHI_FLAT_NAME(name, number) \
  inline constexpr VarType::Type VarType_Type_##name = VarType::name;
FLUID2PHI_FOR_EACH_VAR_TYPE(FLUID2PHI_FLAT_NAME)
#undef FLUID2PHI_FLAT_NAME

}  // namespace paddle::framework::proto
