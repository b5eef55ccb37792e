#include "port/analysis/chosen_types.h"

#include "port/analysis/tensor_flow.h"

namespace fluid2phi {
namespace {

using TypeKind = SlotType::Kind;

// The numbers of framework.proto, which an attribute holds.
constexpr std::pair<int, const char*> kNumberedTypes[] = {
    {0, "bool"},    {1, "int16"},     {2, "int32"},      {3, "int64"},
    {4, "float16"}, {5, "float32"},   {6, "float64"},    {20, "uint8"},
    {21, "int8"},   {22, "bfloat16"}, {23, "complex64"}, {24, "complex128"}};

// Reads the kernel once for each value that an argument may have.
class TypeChoices {
 public:
  TypeChoices(const Argument& output,
              const std::vector<RegisteredKernel>& classes, Unit* unit)
      : output_(output), classes_(classes), unit_(*unit) {}

  std::optional<SlotType> Find() {
    if (auto found = ByKernelType({})) return found;
    const Dependencies candidates = dependencies_;
    for (const Argument& each : candidates.flags) {
      if (auto found = ByFlag(each)) return found;
    }
    for (const Argument& each : candidates.types) {
      if (auto found = ByNumber(each)) return found;
    }
    for (const Argument& each : candidates.types) {
      if (auto found = ByKernelType(each)) return found;
    }
    return std::nullopt;
  }

 private:
  std::string ElementOf(const RegisteredKernel& kernel) const {
    return DataTypeName(kernel.element, unit_.ast());
  }

  // Empty if the output gets no memory, and kVariousTypes if it is not one
  // type.
  std::string TypeIn(const RegisteredKernel& kernel,
                     const Supposition& supposition) {
    const Evidence evidence = FollowTensors(*kernel.compute, supposition,
                                            &unit_, &dependencies_)[output_];
    if (evidence.allocated_as.size() > 1 ||
        (evidence.allocated_as.empty() && !evidence.copied_from.empty()))
      return kVariousTypes;
    return evidence.allocated_as.empty() ? "" : *evidence.allocated_as.begin();
  }

  // The same, where the kernels for all element types agree.
  std::string TypeInAll(const Supposition& supposition) {
    std::set<std::string> types;
    for (const RegisteredKernel& each : classes_)
      types.insert(TypeIn(each, supposition));
    return types.size() == 1 ? *types.begin() : kVariousTypes;
  }

  static bool IsOneType(const std::string& type) {
    return !type.empty() && type != kVariousTypes;
  }

  // `source` is taken to be the argument that the kernel's type comes from.
  std::optional<SlotType> ByKernelType(const Argument& source) {
    SlotType rule{TypeKind::kByKernelType};
    std::set<std::string> types;
    for (const RegisteredKernel& each : classes_) {
      const std::string element = ElementOf(each);
      const std::string type = TypeIn(each, {source, element});
      types.insert(IsOneType(type) ? type : kVariousTypes);
      if (type != element) rule.cases[element] = type;
    }
    if (types.count(kVariousTypes) > 0) return std::nullopt;
    if (!source.name.empty()) {
      rule.names = {source.name};
    } else if (types.size() == 1 && !rule.cases.empty()) {
      return SlotType{TypeKind::kFixed, types};
    }
    return rule;
  }

  std::optional<SlotType> ByFlag(const Argument& flag) {
    const std::string off = TypeInAll({flag, "", 0});
    if (!IsOneType(off)) return std::nullopt;
    const std::string on = TypeInAll({flag, "", 1});
    if (!IsOneType(on)) return std::nullopt;
    return SlotType{
        TypeKind::kByFlag, {flag.name}, {{"true", on}, {"false", off}}};
  }

  std::optional<SlotType> ByNumber(const Argument& attribute) {
    if (attribute.kind != Argument::Kind::kAttribute) return std::nullopt;
    bool is_ever_made = false;
    for (const auto& [number, named] : kNumberedTypes) {
      const std::string type = TypeInAll({attribute, named, number});
      if (!type.empty() && type != named) return std::nullopt;
      is_ever_made |= !type.empty();
    }
    const std::string otherwise = TypeInAll({attribute, "", -1});
    if (!is_ever_made || otherwise == kVariousTypes) return std::nullopt;
    if (otherwise.empty())
      return SlotType{TypeKind::kLikeAttribute, {attribute.name}};
    return SlotType{
        TypeKind::kLikeAttribute, {attribute.name}, {{"negative", otherwise}}};
  }

  const Argument& output_;
  const std::vector<RegisteredKernel>& classes_;
  Unit& unit_;
  Dependencies dependencies_;
};

}  // namespace

std::optional<SlotType> ChosenType(const Argument& output,
                                   const std::vector<RegisteredKernel>& classes,
                                   Unit* unit) {
  return TypeChoices(output, classes, unit).Find();
}

}  // namespace fluid2phi
