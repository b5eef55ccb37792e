// The options of the command, for LLVM's option table. An option is listed in
// the help of the subcommands that are named with it, and the others reject it.
include "llvm/Option/OptParser.td"

foreach command = ["Scan", "Rewrite", "Port", "Verify", "Merge", "Build", "Doctor"] in
  def kFor#command : OptionVisibility;
// The other subcommands pass over it, so that a script can give all the same.
def kHarmless : OptionFlag;

class Switch<string name, list<OptionVisibility> commands, string help>
    : Flag<["--"], name>, Visibility<commands>, HelpText<help>;
class Letter<string name, string value, list<OptionVisibility> commands, string help>
    : JoinedOrSeparate<["-"], name>, MetaVarName<value>, Visibility<commands>, HelpText<help>;
// Takes both `--name VALUE` and `--name=VALUE`.
multiclass Spellings<string name, Option option> {
  def "" : Separate<["--"], name>, Alias<option>;
  def _joined : Joined<["--"], name # "=">, Alias<option>;
}
multiclass Valued<string name, string value, list<OptionVisibility> commands, string help> {
  def "" : Separate<["--"], name>, MetaVarName<value>, Visibility<commands>, HelpText<help>;
  def _joined : Joined<["--"], name # "=">, Alias<!cast<Option>(NAME)>;
}

defvar parsing = [kForScan, kForRewrite, kForPort];
defvar compiling = [kForScan, kForRewrite, kForPort, kForVerify];
defvar checking = [kForPort, kForVerify];

defm op : Valued<"op", "NAME", [kForScan, kForPort, kForVerify],
    "only this operator and its gradients; may be repeated">;
defm report : Valued<"report", "FILE", !listconcat(compiling, [kForMerge]),
    "writes the results as .json, .sarif, .html or .xml (JUnit)">;
defm rules : Valued<"rules", "FILE", parsing, "more renames and call rewrites, in YAML">;
defm devices : Valued<"devices", "LIST", parsing,
    "what the tree is built for, of cpu,gpu,npu,mlu,xpu (default: all); without gpu, port -o leaves the CUDA kernels out; not with --in-place">;

def compiler_flags : Option<["--"], "", KIND_REMAINING_ARGS>, MetaVarName<"FLAG...">, Visibility<parsing>,
    HelpText<"the flags with which the sources are compiled; comes last">;

def write : Switch<"write", [kForRewrite], "changes the files; `fluid2phi undo` takes that back">;
def check : Switch<"check", [kForRewrite], "changes nothing; exit status 1 if --write would">;

def output : Letter<"o", "DIR", [kForPort],
    "a new or empty folder, or an earlier port; the sources are only read">;
defm long_output : Spellings<"output", output>;
def in_place : Switch<"in-place", [kForPort], "changes the tree; `fluid2phi undo` takes that back">;
defm only : Valued<"only", "HALF", [kForPort], "with --in-place: kernel or infermeta">;
defm target : Valued<"target", "T", [kForScan, kForPort],
    "embedded (default), or paddle: a package for `pip install DIR`">;
defm host : Valued<"host", "WHICH", [kForScan, kForPort],
    "the originals that a package holds: never, refused (default) or all">;
defm model : Valued<"model", "MODEL", [kForScan, kForPort],
    "only the operators of this saved model that Paddle lacks; port also converts it">;
defm name : Valued<"name", "NAME", [kForPort],
    "the port's namespace and library (default: DIR's name + _port)">;
def verify : Switch<"verify", [kForPort], "then checks the port against the originals">;

defm inputs : Valued<"inputs", "PATH", checking,
    "OpTests, cases and constraints in YAML, or recorded cases; a file or a folder">;
defm export_to : Valued<"export", "DIR", checking, "stores cases and results there, as a GoogleTest suite">;
defm shard : Valued<"shard", "I/N", checking,
    "verifies and reports only the I-th of N parts, counted from 1">;
defm replay : Valued<"replay", "FILE", [kForVerify], "runs one saved case, as from DIR/mismatches">;
defm backend : Valued<"backend", "B", [kForVerify, kForBuild],
    "only the kernels for cpu, or for gpu (default of build: cpu)">;
defm gpu : Valued<"gpu", "KIND", checking,
    "where CUDA kernels run: real, emulated, or auto (default), which emulates if it must">;
defm pack : Valued<"pack", "RUNNER", [kForVerify],
    "checks nothing, and writes a folder that does so on a machine with a GPU">;
defm unpack : Valued<"unpack", "RUNNER", [kForVerify], "judges the results that RUNNER/run left there">;
defm original : Valued<"original", "PATH", [kForVerify],
    "the fluid sources, for a port that was written by hand">;

let Flags = [kHarmless] in {
  def help : Flag<["-", "--"], "help">;
  def h : Flag<["-"], "h">, Alias<help>;
  def jobs : Letter<"j", "N", !listconcat(compiling, [kForBuild]), "jobs at once (default: all cores)">;
  defm long_jobs : Spellings<"jobs", jobs>;
  def include_dir : Letter<"I", "DIR", compiling, "as for a compiler">;
  def define : Letter<"D", "NAME[=VALUE]", compiling, "as for a compiler">;
  def database : Letter<"p", "BUILD_DIR", parsing,
      "takes each file's flags from BUILD_DIR/compile_commands.json">;
  defm dialect : Valued<"dialect", "D", parsing, "of the sources: 1.6, 1.7, 1.8, 2.2, 2.4 or hybrid (default: detected)">;
  defm timeout : Valued<"timeout", "S", parsing, "how long parsing one file may take (default: 300)">;
  defm memory : Valued<"memory", "MB", parsing, "how much parsing one file may take (default: 2000)">;
  def no_cache : Switch<"no-cache", parsing, "parses every file again">;
  defm seed : Valued<"seed", "N", checking, "of the generated inputs (default: 1)">;
  defm cases : Valued<"cases", "N", checking, "cases per operator (default: 1000; verified needs 20)">;
  defm link : Valued<"link", "LIB", checking, "a library that the operators call">;
  defm python : Valued<"python", "FILE", !listconcat(compiling, [kForDoctor]),
      "the Python that has Paddle, for packages, saved models and paddle/extension.h; for OpTests, one with NumPy">;
}
