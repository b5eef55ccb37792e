#include "paddle/common/layout.h"

#include <array>
#include <ostream>

#include "absl/strings/match.h"
#include "paddle/common/enforce.h"

namespace common {
namespace {
constexpr std::array kLayoutNames = {
    "AnyLayout",    "NHWC",       "NCHW",       "NCDHW",         "NDHWC",
    "MKLDNNLayout", "SPARSE_COO", "SPARSE_CSR", "PSTRING_UNION", "STRIDED"};
}  // namespace

DataLayout StringToDataLayout(const std::string& name) {
  for (size_t i = 0; i < kLayoutNames.size(); ++i) {
    if (absl::EqualsIgnoreCase(name, kLayoutNames[i])) {
      return static_cast<DataLayout>(i);
    }
  }
  PADDLE_THROW(errors::InvalidArgument("\"%s\" is not a data layout.", name));
}

std::string DataLayoutToString(const DataLayout& layout) {
  return kLayoutNames.at(static_cast<size_t>(layout));
}

std::ostream& operator<<(std::ostream& out, DataLayout layout) {
  return out << DataLayoutToString(layout);
}

}  // namespace common
