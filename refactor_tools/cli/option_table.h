// The options of options.td, as LLVM's parser of command lines wants them.
#pragma once

#include "llvm/Option/OptTable.h"
#include "report/report.h"

namespace fluid2phi {

enum OptionId {
  OPT_INVALID,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "options.inc"
#undef OPTION
};

// The flag of an option that any subcommand accepts.
inline constexpr unsigned kHarmless = 1 << 4;

// The bit by which an option says that it is for the command.
constexpr unsigned VisibilityOf(Command command) {
  return 2U << static_cast<unsigned>(command);
}

const llvm::opt::OptTable& Options();

}  // namespace fluid2phi
