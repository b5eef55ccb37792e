// The names of jit/helper.h. Their enums differ between releases, so this reads
// the user's copy of that header.
#include <algorithm>
#include <cctype>
#include <map>
#include <string>

#include "paddle/fluid/operators/jit/helper.h"

namespace paddle {
namespace operators {
namespace jit {

// The header only prints activations with it.
const char* to_string(KernelType type) {
  switch (type) {
    case kVExp:
      return "kVExp";
    case kVIdentity:
      return "kVIdentity";
    case kVRelu:
      return "kVRelu";
    case kVSigmoid:
      return "kVSigmoid";
    case kVTanh:
      return "kVTanh";
    default:
      return "another kernel";
  }
}

const char* to_string(SeqPoolType type) {
  switch (type) {
    case kAvg:
      return "kAvg";
    case kSqrt:
      return "kSqrt";
    case kSum:
      return "kSum";
    default:
      return "kNonePoolType";
  }
}

KernelType to_kerneltype(const std::string& activation) {
  if (activation.empty()) return kVIdentity;
  std::string name = activation;
  for (char& each : name) each = std::tolower(static_cast<unsigned char>(each));
  const std::map<std::string, KernelType> known = {{"exp", kVExp},
                                                   {"identity", kVIdentity},
                                                   {"relu", kVRelu},
                                                   {"sigmoid", kVSigmoid},
                                                   {"tanh", kVTanh}};
  const auto found = known.find(name.substr(name[0] == 'v' ? 1 : 0));
  PADDLE_ENFORCE_EQ(found != known.end(), true,
                    platform::errors::Unimplemented(
                        "There is no activation %s.", activation));
  return found->second;
}

}  // namespace jit
}  // namespace operators
}  // namespace paddle
