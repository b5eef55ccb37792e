#pragma once

#include <iosfwd>
#include <string>

namespace common {

enum class DataLayout {
  UNDEFINED = 0,
  NHWC,
  NCHW,
  NCDHW,
  NDHWC,
  ONEDNN,
  SPARSE_COO,
  SPARSE_CSR,
  STRIDED = 9,
  ANY = UNDEFINED,
  ALL_LAYOUT = UNDEFINED,
  kAnyLayout = ANY,
  kNHWC = NHWC,
  kNCHW = NCHW,
  kMKLDNN = ONEDNN,
};

DataLayout StringToDataLayout(const std::string& name);
std::string DataLayoutToString(const DataLayout& layout);
std::ostream& operator<<(std::ostream& out, DataLayout layout);

}  // namespace common

namespace phi {
using ::common::DataLayout;
}  // namespace phi
