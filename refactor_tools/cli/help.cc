#include "cli/help.h"

#include "cli/option_table.h"
#include "llvm/Option/Option.h"
#include "llvm/Support/FormatVariadic.h"

namespace fluid2phi {
namespace {

struct Topic {
  const char* usage;
  const char* summary;
  const char* example;
};

// In the order of Command.
constexpr Topic kTopics[] = {
    {"scan PATH... [--target paddle] [--model MODEL]",
     "Says how far the tree is, and what stands in the way. The sources are "
     "only read.",
     "scan my_ops/ --report scan.html"},
    {"rewrite PATH... [--write | --check]",
     "Turns fluid calls into phi calls. Prints a diff, unless told --write.",
     "rewrite my_ops/ --write"},
    {"port PATH... (-o DIR | --in-place) [--target embedded|paddle] [--verify]",
     "Ports the operators in the given files and folders: into DIR, or within "
     "the tree.",
     "port my_ops/ -o my_ops_phi --verify"},
    {"verify DIR",
     "Builds DIR as it is now, and its originals, and compares the two. It "
     "runs that code.",
     "verify my_ops_phi --op soft_clip --seed 2"},
    {"undo [PATH...]",
     "Takes back the last rewrite --write or port --in-place.", "undo my_ops/"},
    {"merge REPORT.json... --report FILE",
     "Joins the reports of all shards of a run.",
     "merge part1.json part2.json --report all.html"},
    {"build DIR [--backend cpu|gpu]",
     "Builds a port and its originals, and lists the libraries as JSON. "
     "Python's load() runs it.",
     "build my_ops_phi"},
    {"doctor",
     "Says what this machine lacks for porting and verifying, and how to get "
     "it.",
     "doctor"}};

constexpr char kExitStatus[] =
    R"(Exit status: 0 all done; 1 something was refused, mismatched, did not parse or
stayed unverified; 2 could not run.
)";

std::string Synopsis(const Topic& topic) {
  return StrCat("  fluid2phi ", topic.usage, "\n      ", topic.summary, "\n");
}

std::string OptionsOf(Command command) {
  std::string lines;
  for (unsigned id = 1; id <= Options().getNumOptions(); ++id) {
    const llvm::opt::Option option = Options().getOption(id);
    if (!option.hasVisibilityFlag(VisibilityOf(command))) continue;
    const char* value = Options().getOptionMetaVar(id);
    lines += llvm::formatv(
        "  {0,-17} {1}\n",
        option.getPrefixedName() + " " + (value != nullptr ? value : ""),
        Options().getOptionHelpText(id));
  }
  return lines;
}

}  // namespace

std::string Help(std::optional<Command> command) {
  if (command) {
    const Topic& topic = kTopics[static_cast<size_t>(*command)];
    const std::string options = OptionsOf(*command);
    return StrCat("Usage:\n", Synopsis(topic),
                  options.empty() ? "" : "\nOptions:\n", options, "\n",
                  kExitStatus, "\nExample:\n  fluid2phi ", topic.example, "\n");
  }
  std::string overview =
      "fluid2phi ports PaddlePaddle fluid operators to phi kernels, and checks "
      "the ports.\n\n";
  for (const Topic& topic : kTopics) overview += Synopsis(topic);
  return StrCat(
      overview,
      "\n`fluid2phi COMMAND --help` lists a command's options, and "
      "`fluid2phi --version` gives the version.\n\n",
      kExitStatus,
      "\nExample:\n  fluid2phi port my_ops/ -o my_ops_phi --verify\n");
}

}  // namespace fluid2phi
