// Compute becomes the kernel function. Where its class has more to it, the
// class is carried as a helper and the kernel function calls it.
#include "absl/strings/match.h"
#include "port/plan/function_porter.h"
#include "port/plan/host_branches.h"
#include "port/plan/operator_plan.h"
#include "port/plan/placement.h"

namespace fluid2phi {
namespace {

bool Mentions(const SourceText& text, Range range, std::string_view name) {
  return llvm::any_of(text.FreeIdentifiers(range),
                      [&](Range each) { return text.Text(each) == name; });
}

// In a macro's definition, a template parameter can be neither renamed nor seen
// to be needed.
bool UsesParameterInMacro(const Program& program, const UnitFacts& unit,
                          const KernelFacts& kernel,
                          const ContextFunction& compute) {
  const SourceText& text = program.Text(kernel.compute.file);
  return llvm::any_of(unit.chunks, [&](const Chunk& chunk) {
    const Entity& macro = *chunk.defines.begin();
    if (!macro.is_macro() || !Mentions(text, compute.body, macro.name))
      return false;
    return llvm::any_of(
        llvm::concat<const std::pair<const std::string, std::string>>(
            kernel.renamed_parameters, kernel.bound_parameters),
        [&](const auto& parameter) {
          return parameter.first != parameter.second &&
                 Mentions(program.Text(chunk.span.file), chunk.span.range,
                          parameter.first);
        });
  });
}

// Such a macro is written for the parameters that Compute has as a helper.
bool ReadsContextInMacro(const Program& program,
                         const ContextFunction& compute) {
  return llvm::any_of(compute.sites, [&](const Site& site) {
    return !compute.body.Contains(site.range) &&
           (site.kind != Site::Kind::kCall ||
            !NeedsOfHelper(program, site.text).arguments.empty());
  });
}

bool CanStandAlone(const SourceText& text, const KernelFacts& kernel,
                   const ContextFunction& compute) {
  return kernel.only_compute &&
         llvm::all_of(std::array{"T", "Context"}, [&](const char* name) {
           return kernel.renamed_parameters.count(name) > 0 ||
                  !Mentions(text, compute.body, name);
         });
}

Rendering FromCompute(const Program& program, const KernelFacts& kernel,
                      const ContextFunction& compute, const Backends& backends,
                      const OperatorPlan& plan,
                      std::map<Argument, std::string>* names) {
  const std::string& file = kernel.compute.file;
  const SourceText& text = program.Text(file);
  ContextFunction named = compute;
  for (const auto& bound : kernel.bound_parameters)
    named.reserved_names.insert(bound.first);
  FunctionPorter porter =
      FunctionPorter::ForEntry(program, file, named, plan.name, plan.signature,
                               plan.signature.parameters);
  porter.set_sameness_checks(kernel.memory.checks);
  std::vector<Edit> edits = porter.BodyEdits();
  for (const Range name : text.FreeIdentifiers(compute.body)) {
    const auto renamed =
        kernel.renamed_parameters.find(std::string(text.Text(name)));
    if (renamed != kernel.renamed_parameters.end())
      edits.push_back({name, renamed->second});
  }
  for (const Parameter& parameter : porter.parameters())
    (*names)[parameter.argument] = parameter.name;
  Rendering code =
      RenderBody(program, {file, compute.body}, backends, std::move(edits));

  const SourceText body(code.text);
  std::string bindings;
  for (const auto& [name, declaration] : kernel.bound_parameters) {
    if (Mentions(body, {0, static_cast<uint32_t>(code.text.size())}, name))
      bindings += "\n" + declaration;
  }
  code.text = StrCat("(", porter.ParameterList("Context"), ") {", bindings,
                     code.text.substr(1));
  for (const Annotation& annotation : kernel.binding_annotations)
    code.Note(kernel.where, annotation);
  return code;
}

Rendering CallingClass(const Program& program, const KernelFacts& kernel,
                       const std::string& op, const Signature& signature) {
  const ContextFunction caller;
  FunctionPorter porter =
      FunctionPorter::ForEntry(program, kernel.compute.file, caller, op,
                               signature, signature.parameters);
  porter.set_listed_attributes(kernel.listed_attributes);
  porter.set_sameness_checks(kernel.memory.checks);
  std::vector<Rendering> calls;
  calls.reserve(kernel.classes.size());
  for (const EntryClass& each : kernel.classes)
    calls.push_back(
        CallOfEntry(each, porter.CallOf(program.FunctionAt(each.context)->key),
                    kernel.where));

  Rendering code{StrCat("(", porter.ParameterList("Context"), ") {\n")};
  // Neighbours in the list that make the same call share a branch.
  std::vector<std::string> tests;
  for (size_t i = 0; i < calls.size(); ++i) {
    tests.push_back(StrCat("std::is_same_v<T, ", kernel.element_types[i], ">"));
    const bool is_last = i + 1 == calls.size();
    if (!is_last && calls[i].text == calls[i + 1].text) {
      calls[i + 1].Append(
          {"", calls[i].uses, {}, calls[i].includes, calls[i].problems});
      continue;
    }
    if (!is_last)
      StrAppend(&code.text, "if constexpr (",
                StrJoin(std::exchange(tests, {}), " || "), ") ");
    const bool is_branch = !is_last || absl::EndsWith(code.text, "else ");
    if (is_branch) code.text += "{\n";
    code.Append(std::move(calls[i]));
    if (is_branch) code.text += is_last ? "}\n" : "} else ";
  }
  code.text += "}";
  return code;
}

}  // namespace

void PlanKernel(const Program& program, bool class_is_shared,
                HelperCollector* collector, KernelPlan* kernel,
                OperatorPlan* plan) {
  const KernelFacts& facts = *kernel->facts;
  const UnitFacts& unit = *kernel->unit;
  llvm::append_range(plan->problems, facts.problems);
  llvm::append_range(plan->problems, kernel->obstacles);
  if (!facts.problems.empty() || !kernel->obstacles.empty()) return;
  if (auto problem = ReachesHostBranch(program, unit, facts))
    return plan->problems.push_back(*problem);
  const ContextFunction& compute = *program.FunctionAt(facts.compute);
  const SourceText& text = program.Text(facts.compute.file);

  PortedFunction function{&unit, {facts.compute.file, compute.body}};
  const bool stands_alone =
      !class_is_shared && plan->sparse_variants.empty() &&
      CanStandAlone(text, facts, compute) &&
      MeansTheSameElsewhere(program, unit, function.origin) &&
      !ReadsContextInMacro(program, compute) &&
      !UsesParameterInMacro(program, unit, facts, compute) &&
      NeedsOf(program, facts).arguments.count(kListedAttributes) == 0;
  if (stands_alone) {
    function.comment =
        text.CommentsIn(
            {text.CommentsBefore(facts.declaration.range.begin).begin,
             compute.body.begin}) +
        text.CommentsIn({compute.body.end, facts.declaration.range.end});
    function.code = FromCompute(program, facts, compute, {facts.backend}, *plan,
                                &kernel->names);
  } else {
    kernel->calls_class = true;
    function.code = CallingClass(program, facts, plan->name, plan->signature);
    for (const Parameter& parameter : plan->signature.parameters)
      kernel->names[parameter.argument] = parameter.name;
  }
  for (const SparseVariant& variant : plan->sparse_variants) {
    Rendering code =
        CallingClass(program, facts, plan->name, variant.signature);
    kernel->sparse_texts.push_back(std::exchange(code.text, ""));
    function.code.Append(std::move(code));
  }
  if (!Complete(collector, &function, plan)) return;
  kernel->function = std::move(function);

  const auto cpu = plan->kernels.find(Backend::kCpu);
  if (!stands_alone || facts.backend != Backend::kGpu ||
      cpu == plan->kernels.end() || facts.compute.file == unit.source)
    return;
  const KernelFacts& twin = *cpu->second.facts;
  if (twin.compute == facts.compute &&
      twin.bound_parameters == facts.bound_parameters &&
      twin.renamed_parameters == facts.renamed_parameters) {
    kernel->shared_text =
        FromCompute(program, facts, compute, {Backend::kCpu, Backend::kGpu},
                    *plan, &kernel->names)
            .text;
  }
}

}  // namespace fluid2phi
