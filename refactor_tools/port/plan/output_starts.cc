#include "port/plan/output_starts.h"

#include "base/quoting.h"
#include "llvm/ADT/SetOperations.h"

namespace fluid2phi {
namespace {

using Dependence = OutputUse::Dependence;
using Sharing = OutputStart::Sharing;
using SlotNames = std::set<std::string>;

Argument InputNamed(std::string name) {
  return {Argument::Kind::kInput, std::move(name)};
}
Argument OutputNamed(std::string name) {
  return {Argument::Kind::kOutput, std::move(name)};
}

void AddMemoryFacts(const MemoryFacts& more, MemoryFacts* all) {
  for (const auto& [output, use] : more.outputs) {
    OutputUse& known = all->outputs.try_emplace(output, use).first->second;
    if (use.dependence > known.dependence) known = use;
    llvm::set_intersect(known.scatters_over, use.scatters_over);
  }
  llvm::set_union(all->read_inputs, more.read_inputs);
  llvm::set_union(all->written_inputs, more.written_inputs);
  llvm::set_union(all->checks, more.checks);
  // A kernel's Resize overrules InferShape.
  for (const auto& [output, inputs] : more.shaped_like)
    all->shaped_like[output] = inputs;
}

class StartPlanner {
 public:
  explicit StartPlanner(OperatorPlan* plan) : plan_(*plan) {
    AddMemoryFacts(plan->facts->memory, &memory_);
    for (const auto& [backend, kernel] : plan->kernels) {
      if ((kernel.function || plan->hosting.possible.count(backend) > 0) &&
          !kernel.facts->only_throws)
        AddMemoryFacts(kernel.facts->memory, &memory_);
    }
  }

  bool Run(const DeclaredPairs& declared) {
    for (const auto& [output, input] : declared) {
      if (!TakeUsersPair(output, input)) return false;
    }
    // A grad maker gives each gradient a new variable.
    if (plan_.HasOpMaker()) {
      for (const bool in_every_run : {true, false}) TakeChecks(in_every_run);
    }
    for (const auto& [input, output] : plan_.facts->inplace)
      Pair(output, input);
    if (!plan_.HasOpMaker()) return true;

    std::map<std::string, std::optional<std::string>> inferred;
    for (const std::string& output : Unpaired(Argument::Kind::kOutput))
      inferred[output] = InputUnder(output);
    bool are_known = true;
    for (const auto& [output, input] : inferred) {
      if (input && (input->empty() || Pair(output, *input) ||
                    UseOf(output).dependence == Dependence::kNone))
        continue;
      Refuse(output);
      are_known = false;
    }
    return are_known;
  }

 private:
  // Null unless the operator has it as a single tensor.
  const Parameter* SingleSlot(const Argument& slot) const {
    const Parameter* found = plan_.signature.Find(slot);
    return found != nullptr && !found->list ? found : nullptr;
  }

  OutputUse UseOf(const std::string& output) const {
    const auto found = memory_.outputs.find(output);
    return found != memory_.outputs.end() ? found->second : OutputUse();
  }

  bool IsPaired(const Argument& slot) const {
    return llvm::any_of(plan_.output_starts, [&slot](const auto& start) {
      return start.first == slot || start.second.input == slot;
    });
  }

  SlotNames Unpaired(Argument::Kind kind) const {
    SlotNames names;
    for (const Parameter& each : plan_.signature.OfKind(kind)) {
      if (!each.list && !IsPaired(each.argument))
        names.insert(each.argument.name);
    }
    return names;
  }

  bool Start(const std::string& output, const std::string& input,
             Sharing sharing) {
    const Parameter* to = SingleSlot(OutputNamed(output));
    const Parameter* from = SingleSlot(InputNamed(input));
    if (to == nullptr || from == nullptr || IsPaired(to->argument) ||
        IsPaired(from->argument))
      return false;
    plan_.output_starts[to->argument] = {from->argument, sharing};
    return true;
  }

  void Note(const Span& where, const std::string& output,
            const std::string& input, const char* why) {
    plan_.notes.push_back({where, Diag::kRunsInPlace,
                           StrCat("output ", output, " starts from a copy of ",
                                  input, ", since ", why)});
  }

  bool TakeUsersPair(const std::string& output, const std::string& input) {
    if (Start(output, input, Sharing::kSame)) return true;
    if (input == kStartsFromZeros &&
        SingleSlot(OutputNamed(output)) != nullptr) {
      plan_.output_starts[OutputNamed(output)] = {};
      return true;
    }
    plan_.problems.push_back(
        {plan_.where, Diag::kUnknownInPlace,
         StrCat("in_place in .fluid2phi.yaml pairs ", output, " with ", input,
                ", but its unpaired outputs are [",
                StrJoin(Unpaired(Argument::Kind::kOutput), ", "),
                "] and its unpaired inputs [",
                StrJoin(Unpaired(Argument::Kind::kInput), ", "), "]")});
    return false;
  }

  void TakeChecks(bool in_every_run) {
    for (const SamenessCheck& check : memory_.checks) {
      if (check.in_every_run != in_every_run) continue;
      const bool is_needed =
          in_every_run ||
          SharingFor(check.output, check.input) == Sharing::kSame;
      if (Start(check.output, check.input,
                is_needed ? Sharing::kSame : Sharing::kSameOnDemand))
        Note(check.where, check.output, check.input,
             "the operator checks that they are one");
    }
  }

  // A kernel that was not meant to run in place may read what it has
  // overwritten, so the two are one only where that is needed or harmless.
  Sharing SharingFor(const std::string& output,
                     const std::string& input) const {
    const OutputUse use = UseOf(output);
    const bool writes_input_instead = memory_.outputs.count(output) == 0 &&
                                      memory_.written_inputs.count(input) > 0;
    return plan_.HasOpMaker() &&
                   (use.dependence == Dependence::kReadFirst ||
                    use.scatters_over.count(input) > 0 || writes_input_instead)
               ? Sharing::kSame
               : Sharing::kCopy;
  }

  bool Pair(const std::string& output, const std::string& input) {
    if (!Start(output, input, SharingFor(output, input))) return false;
    const OutputUse use = UseOf(output);
    if (use.dependence != Dependence::kNone)
      Note(use.where, output, input, WhyItDepends(use));
    return true;
  }

  static const char* WhyItDepends(const OutputUse& use) {
    return use.dependence == Dependence::kReadFirst
               ? "the kernel reads it before it writes it"
               : "the kernel writes only a part of it";
  }

  bool MayHaveOneType(const std::string& output,
                      const std::string& input) const {
    return llvm::none_of(plan_.kernels, [&](const auto& kernel) {
      const auto& types = kernel.second.facts->slot_types;
      const auto one = types.find(OutputNamed(output));
      const auto other = types.find(InputNamed(input));
      const auto is_plain = [&types](auto found) {
        return found != types.end() &&
               (found->second.kind == SlotType::Kind::kKernelType ||
                found->second.kind == SlotType::Kind::kFixed);
      };
      return is_plain(one) && is_plain(other) && one->second != other->second;
    });
  }

  SlotNames CandidatesFor(const std::string& output) const {
    SlotNames inputs;
    for (const std::string& input : Unpaired(Argument::Kind::kInput)) {
      if (MayHaveOneType(output, input)) inputs.insert(input);
    }
    return inputs;
  }

  // The one input whose dims it is given. Empty if there is none.
  std::string ShapeGiver(const std::string& output) const {
    for (const auto& [named, inputs] : memory_.shaped_like) {
      const Parameter* slot = SingleSlot(OutputNamed(named));
      const Parameter* giver = inputs.size() == 1
                                   ? SingleSlot(InputNamed(*inputs.begin()))
                                   : nullptr;
      if (slot != nullptr && slot->argument.name == output && giver != nullptr)
        return giver->argument.name;
    }
    return "";
  }

  // The input that the output would overwrite. Empty if it starts from zeros,
  // and nothing if the result depends on it and the code does not tell.
  std::optional<std::string> InputUnder(const std::string& output) const {
    const OutputUse use = UseOf(output);
    const SlotNames candidates = CandidatesFor(output);
    const SlotNames sources =
        llvm::set_intersection(candidates, use.built_from);
    // An optimizer gives all its outputs the parameter's dims.
    const std::string shape_giver = ShapeGiver(output);
    std::string giver = shape_giver;
    int dependent_outputs = 0;
    for (const std::string& other : Unpaired(Argument::Kind::kOutput)) {
      dependent_outputs += UseOf(other).dependence != Dependence::kNone ? 1 : 0;
      if (other != output && ShapeGiver(other) == shape_giver &&
          MayHaveOneType(other, shape_giver))
        giver.clear();
    }
    if (candidates.count(giver) == 0) giver.clear();
    const std::string sole_source = sources.size() == 1 ? *sources.begin() : "";
    // A copy costs what zeros would, and is right if a store was overlooked.
    if (use.dependence == Dependence::kNone)
      return giver.empty() ? sole_source : giver;

    // An input that nothing reads can only be there to be overwritten.
    SlotNames unread;
    for (const std::string& input : candidates) {
      if (memory_.read_inputs.count(input) == 0 &&
          !SingleSlot(InputNamed(input))->optional)
        unread.insert(input);
    }
    if (unread.count(giver) > 0) return giver;
    if (giver.empty() && unread.size() == 1 && dependent_outputs == 1)
      return *unread.begin();
    if (!unread.empty()) return std::nullopt;
    if (use.dependence == Dependence::kReadFirst) {
      return giver.empty() || sources.count(giver) > 0 ? std::nullopt
                                                       : std::optional(giver);
    }
    if (giver.empty())
      return sources.size() > 1 ? std::nullopt : std::optional(sole_source);
    // In `if (g[i] != 0) out[i] = p[i] - g[i]`, the other elements must be
    // those of p.
    const SlotNames kept = llvm::set_difference(sources, use.steered_by);
    const SlotNames& likely = kept.empty() ? sources : kept;
    return likely.empty() || likely.count(giver) > 0 ? std::optional(giver)
                                                     : std::nullopt;
  }

  void Refuse(const std::string& output) {
    const OutputUse use = UseOf(output);
    SlotNames choices = CandidatesFor(output);
    plan_.problems.push_back(
        {use.where, Diag::kUnknownInPlace,
         StrCat("output ", output, " depends on what it held, since ",
                WhyItDepends(use),
                ", and the code does not show which input it ran in place on. "
                "In .fluid2phi.yaml, write `in_place: {",
                plan_.name, ": {", YamlString(output),
                ": INPUT}}`, where INPUT is ", StrJoin(choices, ", "),
                choices.empty() ? "" : " or ", kStartsFromZeros)});
  }

  OperatorPlan& plan_;
  MemoryFacts memory_;
};

}  // namespace

const char* NameOf(Sharing sharing) {
  switch (sharing) {
    case Sharing::kCopy:
      return "Copy";
    case Sharing::kSameOnDemand:
      return "SameOnDemand";
    case Sharing::kSame:
      break;
  }
  return "Same";
}

bool PlanOutputStarts(const DeclaredPairs& declared, OperatorPlan* plan) {
  return StartPlanner(plan).Run(declared);
}

}  // namespace fluid2phi
