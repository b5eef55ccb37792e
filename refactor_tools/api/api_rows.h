#pragma once

#include "api/api_table.h"
#include "llvm/ADT/ArrayRef.h"

namespace fluid2phi {

// All of the table, from which docs/api.md is generated.
llvm::ArrayRef<ApiRow> ApiRows();

}  // namespace fluid2phi
