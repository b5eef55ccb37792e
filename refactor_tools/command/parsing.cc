#include "command/parsing.h"

#include "command/processes.h"
#include "llvm/ADT/STLExtras.h"
#include "parse/parse_unit.h"
#include "runtime_paths.h"
#include "text/files.h"

namespace fluid2phi {
namespace {

namespace fs = std::filesystem;

constexpr unsigned kSecondsPerFile = 300;
// Past this many files that mention a helper, the rest only use it.
constexpr size_t kDefinersTried = 4;

std::vector<std::string> LanguageFlags(Backend backend) {
  std::vector<std::string> flags = {
      "-std=gnu++17", "-w", "-resource-dir", kClangResourceDir, "-isystem",
      kEigenIncludeDir,
      // Old operators were built with GCC, which lets this pass.
      "-Wno-c++11-narrowing", "-DGLOG_CUSTOM_PREFIX_SUPPORT",
      // Paddle's own BLAS helper declares nothing without it.
      "-DPADDLE_USE_OPENBLAS"};
  if (backend == Backend::kCpu) {
    flags.emplace_back("-xc++");
  } else {
    llvm::append_values(flags, "-xcuda", "--cuda-host-only", "-nocudainc",
                        "-nocudalib", "--cuda-path=/nonexistent",
                        // Clang's own headers, without its CUDA wrappers for
                        // the standard library.
                        "-nobuiltininc", "-idirafter",
                        std::string(kClangResourceDir) + "/include", "-Xclang",
                        "-fcuda-allow-variadic-functions", "-DPADDLE_WITH_CUDA",
                        "-isystem", kCudaStubDir, "-include", "cuda_runtime.h");
  }
  return flags;
}

}  // namespace

int RunParseWorker(const std::vector<std::string>& arguments) {
  const ParseRequest request{
      arguments.at(1),
      arguments.at(2) == "cpu" ? Backend::kCpu : Backend::kGpu,
      arguments.at(3),
      {arguments.begin() + 4, arguments.end()}};
  WriteFile(arguments[0], Serialize(ParseUnit(request)));
  return 0;
}

Parser::Parser(const CompileSettings& settings, std::string port_namespace,
               unsigned jobs)
    : settings_(settings),
      port_namespace_(std::move(port_namespace)),
      jobs_(jobs) {}

std::vector<UnitFacts> Parser::ParseAll(
    const std::string& step, const std::vector<Source>& sources,
    const std::vector<std::string>& include_path,
    const std::string& port_namespace) {
  const ScratchFolder scratch;
  std::vector<UnitFacts> units(sources.size());
  RunInParallel(step, sources.size(), jobs_, [&](size_t index) {
    const Source& source = sources[index];
    const fs::path result = scratch.path() / std::to_string(index);
    std::vector<std::string> command = {
        OwnExecutable(), kParseWorkerCommand,         result,
        source.path,     BackendName(source.backend), port_namespace};
    llvm::append_range(command, LanguageFlags(source.backend));
    if (!source.root.empty()) command.push_back("-I" + source.root);
    for (const std::string& folder : include_path)
      command.push_back("-I" + folder);
    for (const std::string& define : settings_.defines)
      command.push_back("-D" + define);
    if (RunProcess(command, result.string() + ".log", kSecondsPerFile) != 0 ||
        !Deserialize(ReadFile(result), &units[index])) {
      units[index] = {source.path,
                      source.backend,
                      {{source.path, 1, 1,
                        "the parser crashed, or took more than " +
                            std::to_string(kSecondsPerFile) + " seconds"}}};
    }
    return fs::path(source.path).filename().string();
  });
  return units;
}

Program Parser::ParseOriginals(const SourceTree& tree) {
  const ScratchFolder links;
  std::vector<std::string> include_path = {kLegacyIncludeDir, kPhiIncludeDir};
  llvm::append_range(include_path, settings_.IncludePath(links.path()));
  include_path.emplace_back(kLegacyHelperDir);
  Program program;
  for (UnitFacts& unit :
       ParseAll("parse", tree.OperatorSources(), include_path, port_namespace_))
    program.Add(std::move(unit), true);
  AddDefiners(tree, include_path, &program);
  return program;
}

// Each round parses the likeliest untried file for every helper that lacks a
// definition.
void Parser::AddDefiners(const SourceTree& tree,
                         const std::vector<std::string>& include_path,
                         Program* program) {
  std::map<std::pair<std::string, Backend>, std::vector<Source>> candidates;
  std::set<Source> parsed;
  for (const UnitFacts& unit : program->units())
    parsed.insert({unit.source, unit.backend});
  for (;;) {
    std::set<Source> round;
    for (const UnitFacts& unit : program->units()) {
      for (const auto& [entity, declaration] : unit.undefined) {
        if (declaration.file.empty() ||
            !program->DefinersOf(entity, unit).empty())
          continue;
        const auto [known, is_new] =
            candidates.try_emplace({entity, unit.backend});
        if (is_new)
          known->second =
              tree.PossibleDefiners(entity, declaration.file, unit.backend);
        const auto tried =
            llvm::ArrayRef(known->second).take_front(kDefinersTried);
        const auto* next = llvm::find_if(tried, [&parsed](const Source& each) {
          return parsed.count(each) == 0;
        });
        if (next != tried.end()) round.insert(*next);
      }
    }
    if (round.empty()) return;
    parsed.insert(round.begin(), round.end());
    for (UnitFacts& unit :
         ParseAll("parse helpers", {round.begin(), round.end()}, include_path,
                  port_namespace_)) {
      program->Add(std::move(unit), false);
    }
  }
}

std::vector<UnitFacts> Parser::CheckPort(const std::vector<Source>& sources) {
  return ParseAll("check", sources, {kPhiIncludeDir}, "");
}

}  // namespace fluid2phi
