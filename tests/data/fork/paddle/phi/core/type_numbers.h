#pragma once
#include <string>

#include "paddle/phi/core/dense_tensor.h"

namespace phi {
enum Number { INT32 = 2, INT64 = 3, FP16 = 4, FP32 = 5 };

inline DataType TransToPhiDataType(const int& number) {
  switch (number) {
    case INT32: return DataType::INT32;
    case INT64: return DataType::INT64;
    case FP16: return DataType::FLOAT16;
    case FP32: return DataType::FLOAT32;
    default: return DataType::UNDEFINED;
  }
}

// Two types have the number FP16, so that one must stay.
inline int TransToProtoVarType(const DataType& type) {
  switch (type) {
    case DataType::INT32: return INT32;
    case DataType::INT64: return INT64;
    case DataType::FLOAT16: return FP16;
    case DataType::BFLOAT16: return FP16;
    case DataType::FLOAT32: return FP32;
    default: return 17;
  }
}

inline std::string DataTypeToString(const DataType&) { return "a type of phi"; }
inline int BackendOf(const Place& place) { return static_cast<int>(place.GetType()); }

struct KernelKey {
  KernelKey(const int& number, const Place& place)
      : backend(BackendOf(place)), layout(DataLayout::NHWC), type(TransToPhiDataType(number)) {}
  KernelKey(const Place& place, DataLayout layout, DataType type)
      : backend(BackendOf(place)), layout(layout), type(type) {}
  int backend;
  DataLayout layout;
  DataType type;
};

namespace errors {
inline std::string Unimplemented(std::string text) { return text; }
}  // namespace errors
}  // namespace phi

#define CHECK_PAIR(a, b, test, error)        \
  do {                                       \
    auto __val1 = (a);                       \
    auto __val2 = (b);                       \
    bool __is_not_error = __val1 test __val2; \
    if (!__is_not_error) throw error;        \
  } while (0)
#define PADDLE_ENFORCE_EQ(a, b, error) CHECK_PAIR(a, b, ==, error)
#define PADDLE_ENFORCE_LT(a, b, error) CHECK_PAIR(a, b, <, error)
