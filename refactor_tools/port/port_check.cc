#include "port/port_check.h"

#include "absl/strings/match.h"
#include "base/files.h"
#include "frontend/compile_flags.h"
#include "llvm/ADT/StringExtras.h"
#include "port/emit/project_files.h"
#include "port/plan/clashes.h"

namespace fluid2phi {
namespace {

// A file's text with that of the port's files which it includes.
void AppendWithIncludes(const Files& files, const std::string& path,
                        std::set<std::string>* seen, std::string* text) {
  const auto file = files.find(path);
  if (file == files.end() || !seen->insert(path).second) return;
  *text += file->second;
  for (StringRef line : llvm::split(file->second, '\n')) {
    if (line.consume_front("#include \""))
      AppendWithIncludes(files, line.drop_back().str(), seen, text);
  }
}

class Checker {
 public:
  Checker(Parser* parser, const Respelling& spelled)
      : parser_(parser), spelled_(spelled) {}

  // The first error of each part that has one. No file is parsed twice.
  std::map<Part, std::string> Errors(const std::vector<Sources>& ports) {
    const ScratchFolder scratch;
    std::map<Part, std::vector<std::string>> keys_by_part;
    std::vector<std::string> new_keys;
    std::vector<PortSource> sources;
    for (const auto& [index, port] : llvm::enumerate(ports)) {
      const fs::path root = scratch.path() / std::to_string(index);
      for (const auto& [path, text] : port.files)
        WriteFile(root / path, spelled_ ? spelled_(text) : text);
      for (const auto& [part, paths] : port.compiled_for) {
        for (const std::string& path : paths) {
          std::set<std::string> seen;
          std::string text = path;
          AppendWithIncludes(port.files, path, &seen, &text);
          const std::string& key =
              keys_by_part[part].emplace_back(Fingerprint(text));
          if (!errors_.try_emplace(key).second) continue;
          new_keys.push_back(key);
          sources.push_back(
              {{(root / path).string(),
                absl::EndsWith(path, ".cu") ? Backend::kGpu : Backend::kCpu,
                root.string()},
               std::move(text),
               PortFlagsOf(port.units.at(path)->flags)});
        }
      }
    }
    for (const auto& [key, error] :
         llvm::zip(new_keys, parser_->CheckPort(sources)))
      errors_[key] = error;

    std::map<Part, std::string> errors;
    for (const auto& [part, keys] : keys_by_part) {
      for (const std::string& key : keys) {
        if (!errors_.at(key).empty()) errors.emplace(part, errors_.at(key));
      }
    }
    return errors;
  }

 private:
  Parser* parser_;
  const Respelling& spelled_;
  std::map<std::string, std::string> errors_;
};

void Refuse(const Part& part, const std::string& error) {
  const std::string what =
      part.backend ? StrCat(NameOf(*part.backend), " kernel") : "InferMeta";
  part.plan->problems.push_back(
      {part.function()->origin, Diag::kPortDoesNotCompile,
       StrCat("the ported ", what, " does not compile against phi: ", error)});
  if (part.backend) {
    part.plan->kernels.at(*part.backend).function.reset();
  } else {
    part.plan->infer_meta.reset();
  }
}

}  // namespace

Files EmitWhatCompiles(const Program& program,
                       const std::string& port_namespace,
                       HelperCollector* collector, Parser* parser,
                       std::list<OperatorPlan>* plans, const Fork& fork,
                       const Respelling& spelled) {
  ResolveClashes(program, collector, plans);
  Checker checker(parser, spelled);
  for (;;) {
    Sources together = EmitSources(program, PortedParts(plans), port_namespace,
                                   collector, fork);
    const std::map<Part, std::string> suspects = checker.Errors({together});
    if (suspects.empty()) {
      for (const auto& [part, paths] : together.compiled_for)
        part.plan->compiled.insert(paths.begin(), paths.end());
      AddFlagsFile(&together);
      return std::move(together.files);
    }

    // A helper that one function brings into a shared header can break the
    // others.
    std::vector<Sources> alone;
    alone.reserve(suspects.size());
    for (const auto& suspect : suspects)
      alone.push_back(EmitSources(program, {suspect.first}, port_namespace,
                                  collector, fork));
    const std::map<Part, std::string> guilty = checker.Errors(alone);
    for (const auto& [part, error] : guilty.empty() ? suspects : guilty)
      Refuse(part, error);
    for (OperatorPlan& plan : *plans) RefuseLoneStub(&plan);
  }
}

}  // namespace fluid2phi
