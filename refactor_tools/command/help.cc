#include "command/help.h"

#include <vector>

#include "absl/strings/str_cat.h"

namespace fluid2phi {
namespace {

struct Topic {
  const char* name;
  const char* usage;
  const char* summary;
  std::string options;
  const char* example;
};

constexpr char kParsing[] =
    R"(  -I DIR, -D NAME[=VALUE]   as for a compiler
  -p BUILD_DIR      takes -I and -D from BUILD_DIR/compile_commands.json
  --dialect D       of the sources: 1.8, 2.2 or hybrid (default: detected)
  --timeout S, --memory MB   what parsing one file may take (default: 300, 2000)
  --no-cache        parses every file again
)";
constexpr char kRewriting[] =
    R"(  --rules FILE      more renames and call rewrites, in YAML
  --devices LIST    what the tree is built for, of cpu,gpu,npu,mlu,xpu (default: all)
)";
constexpr char kOperators[] =
    "  --op NAME         only this operator and its gradients; may be "
    "repeated\n";
constexpr char kChecking[] =
    R"(  --seed N          of the generated inputs (default: 1)
  --cases N         cases per operator (default: 1000; verified needs 20)
  --inputs PATH     cases and constraints in YAML, or recorded cases; a file or a folder
  --export DIR      stores cases and results there, as a GoogleTest suite
  --shard I/N       verifies and reports only the I-th of N parts, counted from 1
  --python FILE     the Python that has Paddle, for a port with --target paddle
  --link LIB        a library that the operators call
)";
constexpr char kRunning[] =
    R"(  --report FILE     writes the results as .json, .sarif, .html or .xml (JUnit)
  -j N              jobs at once (default: all cores)
)";
constexpr char kExitStatus[] =
    R"(Exit status: 0 all done; 1 something was refused, mismatched, did not parse or
stayed unverified; 2 could not run.
)";

std::vector<Topic> Topics() {
  using absl::StrCat;
  return {
      {"scan", "scan PATH...",
       "Says how far the tree is, and what stands in the way. The sources are "
       "only read.",
       StrCat(kOperators, kRewriting, kParsing, kRunning),
       "scan my_ops/ --report scan.html"},
      {"rewrite", "rewrite PATH... [--write | --check]",
       "Turns fluid calls into phi calls. Prints a diff, unless told --write.",
       StrCat(
           R"(  --write           changes the files; `fluid2phi undo` takes that back
  --check           changes nothing; exit status 1 if --write would
)",
           kRewriting, kParsing, kRunning),
       "rewrite my_ops/ --write"},
      {"port",
       "port PATH... (-o DIR | --in-place) [--target embedded|paddle] "
       "[--verify]",
       "Ports the operators in the given files and folders: into DIR, or "
       "within "
       "the tree.",
       StrCat(
           R"(  -o DIR            a new or empty folder, or an earlier port; the sources are only read
  --in-place        changes the tree; `fluid2phi undo` takes that back
  --only HALF       with --in-place: kernel or infermeta
  --target T        embedded (default), or paddle: a package for `pip install DIR`
  --name NAME       the port's namespace and library (default: DIR's name + _port)
  --devices cpu     with -o: leaves the CUDA kernels out
  --verify          then checks the port against the originals
)",
           kOperators, kChecking, kParsing, kRunning),
       "port my_ops/ -o my_ops_phi --verify"},
      {"verify", "verify DIR",
       "Builds DIR as it is now, and its originals, and compares the two. It "
       "runs that code.",
       StrCat(kOperators, kChecking,
              R"(  --replay FILE     runs one saved case, as from DIR/mismatches
  --backend B       only the kernels for cpu, or for gpu
  --pack RUNNER     checks nothing, and writes a folder that does so on a machine with a GPU
  --unpack RUNNER   judges the results that RUNNER/run left there
  --original PATH   the fluid sources, for a port that was written by hand
  -I DIR, -D NAME[=VALUE]   as for a compiler
)",
              kRunning),
       "verify my_ops_phi --op soft_clip --seed 2"},
      {"undo", "undo [PATH]",
       "Takes back the last rewrite --write or port --in-place.", "",
       "undo my_ops/"},
      {"merge", "merge REPORT.json... --report FILE",
       "Joins the reports of all shards of a run.",
       "  --report FILE     .json, .sarif, .html or .xml (JUnit)\n",
       "merge part1.json part2.json --report all.html"},
      {"build", "build DIR [--backend cpu|gpu]",
       "Builds a port and its originals, and lists the libraries as JSON. "
       "Python's load() runs it.",
       R"(  --backend B       cpu (default) or gpu
  -j N              jobs at once (default: all cores)
)",
       "build my_ops_phi"},
      {"doctor", "doctor",
       "Says what this machine lacks for porting and verifying, and how to get "
       "it.",
       "  --python FILE     the Python in which to look for Paddle\n",
       "doctor"}};
}

}  // namespace

std::string Help(const std::string& command) {
  std::string overview =
      "fluid2phi ports PaddlePaddle fluid operators to phi kernels, and checks "
      "the ports.\n\n";
  for (const Topic& topic : Topics()) {
    const std::string head = absl::StrCat("  fluid2phi ", topic.usage,
                                          "\n      ", topic.summary, "\n");
    if (command == topic.name)
      return absl::StrCat("Usage:\n", head,
                          topic.options.empty() ? "" : "\nOptions:\n",
                          topic.options, "\n", kExitStatus,
                          "\nExample:\n  fluid2phi ", topic.example, "\n");
    overview += head;
  }
  return absl::StrCat(
      overview,
      "\n`fluid2phi COMMAND --help` lists a command's options, and "
      "`fluid2phi --version` gives the version.\n\n",
      kExitStatus,
      "\nExample:\n  fluid2phi port my_ops/ -o my_ops_phi --verify\n");
}

}  // namespace fluid2phi
