#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "paddle/common/layout.h"
#include "paddle/phi/common/data_type.h"
#include "paddle/phi/common/int_array.h"
#include "paddle/phi/common/scalar.h"

namespace phi {

using Attribute =
    std::variant<std::monostate, bool, int, int64_t, float, double, std::string,
                 std::vector<bool>, std::vector<int>, std::vector<int64_t>,
                 std::vector<float>, std::vector<double>,
                 std::vector<std::string>, Scalar, std::vector<Scalar>,
                 IntArray, DataType, DataLayout>;

// Names the alternatives of Attribute, in the same order.
enum class AttributeType {
  UNDEFINED = 0,
  BOOL,
  INT32,
  INT64,
  FLOAT32,
  FLOAT64,
  STRING,
  BOOLS,
  INT32S,
  INT64S,
  FLOAT32S,
  FLOAT64S,
  STRINGS,
  SCALAR,
  SCALARS,
  INT_ARRAY,
  DATA_TYPE,
  DATA_LAYOUT,
};

}  // namespace phi
