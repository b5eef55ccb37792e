#include "cli/command_line.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/quoting.h"
#include "cli/option_table.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

namespace fluid2phi {
namespace {

using llvm::opt::ArgList;

constexpr char kSeeHelp[] = "; try `fluid2phi --help`";

void Require(bool condition, const std::string& complaint) {
  if (!condition) throw CannotRun(complaint);
}

void RequireKnown(const llvm::opt::Arg& argument, const ArgList& given,
                  Command command) {
  const llvm::opt::Option& option = argument.getOption();
  Require(
      !option.matches(OPT_UNKNOWN),
      StrCat("unknown option '", argument.getAsString(given), "'", kSeeHelp));
  Require(option.matches(OPT_INPUT) || option.hasFlag(kHarmless) ||
              option.hasVisibilityFlag(VisibilityOf(command)),
          StrCat(option.getPrefixedName().str(), " does not belong to ",
                 NameOf(command)));
  for (const OptionId folder : {OPT_export_to, OPT_pack, OPT_unpack})
    Require(!option.matches(folder) || !argument.containsValue(""),
            option.getPrefixedName().str() + " needs a folder");
}

uint64_t Number(const std::string& what, const std::string& text,
                uint64_t least, uint64_t most) {
  uint64_t value = 0;
  Require(absl::SimpleAtoi(text, &value) && value >= least && value <= most,
          StrCat(what, " takes a whole number from ", least, " to ", most,
                 ", not '", text, "'"));
  return value;
}

// Leaves `value` as it is if the option is not given.
template <typename Value>
void ReadNumber(const ArgList& given, OptionId id, uint64_t least,
                uint64_t most, Value* value) {
  if (const llvm::opt::Arg* argument = given.getLastArg(id))
    *value =
        static_cast<Value>(Number(argument->getOption().getPrefixedName().str(),
                                  argument->getValue(), least, most));
}

// Which of two words the option has. Nothing if it is not given.
std::optional<bool> IsSecond(const ArgList& given, OptionId id,
                             const char* first, const char* second) {
  const llvm::opt::Arg* argument = given.getLastArg(id);
  if (argument == nullptr) return std::nullopt;
  Require(argument->containsValue(first) || argument->containsValue(second),
          StrCat(argument->getOption().getPrefixedName().str(), " is ", first,
                 " or ", second, ", not '", argument->getValue(), "'"));
  return argument->containsValue(second);
}

// The value that the option names, of an enum with FLUID2PHI_NAMES.
template <typename Enum>
Enum Chosen(const ArgList& given, OptionId id, Enum otherwise) {
  const llvm::opt::Arg* argument = given.getLastArg(id);
  if (argument == nullptr) return otherwise;
  if (const std::optional<Enum> value = EnumNamed<Enum>(argument->getValue()))
    return *value;
  const llvm::ArrayRef<const char*> names = NamesOf(otherwise);
  throw CannotRun(StrCat(argument->getOption().getPrefixedName().str(), " is ",
                         StrJoin(names.drop_back(), ", "), " or ", names.back(),
                         ", not '", argument->getValue(), "'"));
}

void ReadTreeOptions(const ArgList& given, CommandLine* line) {
  line->operators = given.getAllArgValues(OPT_op);
  line->reports = given.getAllArgValues(OPT_report);
  for (const std::string& file : line->reports)
    Require(llvm::is_contained({".json", ".sarif", ".html", ".xml"},
                               llvm::sys::path::extension(file)),
            "the name after --report must end in .json, .sarif, .html or .xml");
  TreeOptions& tree = line->tree;
  tree.paths = given.getAllArgValues(OPT_INPUT);
  tree.compile = {given.getAllArgValues(OPT_include_dir),
                  given.getAllArgValues(OPT_define),
                  given.getAllArgValues(OPT_link)};
  if (given.hasArg(OPT_dialect))
    tree.compile.dialect =
        ParseDialect(given.getLastArgValue(OPT_dialect).str());
  if (given.hasArg(OPT_devices))
    tree.devices = ParseDevices(
        absl::StrSplit(given.getLastArgValue(OPT_devices).str(), ','));
  tree.build_dir = given.getLastArgValue(OPT_database);
  tree.compiler_flags = given.getAllArgValues(OPT_compiler_flags);
  tree.rule_files = given.getAllArgValues(OPT_rules);

  ParseLimits& limits = line->limits;
  limits.jobs = llvm::hardware_concurrency().compute_thread_count();
  ReadNumber(given, OPT_jobs, 1, 1024, &limits.jobs);
  ReadNumber(given, OPT_timeout, 1, 86400, &limits.seconds);
  ReadNumber(given, OPT_memory, 100, 1000000, &limits.megabytes);
  limits.use_cache = !given.hasArg(OPT_no_cache);
  if (given.hasArg(OPT_write)) line->rewrite_mode = RewriteMode::kWrite;
  if (given.hasArg(OPT_check)) line->rewrite_mode = RewriteMode::kCheck;
}

void ReadPortOptions(const ArgList& given, CommandLine* line) {
  line->output = given.getLastArgValue(OPT_output);
  line->name = given.getLastArgValue(OPT_name);
  line->model = given.getLastArgValue(OPT_model);
  line->for_paddle = IsSecond(given, OPT_target, "embedded", "paddle")
                         .value_or(given.hasArg(OPT_model));
  line->host = Chosen(given, OPT_host, HostMode::kRefused);
  Require(line->for_paddle || !given.hasArg(OPT_host, OPT_model),
          "--host and --model belong to --target paddle");
  Require(!given.hasArg(OPT_model) || !line->model.empty(),
          "--model needs the model's file or folder");
  Require(line->model.empty() || line->operators.empty(),
          "--model and --op exclude each other");
  line->in_place = given.hasArg(OPT_in_place);
  if (const auto is_infer_meta =
          IsSecond(given, OPT_only, "kernel", "infermeta"))
    line->halves = *is_infer_meta ? Halves::kInferMeta : Halves::kKernel;
  line->verifies_port = given.hasArg(OPT_verify);
}

void ReadVerifyOptions(const ArgList& given, CommandLine* line) {
  VerifyOptions& verify = line->verify;
  // A port has already left the other operators out.
  if (line->command == Command::kVerify) verify.operators = line->operators;
  if (given.hasArg(OPT_shard)) {
    const auto [index, count] = given.getLastArgValue(OPT_shard).split('/');
    verify.shard.count = Number("the N of --shard I/N", count.str(), 1, 10000);
    verify.shard.index =
        Number("the I of --shard I/N", index.str(), 1, verify.shard.count);
  }
  if (const auto is_gpu = IsSecond(given, OPT_backend, "cpu", "gpu"))
    verify.backend = *is_gpu ? Backend::kGpu : Backend::kCpu;
  verify.gpu = Chosen(given, OPT_gpu, GpuChoice::kAuto);
  verify.jobs = line->limits.jobs;
  verify.pack = given.getLastArgValue(OPT_pack);
  verify.unpack = given.getLastArgValue(OPT_unpack);
  verify.python = given.getLastArgValue(OPT_python);

  CheckOptions& check = verify.check;
  ReadNumber(given, OPT_seed, 0, INT64_MAX, &check.seed);
  ReadNumber(given, OPT_cases, 1, 1000000, &check.cases);
  check.replay = given.getLastArgValue(OPT_replay);
  check.export_folder = given.getLastArgValue(OPT_export_to);
  check.inputs = given.getAllArgValues(OPT_inputs);
  check.originals = given.getAllArgValues(OPT_original);
  const auto is_given = [&given](OptionId id) { return given.hasArg(id); };
  Require(llvm::count_if(
              std::array{OPT_pack, OPT_unpack, OPT_replay, OPT_export_to},
              is_given) <= 1,
          "--pack, --unpack, --replay and --export exclude each other");
  Require(verify.gpu != GpuChoice::kEmulated ||
              llvm::none_of(std::array{OPT_pack, OPT_unpack, OPT_export_to},
                            is_given),
          "--gpu emulated takes no --pack, --unpack or --export, which are for "
          "a real GPU");
  Require(verify.shard.count == 1 || check.replay.empty(),
          "--shard and --replay exclude each other");
}

void CheckPaths(const CommandLine& line) {
  const size_t count = line.tree.paths.size();
  const std::string command = NameOf(*line.command);
  switch (*line.command) {
    case Command::kScan:
    case Command::kRewrite:
      return Require(count > 0 || !line.model.empty(),
                     command + " needs the sources: files or folders");
    case Command::kPort:
      return Require(count > 0,
                     "port needs the operator sources: files or folders");
    case Command::kVerify:
    case Command::kBuild:
      return Require(
          count == 1,
          command + " takes one folder, which `fluid2phi port -o` wrote");
    case Command::kMerge:
      return Require(
          count > 0 && !line.reports.empty(),
          "merge takes the JSON report of each shard, and a --report to write");
    case Command::kDoctor:
      return Require(count == 0, "doctor takes no path");
    case Command::kUndo:
      return;
  }
}

void CheckPort(const CommandLine& line) {
  const VerifyOptions& verify = line.verify;
  Require(!line.in_place || !line.for_paddle,
          "--target paddle belongs to port -o");
  Require(!line.in_place || line.tree.devices.empty(),
          "--devices belongs to rewrite, scan and port -o");
  Require(!line.in_place || line.output.empty(),
          "-o and --in-place exclude each other");
  Require(line.in_place || !line.output.empty(),
          "port needs a folder to write to: -o DIR, or --in-place");
  Require(line.in_place || line.halves == Halves::kBoth,
          "--only belongs to port --in-place");
  Require(line.verifies_port || verify.check.inputs.empty(),
          "--inputs belongs to verify, and to port --verify");
  Require((line.verifies_port && !line.in_place) ||
              (verify.shard.count == 1 && verify.check.export_folder.empty()),
          "--shard and --export belong to verify, and to port -o --verify");
  Require(line.name.empty() ||
              (SnakeCase(line.name) == line.name && !IsReservedName(line.name)),
          "--name '" + line.name +
              "' cannot be a namespace: use a snake_case name that C++ and phi "
              "do not take");
}

}  // namespace

CommandLine ReadCommandLine(ArrayRef<const char*> words) {
  Require(!words.empty(), StrCat("no command was given", kSeeHelp));
  const std::string first = words.front();
  if (first == "--version") return {};
  if (first == "--help" || first == "-h" || first == "help")
    return {words.size() > 1 ? EnumNamed<Command>(words[1]) : std::nullopt,
            /*wants_help=*/true};
  CommandLine line{EnumNamed<Command>(first)};
  Require(line.command.has_value(),
          StrCat("unknown command '", first, "'", kSeeHelp));

  unsigned incomplete = 0;
  unsigned missing_values = 0;
  const llvm::opt::InputArgList given =
      Options().ParseArgs(words.drop_front(), incomplete, missing_values);
  if (missing_values > 0)
    throw CannotRun(StrCat(given.getArgString(incomplete), " needs a value"));
  line.wants_help = given.hasArg(OPT_help);
  if (line.wants_help) return line;
  for (const llvm::opt::Arg* each : given)
    RequireKnown(*each, given, *line.command);
  Require(!given.hasArg(OPT_write) || !given.hasArg(OPT_check),
          "--write and --check exclude each other");
  ReadTreeOptions(given, &line);
  ReadPortOptions(given, &line);
  ReadVerifyOptions(given, &line);
  CheckPaths(line);
  if (line.command == Command::kPort) CheckPort(line);
  return line;
}

}  // namespace fluid2phi
