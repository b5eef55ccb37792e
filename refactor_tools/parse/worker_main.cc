// fluid2phi-parse REQUEST RESULT: parses one file for the command, in a process
// of its own, so that a crash or a hang costs that file alone.
#include <sys/prctl.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "facts/serialize.h"
#include "parse/parse_unit.h"
#include "text/files.h"

namespace {

// Not by setrlimit, which some sandboxes accept and ignore.
void WatchMemory(uint64_t limit) {
  rusage usage{};
  while (getrusage(RUSAGE_SELF, &usage) == 0 &&
         static_cast<uint64_t>(usage.ru_maxrss) * 1024 < limit)
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  std::fputs("out of memory\n", stderr);
  std::_Exit(2);
}

}  // namespace

int main(int argc, char** argv) {
  using namespace fluid2phi;
  try {
    ParseRequest request;
    if (argc != 3 || !Deserialize(ReadFile(argv[1]), &request))
      throw CannotRun("this program is started by fluid2phi");
    std::thread(WatchMemory, request.memory_bytes).detach();
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    ParseUnit(request, [argv](const UnitFacts& facts) {
      WriteFile(argv[2], Serialize(facts));
      // Taking the AST apart would only cost time.
      std::_Exit(0);
    });
  } catch (const std::exception& error) {
    llvm::errs() << error.what() << '\n';
  }
  return 2;
}
