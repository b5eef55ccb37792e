#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

namespace paddle::imperative {
class OpBase;
}  // namespace paddle::imperative

namespace paddle::framework {

class BlockDesc;
class Variable;

using Attribute =
    std::variant<std::monostate, int, float, std::string, std::vector<int>,
                 std::vector<float>, std::vector<std::string>, bool,
                 std::vector<bool>, BlockDesc*, int64_t, std::vector<int64_t>,
                 std::vector<double>>;
using AttributeMap = std::unordered_map<std::string, Attribute>;
// By slot.
using VariableNameMap = std::map<std::string, std::vector<std::string>>;
using VariableValueMap = std::map<std::string, std::vector<Variable*>>;

inline constexpr char kEmptyVarName[] = "@EMPTY@";
inline constexpr char kGradVarSuffix[] = "@GRAD";
inline constexpr char kTempVarName[] = "@TEMP@";
inline constexpr char kZeroVarSuffix[] = "@ZERO";

inline std::string GradVarName(const std::string& name) {
  return name + kGradVarSuffix;
}

inline std::string GradOriginalVarName(const std::string& gradient) {
  return gradient.substr(0, gradient.rfind(kGradVarSuffix));
}

// The entries of `slot`; none if the map lacks it.
template <typename T>
const std::vector<T>& SlotEntries(
    const std::map<std::string, std::vector<T>>& slots,
    const std::string& slot) {
  static const std::vector<T> none;
  const auto found = slots.find(slot);
  return found == slots.end() ? none : found->second;
}

}  // namespace paddle::framework
