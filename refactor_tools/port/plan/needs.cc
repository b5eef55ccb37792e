#include "port/plan/needs.h"

namespace fluid2phi {
namespace {

using Kind = Site::Kind;

class Gatherer {
 public:
  // With a kernel, it passes over what only other kernels' classes override.
  explicit Gatherer(const Program& program, const KernelFacts* kernel = nullptr)
      : program_(program), kernel_(kernel) {}

  void AddHelper(const std::string& key) {
    if (!visited_.insert(key).second) return;
    for (const auto& [file, function] : program_.FunctionsWithKey(key)) {
      if (kernel_ == nullptr ||
          !program_.IsOnlyAnothersKernel(function->owner, *kernel_))
        AddFunction(file, *function, false);
    }
  }

  void AddFunction(const std::string& file, const ContextFunction& function,
                   bool always_runs) {
    needs.functions.insert({file, function.parameter});
    for (const Site& site : function.sites) {
      const Span where{file, site.range};
      if (site.kind == Kind::kCall) AddHelper(site.text);
      needs.meta_config |= site.kind == Kind::kIsRuntime;
      if (site.arrays) needs.tensor_arrays = where;
      if (site.kind == Kind::kLodLevel) needs.lod_levels = where;
      needs.checks_lod_level |= site.checks_level;
      if (site.kind == Kind::kOpType)
        needs.Add(kOperatorType, {where, {AttributeType::Element::kString}});
      if (site.kind == Kind::kAliasDeclaration || site.argument.name.empty())
        continue;

      Need need = NeedAt(site, always_runs);
      need.where = where;
      if (llvm::is_contained({Kind::kValue, Kind::kFromTensor}, site.kind)) {
        need.choice = &function.folded.at(site.argument);
        need.type = {need.choice->is_array() ? AttributeType::Element::kIntArray
                                             : AttributeType::Element::kScalar};
      }
      if (site.kind == Kind::kHolds &&
          !(always_runs && IsDemanded(site, function)))
        need.as_dense = need.as_rows = true;
      needs.Add(site.argument, need);
      if (!site.source.name.empty()) needs.Add(site.source, need);
    }
  }

  Needs needs;

 private:
  static Need NeedAt(const Site& site, bool always_runs) {
    const Kind kind = site.kind;
    Need need;
    need.type = site.type;
    need.as_list = llvm::is_contained(
        {Kind::kList, Kind::kVariableList, Kind::kListDims, Kind::kSetListDims,
         Kind::kShareAllLoD, Kind::kKinds, Kind::kEntryPresent},
        kind);
    need.as_single =
        llvm::is_contained({Kind::kPointer, Kind::kArrow, Kind::kReference,
                            Kind::kVariable, Kind::kDims, Kind::kSetDims},
                           kind) ||
        (kind == Kind::kPresent && !site.whole_list);
    need.counted = llvm::is_contained(
        {Kind::kListSize, Kind::kListEmpty, Kind::kElementType}, kind);
    need.as_rows = site.rows;
    need.as_dense =
        llvm::is_contained(
            {Kind::kPointer, Kind::kArrow, Kind::kReference, Kind::kList}, kind)
            ? !site.rows
            : site.rows;
    need.tested = llvm::is_contained({Kind::kPresent, Kind::kAbsent}, kind) &&
                  !site.in_check;
    need.enforced =
        kind == Kind::kPresenceCheck && site.unconditional && always_runs;
    if (kind == Kind::kDenseCheck && site.unconditional && always_runs &&
        site.argument.kind == Argument::Kind::kInput)
      need.dense_error = site.text;
    need.named = kind != Kind::kCandidate && site.chooser.empty();
    if (kind == Kind::kAttribute) need.fallback = site.text;
    return need;
  }

  static bool IsDemanded(const Site& test, const ContextFunction& function) {
    return test.argument.kind == Argument::Kind::kInput &&
           llvm::any_of(function.sites, [&test](const Site& check) {
             return check.kind == Kind::kDenseCheck && check.unconditional &&
                    check.range.Contains(test.range);
           });
  }

  const Program& program_;
  const KernelFacts* kernel_;
  std::set<std::string> visited_;
};

}  // namespace

void Needs::Add(const Argument& argument, const Need& need) {
  Need& known = arguments.try_emplace(argument, need).first->second;
  for (bool Need::* flag :
       {&Need::as_list, &Need::as_single, &Need::as_dense, &Need::as_rows,
        &Need::counted, &Need::tested, &Need::enforced, &Need::named})
    known.*flag |= need.*flag;
  if (known.fallback != need.fallback) known.fallback.clear();
  if (known.dense_error.empty()) known.dense_error = need.dense_error;
  // Attr<T> reads a number as each of a kernel's types, and float is the usual
  // one.
  using Element = AttributeType::Element;
  const bool is_number =
      !known.type.is_list() && known.type.element < Element::kString;
  if (!known.type.is_known() || (is_number && need.type.Is(Element::kFloat)))
    known.type = need.type;
  if (known.choice == nullptr) known.choice = need.choice;
}

const Span* Needs::ReadOfData() const {
  for (const auto& [argument, need] : arguments) {
    if (argument.role == Argument::Role::kTensorItself) return &need.where;
  }
  return nullptr;
}

Needs NeedsOf(const Program& program, const std::string& file,
              const ContextFunction& function) {
  Gatherer gatherer(program);
  gatherer.AddFunction(file, function, true);
  return std::move(gatherer.needs);
}

Needs NeedsOf(const Program& program, const KernelFacts& kernel) {
  Gatherer gatherer(program, &kernel);
  for (const EntryClass& each : kernel.classes) {
    if (const ContextFunction* compute = program.FunctionAt(each.context))
      gatherer.AddFunction(each.context.file, *compute,
                           kernel.classes.size() == 1);
  }
  Needs& needs = gatherer.needs;
  if (const auto listed = needs.arguments.find(kListedAttributes);
      listed != needs.arguments.end()) {
    Need each = listed->second;
    each.type = each.type.Entry();
    for (const std::string& name : kernel.listed_attributes)
      needs.Add({Argument::Kind::kAttribute, name}, each);
  }
  return std::move(needs);
}

Needs NeedsOfHelper(const Program& program, const std::string& key) {
  Gatherer gatherer(program);
  gatherer.AddHelper(key);
  return std::move(gatherer.needs);
}

}  // namespace fluid2phi
