#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>

#include "paddle/phi/common/bfloat16.h"
#include "paddle/phi/common/complex.h"
#include "paddle/phi/common/float16.h"

namespace phi {

using dtype::bfloat16;
using dtype::float16;
using complex64 = dtype::complex<float>;
using complex128 = dtype::complex<double>;

// Numbered as in Paddle 3, which is not how fluid numbers them.
enum class DataType {
  UNDEFINED = 0,
  BOOL = 1,
  UINT8 = 2,
  INT8 = 3,
  INT16 = 5,
  INT32 = 7,
  UINT64 = 8,
  INT64 = 9,
  FLOAT32 = 10,
  FLOAT64 = 11,
  COMPLEX64 = 12,
  COMPLEX128 = 13,
  FLOAT16 = 15,
  BFLOAT16 = 16,
  ALL_DTYPE = UNDEFINED,
};

// X(C++ type, enumerator, name, fluid's number), for each type of element.
#define FLUID2PHI_FOR_EACH_ELEMENT_TYPE(X)                    \
  X(bool, BOOL, "bool", 0)                                    \
  X(int16_t, INT16, "int16", 1)                               \
  X(int32_t, INT32, "int32", 2)                               \
  X(int64_t, INT64, "int64", 3)                               \
  X(::phi::dtype::float16, FLOAT16, "float16", 4)             \
  X(float, FLOAT32, "float32", 5)                             \
  X(double, FLOAT64, "float64", 6)                            \
  X(uint64_t, UINT64, "uint64", 19)                           \
  X(uint8_t, UINT8, "uint8", 20)                              \
  X(int8_t, INT8, "int8", 21)                                 \
  X(::phi::dtype::bfloat16, BFLOAT16, "bfloat16", 22)         \
  X(::phi::dtype::complex<float>, COMPLEX64, "complex64", 23) \
  X(::phi::dtype::complex<double>, COMPLEX128, "complex128", 24)

template <typename T>
struct CppTypeToDataType;
template <typename T>
struct CppTypeToDataType<const T> : CppTypeToDataType<T> {};

#define FLUID2PHI_MAP_ELEMENT_TYPE(T, enumerator, ...)                \
  template <>                                                         \
  struct CppTypeToDataType<T> {                                       \
    static constexpr DataType Type() { return DataType::enumerator; } \
  };
FLUID2PHI_FOR_EACH_ELEMENT_TYPE(FLUID2PHI_MAP_ELEMENT_TYPE)

size_t SizeOf(DataType dtype);
std::string DataTypeToString(const DataType& dtype);
std::ostream& operator<<(std::ostream& out, DataType dtype);

}  // namespace phi
