#pragma once

#include <iosfwd>
#include <string>

#include "paddle/common/layout.h"

namespace paddle::framework {

enum class DataLayout { kNHWC = 0, kNCHW = 1, kAnyLayout = 2, kMKLDNN = 3 };

DataLayout StringToDataLayout(const std::string& name);
std::string DataLayoutToString(const DataLayout& layout);
std::ostream& operator<<(std::ostream& out, const DataLayout& layout);

::phi::DataLayout ToPhiLayout(DataLayout layout);
DataLayout FromPhiLayout(::phi::DataLayout layout);

}  // namespace paddle::framework
