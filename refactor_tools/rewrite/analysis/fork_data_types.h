// A fork's tensors have phi's element types, while its operators still speak of
// protobuf's. Where such values never leave a function, they become phi's:
//
//   auto type = TransToProtoVarType(x.dtype());     auto type = x.dtype();
//   if (type == proto::VarType::FP32)               if (type == FLOAT32)
//
// Values that meet change together, or stay.
#pragma once

#include "rewrite/analysis/use_finder.h"

namespace fluid2phi {

// Records these uses, and adds their names to the finder's `excepted`.
void FindForkDataTypes(const std::vector<clang::Decl*>& declarations,
                       UseFinder* finder);

}  // namespace fluid2phi
