// Forgiving access to the members of the JSON report.
#pragma once

#include <cstdint>
#include <string>

#include "base/vocabulary.h"
#include "llvm/Support/JSON.h"

namespace fluid2phi {

// Null, empty or zero if `object` has no such member of that type.
const json::Value& Member(const json::Value& object, StringRef key);
std::string TextMember(const json::Value& object, StringRef key);
int64_t NumberMember(const json::Value& object, StringRef key);
ArrayRef<json::Value> ListMember(const json::Value& object, StringRef key);

// Takes an entry of "operators". Empty if it has no CUDA kernel.
std::string CudaStatus(const json::Value& op);

// The report's "root" with a closing slash, or empty.
std::string RootPrefix(const json::Value& report);
// The "file" of `entry`, relative to the root where it is inside.
std::string ShownFile(const json::Value& report, const json::Value& entry);

}  // namespace fluid2phi
