#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "paddle/fluid/framework/type_defs.h"
#include "paddle/fluid/platform/enforce.h"

namespace fluid2phi::internal {

template <typename T, typename Variant>
inline constexpr bool kIsAlternative = false;
template <typename T, typename... Types>
inline constexpr bool kIsAlternative<T, std::variant<Types...>> =
    (std::is_same_v<T, Types> || ...);

}  // namespace fluid2phi::internal

namespace paddle::framework {

// Throws NotFound.
const Attribute& FindAttribute(const AttributeMap& attrs,
                               const std::string& name);

// Python writes small numbers as int, so fluid widens those to the declared
// type, for which `like` stands. Other values are left as they are.
void WidenAttribute(const Attribute& like, Attribute* value);

class AttrReader {
 public:
  explicit AttrReader(const AttributeMap& attrs) : attrs_(attrs) {}

  const Attribute& GetAttr(const std::string& name) const {
    return FindAttribute(attrs_, name);
  }
  bool Has(const std::string& name) const { return attrs_.count(name) > 0; }

  template <typename T>
  const T& Get(const std::string& name) const {
    [[maybe_unused]] const Attribute& attribute = GetAttr(name);
    const T* value = nullptr;
    // Kernels read Attr<T> with a T, as double, that no attribute can have.
    if constexpr (::fluid2phi::internal::kIsAlternative<T, Attribute>)
      value = std::get_if<T>(&attribute);
    PADDLE_ENFORCE_NOT_NULL(
        value, platform::errors::InvalidArgument(
                   "Attribute %s is read as another type than it has.", name));
    return *value;
  }

 private:
  const AttributeMap& attrs_;
};

class AttrCheckerBase {
 public:
  virtual ~AttrCheckerBase() = default;
  virtual void Check(AttributeMap* attrs) const = 0;
  virtual void AddDefault(AttributeMap* attrs) const = 0;
};

// One attribute's default and conditions, as an OpMaker declares them.
template <typename T>
class TypedAttrChecker : public AttrCheckerBase {
 public:
  explicit TypedAttrChecker(std::string name) : name_(std::move(name)) {}

  TypedAttrChecker& SetDefault(const T& value) {
    default_ = value;
    return *this;
  }
  TypedAttrChecker& AddCustomChecker(std::function<void(const T&)> check) {
    checks_.push_back(std::move(check));
    return *this;
  }
  TypedAttrChecker& InEnum(const std::unordered_set<T>& allowed) {
    return AddCustomChecker([name = name_, allowed](const T& value) {
      PADDLE_ENFORCE(allowed.count(value) > 0,
                     platform::errors::NotFound("Attribute %s cannot be %s.",
                                                name, value));
    });
  }
  TypedAttrChecker& GreaterThan(const T& bound) {
    return AddCustomChecker([name = name_, bound](const T& value) {
      PADDLE_ENFORCE_GT(
          value, bound,
          platform::errors::OutOfRange("Attribute %s is too small.", name));
    });
  }
  TypedAttrChecker& EqualGreaterThan(const T& bound) {
    return AddCustomChecker([name = name_, bound](const T& value) {
      PADDLE_ENFORCE_GE(
          value, bound,
          platform::errors::OutOfRange("Attribute %s is too small.", name));
    });
  }
  // These only steer how Paddle saves a model.
  TypedAttrChecker& AsExtra() { return *this; }
  TypedAttrChecker& AsQuant() { return *this; }
  // Lets a variable stand for the attribute, which only a phi kernel can read.
  TypedAttrChecker& SupportTensor() { return *this; }

  void AddDefault(AttributeMap* attrs) const override {
    if (default_) attrs->emplace(name_, *default_);
  }

  void Check(AttributeMap* attrs) const override {
    if (attrs->count(name_) == 0) {
      PADDLE_ENFORCE(
          default_.has_value(),
          platform::errors::InvalidArgument(
              "Attribute %s has no default and must be set.", name_));
      attrs->emplace(name_, *default_);
    }
    WidenAttribute(T(), &attrs->at(name_));
    const T& value = AttrReader(*attrs).Get<T>(name_);
    for (const auto& check : checks_) check(value);
  }

 private:
  std::string name_;
  std::optional<T> default_;
  std::vector<std::function<void(const T&)>> checks_;
};

class OpAttrChecker {
 public:
  template <typename T>
  TypedAttrChecker<T>& AddAttrChecker(const std::string& name) {
    auto checker = std::make_shared<TypedAttrChecker<T>>(name);
    checkers_.push_back(checker);
    return *checker;
  }

  // Fills in the defaults, and throws if an attribute is missing or invalid.
  void Check(AttributeMap* attrs) const;
  AttributeMap GetAttrsDefaultValuesMap() const;

 private:
  std::vector<std::shared_ptr<AttrCheckerBase>> checkers_;
};

}  // namespace paddle::framework
