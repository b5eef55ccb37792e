#include "port/emit/fork_layout.h"

#include "api/headers.h"
#include "base/declaration_text.h"
#include "base/files.h"
#include "base/quoting.h"
#include "port/emit/registrations.h"

namespace fluid2phi {
namespace {

// As the fork's maintainers name them: "logical" for those of logical_op.cc.
std::string StemByFile(const OperatorPlan& plan) {
  StringRef stem =
      StringRef(plan.where.file).rsplit('/').second.split('.').first;
  stem.consume_back("_op");
  return SnakeCase(stem.str()) + (plan.forward != nullptr ? "_grad" : "");
}

}  // namespace

ForkLayout::ForkLayout(const Fork& fork, const std::vector<Part>& parts,
                       std::string port_namespace)
    : fork_(fork), namespace_(std::move(port_namespace)) {
  if (!fork) return;
  std::map<std::string, std::map<Backend, std::set<const UnitFacts*>>> units;
  for (const Part& part : parts) {
    if (part.backend)
      units[StemByFile(*part.plan)][*part.backend].insert(
          part.function()->unit);
  }
  for (const Part& part : parts) {
    const std::string stem = StemByFile(*part.plan);
    const bool is_free = !fs::exists(fork.PathOf(
        StrCat("paddle/", fork.phi, "/kernels/", stem, "_kernel.h")));
    if (is_free && llvm::all_of(units[stem], [](const auto& each) {
          return each.second.size() == 1;
        }))
      stems_[part.plan->name] = stem;
  }
  // An operator that keeps its own name must not meet another file's.
  for (const Part& part : parts) {
    if (stems_.count(part.plan->name) > 0) continue;
    for (auto& [op, stem] : stems_) {
      if (stem == part.plan->name) stem = op;
    }
  }
}

const std::string& ForkLayout::KernelStem(const OperatorPlan& plan) const {
  const auto found = stems_.find(plan.name);
  return found != stems_.end() ? found->second : plan.name;
}

// Forks differ in which attributes and optional slots they pass over.
bool ForkLayout::NeedsMapping(const OperatorPlan& plan) const {
  const std::vector<Parameter>& parameters = plan.signature.parameters;
  const std::string plain = KernelSignature(plan.name, parameters);
  return !fork_ || plan.facts->maker.file.empty() ||
         parameters.size() != plan.facts->arguments.size() ||
         llvm::any_of(parameters,
                      [](const Parameter& each) {
                        return each.is_attribute() || each.nullable ||
                               each.optional;
                      }) ||
         KernelMapping(plan) != plain ||
         (plan.infer_meta &&
          KernelSignature(plan.name, plan.infer_meta->parameters) != plain);
}

// In phi's namespace itself, the carried code could meet other names than it
// did.
void ForkLayout::Export(const std::string& function, CppFile* header) const {
  if (!fork_) return;
  std::string& text = header->registration;
  if (text.empty()) text = "namespace phi {\n}  // namespace phi\n";
  text.insert(text.find('}'),
              StrCat("using ::", namespace_, "::", function, ";\n"));
}

void ForkLayout::TrimSupport(Files* files) const {
  if (!fork_) return;
  for (const StringRef quoted : header::kAllSupport) {
    const auto support = files->find(quoted.trim('"').str());
    // Those two declare names for the toolkit's macros and templates to find.
    if (support == files->end() || quoted == header::kOldCub ||
        quoted == header::kOldCuda)
      continue;
    std::set<std::string> used;
    for (const auto& [path, code] : *files) {
      if (path == support->first) continue;
      const SourceText text(code);
      for (const Token& token : text.Tokens()) used.emplace(text.Text(token));
    }
    support->second =
        FormatCpp(WithoutUnused(SourceText(support->second), used));
  }
}

}  // namespace fluid2phi
