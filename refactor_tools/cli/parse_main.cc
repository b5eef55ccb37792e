// fluid2phi-parse REQUEST RESULT: parses one file for the command, in a process
// of its own, so that a crash or a hang costs that file alone.
#include <sys/prctl.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "base/files.h"
#include "base/serialize.h"
#include "frontend/worker/parse_unit.h"
#include "port/analysis/passes.h"
#include "rewrite/analysis/declared_names.h"
#include "rewrite/analysis/extension_api.h"
#include "rewrite/analysis/find_uses.h"

namespace {

using namespace fluid2phi;

void Analyse(const WantedFacts& wanted, const Rules& rules, Unit* unit) {
  if (wanted.old_api_uses) return FindOldApiUses(unit);
  if (!wanted.names.empty()) return LookUpNames(wanted.names, unit);
  const std::vector<clang::Decl*> declarations = CollectChunks(unit);
  if (wanted.uses) FindUses(declarations, rules, unit);
  if (wanted.bindings) FindBindings(declarations, rules, unit);
  if (!wanted.port_namespace.empty()) {
    CollectRegistrations(declarations, unit);
    CollectReferences(declarations, unit);
    HandleUnsafeUsesInPort(declarations, unit);
    return;
  }
  unit->facts().chunks.clear();
  for (auto& [path, file] : unit->facts().files)
    file = {{}, {}, {}, file.skipped};
}

// Not by setrlimit, which some sandboxes accept and ignore.
void WatchMemory(uint64_t limit) {
  rusage usage{};
  while (getrusage(RUSAGE_SELF, &usage) == 0 &&
         static_cast<uint64_t>(usage.ru_maxrss) * 1024 < limit)
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  std::_Exit(kOutOfMemoryStatus);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    ParseRequest request;
    if (argc != 3 || !Deserialize(ReadFile(argv[1]), &request))
      throw CannotRun("this program is started by fluid2phi");
    std::set_new_handler([] { std::_Exit(kOutOfMemoryStatus); });
    llvm::install_bad_alloc_error_handler(
        [](void*, const char*, bool) { std::_Exit(kOutOfMemoryStatus); });
    std::thread(WatchMemory, request.memory_bytes).detach();
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const WantedFacts& wanted = request.wanted;
    const Rules rules(request.rules, ReadBy::kRewrite);
    const Rules port_rules(request.rules, ReadBy::kPort);
    ParseUnit(request, {[&](clang::Preprocessor& preprocessor, Unit* unit) {
                          unit->port_rules = &port_rules;
                          WatchPreprocessor(preprocessor, unit);
                          if (wanted.uses)
                            WatchMacroUses(preprocessor, rules, unit);
                        },
                        [&](Unit* unit) { Analyse(wanted, rules, unit); },
                        [argv](const UnitFacts& facts) {
                          WriteFile(argv[2], Serialize(facts));
                          // Taking the AST apart would only cost time.
                          std::_Exit(0);
                        }});
  } catch (const std::exception& error) {
    llvm::errs() << error.what() << '\n';
  }
  return 2;
}
