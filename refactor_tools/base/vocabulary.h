// The library names that all of the tool spells without their namespace, as
// clang/Basic/LLVM.h has it for Clang.
#pragma once

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace llvm::json {}

namespace fluid2phi {

namespace fs = std::filesystem;
namespace json = llvm::json;
using absl::StrAppend;
using absl::StrCat;
using absl::StrJoin;
using absl::StrReplaceAll;
using llvm::ArrayRef;
using llvm::StringRef;

}  // namespace fluid2phi
