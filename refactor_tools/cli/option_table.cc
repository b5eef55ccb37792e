#include "cli/option_table.h"

namespace fluid2phi {
namespace {

using llvm::opt::DefaultVis;

constexpr unsigned kForScan = VisibilityOf(Command::kScan);
constexpr unsigned kForRewrite = VisibilityOf(Command::kRewrite);
constexpr unsigned kForPort = VisibilityOf(Command::kPort);
constexpr unsigned kForVerify = VisibilityOf(Command::kVerify);
constexpr unsigned kForMerge = VisibilityOf(Command::kMerge);
constexpr unsigned kForBuild = VisibilityOf(Command::kBuild);
constexpr unsigned kForDoctor = VisibilityOf(Command::kDoctor);

#define PREFIX(NAME, VALUE)                           \
  constexpr llvm::StringLiteral NAME##_all[] = VALUE; \
  constexpr llvm::ArrayRef<llvm::StringLiteral> NAME( \
      NAME##_all, std::size(NAME##_all) - 1);
#include "options.inc"
#undef PREFIX

constexpr llvm::opt::OptTable::Info kOptionInfos[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "options.inc"
#undef OPTION
};

struct CommandOptions : llvm::opt::GenericOptTable {
  CommandOptions() : GenericOptTable(kOptionInfos) {}
};

}  // namespace

const llvm::opt::OptTable& Options() {
  static const CommandOptions table;
  return table;
}

}  // namespace fluid2phi
