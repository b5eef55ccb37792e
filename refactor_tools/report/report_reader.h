// Forgiving access to the members of the JSON report.
#pragma once

#include <cstdint>
#include <string>

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/JSON.h"

namespace fluid2phi {

// Null, empty or zero if `object` has no such member of that type.
const llvm::json::Value& Member(const llvm::json::Value& object,
                                llvm::StringRef key);
std::string TextMember(const llvm::json::Value& object, llvm::StringRef key);
int64_t NumberMember(const llvm::json::Value& object, llvm::StringRef key);
llvm::ArrayRef<llvm::json::Value> ListMember(const llvm::json::Value& object,
                                             llvm::StringRef key);

// Of an entry of "operators". Empty if it has no CUDA kernel.
std::string CudaStatus(const llvm::json::Value& op);

// The report's "root" with a closing slash, or empty.
std::string RootPrefix(const llvm::json::Value& report);
// The "file" of `entry`, relative to the root where it is inside.
std::string ShownFile(const llvm::json::Value& report,
                      const llvm::json::Value& entry);

}  // namespace fluid2phi
