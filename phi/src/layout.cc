#include "paddle/common/layout.h"

#include <strings.h>

#include <array>
#include <ostream>

#include "paddle/common/enforce.h"

namespace common {
namespace {
struct LayoutName {
  const char* printed;
  const char* parsed;
};
constexpr std::array<LayoutName, 10> kLayoutNames = {
    {{"Undefined(AnyLayout)", "AnyLayout"},
     {"NHWC", "NHWC"},
     {"NCHW", "NCHW"},
     {"NCDHW", "NCDHW"},
     {"NDHWC", "NDHWC"},
     {"ONEDNN", "MKLDNNLayout"},
     {"SPARSE_COO", "SPARSE_COO"},
     {"SPARSE_CSR", "SPARSE_CSR"},
     {"PSTRING_UNION", "PSTRING_UNION"},
     {"STRIDED", "STRIDED"}}};
}  // namespace

DataLayout StringToDataLayout(const std::string& name) {
  if (strcasecmp(name.c_str(), kLayoutNames.front().printed) == 0)
    return DataLayout::ANY;
  for (size_t i = 0; i < kLayoutNames.size(); ++i) {
    if (strcasecmp(name.c_str(), kLayoutNames[i].parsed) == 0) {
      return static_cast<DataLayout>(i);
    }
  }
  PADDLE_THROW(errors::InvalidArgument("\"%s\" is not a data layout.", name));
}

std::string DataLayoutToString(const DataLayout& layout) {
  return kLayoutNames.at(static_cast<size_t>(layout)).printed;
}

std::ostream& operator<<(std::ostream& out, DataLayout layout) {
  return out << DataLayoutToString(layout);
}

}  // namespace common
