#include "paddle/fluid/framework/attribute.h"

namespace paddle::framework {
namespace {

template <typename From, typename To>
void WidenNumber(const Attribute& like, Attribute* value) {
  if (std::holds_alternative<To>(like) &&
      std::holds_alternative<From>(*value)) {
    *value = static_cast<To>(std::get<From>(*value));
  }
}

template <typename From, typename To>
void WidenList(const Attribute& like, Attribute* value) {
  const auto* list = std::get_if<std::vector<From>>(value);
  if (list != nullptr && std::holds_alternative<std::vector<To>>(like)) {
    *value = std::vector<To>(list->begin(), list->end());
  }
}

}  // namespace

const Attribute& FindAttribute(const AttributeMap& attrs,
                               const std::string& name) {
  const auto found = attrs.find(name);
  PADDLE_ENFORCE(found != attrs.end(),
                 platform::errors::NotFound("Attribute %s is not set.", name));
  return found->second;
}

void WidenAttribute(const Attribute& like, Attribute* value) {
  WidenNumber<int, bool>(like, value);
  WidenNumber<int, int64_t>(like, value);
  WidenNumber<int, float>(like, value);
  WidenNumber<int64_t, float>(like, value);
  WidenList<int, int64_t>(like, value);
  WidenList<int, double>(like, value);
  WidenList<float, double>(like, value);
}

void OpAttrChecker::Check(AttributeMap* attrs) const {
  for (const auto& checker : checkers_) checker->Check(attrs);
}

AttributeMap OpAttrChecker::GetAttrsDefaultValuesMap() const {
  AttributeMap defaults;
  for (const auto& checker : checkers_) checker->AddDefault(&defaults);
  return defaults;
}

}  // namespace paddle::framework
