#include "command/options.h"

#include <getopt.h>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "command/dialect.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"
#include "text/files.h"
#include "text/quoting.h"

namespace fluid2phi {
namespace {

using Command = Options::Command;

enum Flag {
  kOp = 256,
  kReport,
  kVerify,
  kSeed,
  kCases,
  kReplay,
  kInputs,
  kOriginal,
  kExport,
  kPack,
  kUnpack,
  kName,
  kLink,
  kTarget,
  kBackend,
  kInPlace,
  kOnly,
  kWrite,
  kCheck,
  kRules,
  kDevices,
  kDialect,
  kTimeout,
  kMemory,
  kShard,
  kPython,
  kNoCache
};

constexpr std::pair<const char*, Command> kCommands[] = {
    {"scan", Command::kScan},   {"rewrite", Command::kRewrite},
    {"port", Command::kPort},   {"verify", Command::kVerify},
    {"undo", Command::kUndo},   {"build", Command::kBuild},
    {"merge", Command::kMerge}, {"doctor", Command::kDoctor}};

constexpr option kFlags[] = {
    {"output", required_argument, nullptr, 'o'},
    {"jobs", required_argument, nullptr, 'j'},
    {"help", no_argument, nullptr, 'h'},
    {"op", required_argument, nullptr, kOp},
    {"report", required_argument, nullptr, kReport},
    {"verify", no_argument, nullptr, kVerify},
    {"seed", required_argument, nullptr, kSeed},
    {"cases", required_argument, nullptr, kCases},
    {"replay", required_argument, nullptr, kReplay},
    {"inputs", required_argument, nullptr, kInputs},
    {"original", required_argument, nullptr, kOriginal},
    {"export", required_argument, nullptr, kExport},
    {"pack", required_argument, nullptr, kPack},
    {"unpack", required_argument, nullptr, kUnpack},
    {"name", required_argument, nullptr, kName},
    {"link", required_argument, nullptr, kLink},
    {"target", required_argument, nullptr, kTarget},
    {"backend", required_argument, nullptr, kBackend},
    {"in-place", no_argument, nullptr, kInPlace},
    {"only", required_argument, nullptr, kOnly},
    {"write", no_argument, nullptr, kWrite},
    {"check", no_argument, nullptr, kCheck},
    {"rules", required_argument, nullptr, kRules},
    {"devices", required_argument, nullptr, kDevices},
    {"dialect", required_argument, nullptr, kDialect},
    {"timeout", required_argument, nullptr, kTimeout},
    {"memory", required_argument, nullptr, kMemory},
    {"shard", required_argument, nullptr, kShard},
    {"python", required_argument, nullptr, kPython},
    {"no-cache", no_argument, nullptr, kNoCache},
    {}};

uint64_t Number(const char* flag, const std::string& text, uint64_t least,
                uint64_t most) {
  uint64_t value = 0;
  if (!absl::SimpleAtoi(text, &value) || value < least || value > most) {
    throw CannotRun(absl::StrCat(flag, " takes a whole number from ", least,
                                 " to ", most, ", not '", text, "'"));
  }
  return value;
}

void ApplyFlag(int flag, const std::string& value, Options* options) {
  switch (flag) {
    case 'h':
      options->command = Command::kHelp;
      break;
    case 'o':
      options->output = value;
      break;
    case 'j':
      options->jobs = Number("-j", value, 1, 1024);
      break;
    case 'I':
      options->include_dirs.push_back(value);
      break;
    case 'D':
      options->defines.push_back(value);
      break;
    case 'p':
      options->build_dir = value;
      break;
    case kOp:
      options->operators.push_back(value);
      break;
    case kReport:
      if (!llvm::is_contained({".json", ".sarif", ".html", ".xml"},
                              llvm::sys::path::extension(value)))
        throw CannotRun(
            "the name after --report must end in .json, .sarif, .html or .xml");
      options->reports.push_back(value);
      break;
    case kVerify:
      options->verify = true;
      break;
    case kSeed:
      options->seed = Number("--seed", value, 0, INT64_MAX);
      break;
    case kCases:
      options->cases = static_cast<int>(Number("--cases", value, 1, 1000000));
      break;
    case kReplay:
      options->replay = value;
      break;
    case kInputs:
      options->inputs.push_back(value);
      break;
    case kOriginal:
      options->originals.push_back(value);
      break;
    case kExport:
      if (value.empty()) throw CannotRun("--export needs a folder");
      options->export_folder = value;
      break;
    case kPack:
    case kUnpack:
      if (value.empty()) throw CannotRun("--pack and --unpack need a folder");
      (flag == kPack ? options->pack : options->unpack) = value;
      break;
    case kName:
      options->name = value;
      break;
    case kLink:
      options->libraries.push_back(value);
      break;
    case kBackend:
      if (options->command != Command::kBuild &&
          options->command != Command::kVerify)
        throw CannotRun("--backend belongs to build and verify");
      if (value != "cpu" && value != "gpu")
        throw CannotRun("--backend is cpu or gpu, not '" + value + "'");
      options->backend = value;
      break;
    case kTarget:
      if (value != "embedded" && value != "paddle")
        throw CannotRun("--target is embedded or paddle, not '" + value + "'");
      options->for_paddle = value == "paddle";
      break;
    case kPython:
      options->python = value;
      break;
    case kInPlace:
      options->in_place = true;
      break;
    case kOnly:
      if (value != "kernel" && value != "infermeta")
        throw CannotRun("--only is kernel or infermeta, not '" + value + "'");
      options->halves = value == "kernel" ? Options::Halves::kKernel
                                          : Options::Halves::kInferMeta;
      break;
    case kWrite:
      options->write = true;
      break;
    case kCheck:
      options->check = true;
      break;
    case kRules:
      options->rule_files.push_back(value);
      break;
    case kDevices:
      options->devices = absl::StrSplit(value, ',');
      CheckDevices(options->devices);
      break;
    case kDialect:
      CheckDialect(value);
      options->dialect = value;
      break;
    case kTimeout:
      options->seconds = Number("--timeout", value, 1, 86400);
      break;
    case kMemory:
      options->megabytes = Number("--memory", value, 100, 1000000);
      break;
    case kShard: {
      const auto [index, count] = llvm::StringRef(value).split('/');
      options->shards = Number("the N of --shard I/N", count.str(), 1, 10000);
      options->shard =
          Number("the I of --shard I/N", index.str(), 1, options->shards);
      break;
    }
    default:
      options->use_cache = false;
  }
}

void ValidateTreeCommand(const Options& options) {
  const std::string command = NameOf(options.command);
  if (!options.output.empty() || !options.name.empty() || options.verify ||
      !options.replay.empty())
    throw CannotRun("-o, --name, --verify and --replay do not belong to " +
                    command);
  if (options.command != Command::kScan && !options.operators.empty())
    throw CannotRun("--op does not belong to " + command);
  if (options.command == Command::kUndo && !options.reports.empty())
    throw CannotRun("undo writes no report");
  if (options.command != Command::kUndo && options.paths.empty())
    throw CannotRun(command + " needs the sources: files or folders");
  if (options.write && options.check)
    throw CannotRun("--write and --check exclude each other");
}

void ValidateVerification(const Options& options) {
  const bool is_verify = options.command == Command::kVerify;
  if (!options.originals.empty() && !is_verify)
    throw CannotRun("--original belongs to verify");
  const int ways =
      llvm::count_if(std::array{&options.pack, &options.unpack, &options.replay,
                                &options.export_folder},
                     [](const std::string* value) { return !value->empty(); });
  if ((!options.pack.empty() || !options.unpack.empty()) &&
      (!is_verify || ways > 1))
    throw CannotRun(
        "--pack or --unpack belongs to verify, without the other, --replay or "
        "--export");
  if (!options.inputs.empty() && !is_verify && !options.verify)
    throw CannotRun("--inputs belongs to verify, and to port --verify");
  if (options.shards > 1 && ((!is_verify && !options.verify) ||
                             options.in_place || !options.replay.empty()))
    throw CannotRun(
        "--shard belongs to verify without --replay, and to port -o --verify");
  if (!options.export_folder.empty() &&
      ((!is_verify && !options.verify) || options.in_place ||
       !options.replay.empty()))
    throw CannotRun(
        "--export belongs to verify without --replay, and to port -o --verify");
}

void Validate(const Options& options) {
  ValidateVerification(options);
  if (options.for_paddle &&
      (options.command != Command::kPort || options.in_place))
    throw CannotRun("--target paddle belongs to port -o");
  if (options.command == Command::kDoctor) {
    if (!options.paths.empty() || !options.reports.empty() ||
        !options.output.empty())
      throw CannotRun("doctor takes no path, -o or --report");
    return;
  }
  if ((options.write || options.check) && options.command != Command::kRewrite)
    throw CannotRun("--write and --check belong to rewrite");
  if (options.command != Command::kRewrite &&
      options.command != Command::kScan) {
    if (!options.rule_files.empty())
      throw CannotRun("--rules belongs to rewrite and scan");
    if (!options.devices.empty() && options.output.empty())
      throw CannotRun("--devices belongs to rewrite, scan and port -o");
  }
  if (options.in_place && options.command != Command::kPort)
    throw CannotRun("--in-place belongs to port");
  if (options.halves != Options::Halves::kBoth && !options.in_place)
    throw CannotRun("--only belongs to port --in-place");
  if (llvm::is_contained({Command::kScan, Command::kRewrite, Command::kUndo},
                         options.command))
    return ValidateTreeCommand(options);
  if (options.command == Command::kMerge) {
    if (options.paths.empty() || options.reports.empty() ||
        !options.output.empty() || !options.operators.empty())
      throw CannotRun(
          "merge takes the JSON report of each shard and a --report to write, "
          "and no -o or --op");
    return;
  }
  if (options.command == Command::kBuild) {
    if (options.paths.size() != 1 || !options.output.empty() ||
        !options.operators.empty() || !options.reports.empty())
      throw CannotRun(
          "build takes one folder, which `fluid2phi port -o` wrote, and no -o, "
          "--op or --report");
    return;
  }
  if (options.command == Command::kVerify) {
    if (options.paths.size() != 1)
      throw CannotRun(
          "verify takes one folder, which `fluid2phi port -o` wrote");
    if (!options.output.empty() || !options.name.empty())
      throw CannotRun("-o and --name belong to port, not to verify");
    return;
  }
  if (options.paths.empty())
    throw CannotRun("port needs the operator sources: files or folders");
  if (options.output.empty() != options.in_place)
    throw CannotRun(
        options.in_place
            ? "-o and --in-place exclude each other"
            : "port needs a folder to write to: -o DIR, or --in-place");
  if (!options.replay.empty())
    throw CannotRun("--replay belongs to verify, not to port");
  if (!options.name.empty() && (SnakeCase(options.name) != options.name ||
                                IsReservedName(options.name))) {
    throw CannotRun("--name '" + options.name +
                    "' cannot be a namespace: use a snake_case name that C++ "
                    "and phi do not take");
  }
}

}  // namespace

void CheckDevices(const std::vector<std::string>& devices) {
  for (const llvm::StringRef device : devices) {
    if (!llvm::is_contained({"cpu", "gpu", "npu", "mlu", "xpu"}, device))
      throw CannotRun("a device is cpu, gpu, npu, mlu or xpu, not '" +
                      device.str() + "'");
  }
}

const char* NameOf(Command command) {
  return llvm::find_if(
             kCommands,
             [command](const auto& each) { return each.second == command; })
      ->first;
}

Options ParseOptions(int argc, char** argv) {
  Options options;
  if (argc < 2) throw CannotRun("no command was given; try `fluid2phi --help`");
  const std::string command = argv[1];
  if (command == "--help" || command == "-h" || command == "help")
    return {Command::kHelp, argc > 2 ? argv[2] : ""};
  if (command == "--version") return {Command::kVersion};
  const auto* known = llvm::find_if(kCommands, [&command](const auto& each) {
    return each.first == command;
  });
  if (known == std::end(kCommands))
    throw CannotRun("unknown command '" + command +
                    "'; try `fluid2phi --help`");
  options.command = known->second;
  options.topic = command;
  options.jobs = llvm::hardware_concurrency().compute_thread_count();

  opterr = 0;
  optind = 2;
  // The leading '-' keeps paths in order among the flags.
  for (int flag = 0; (flag = getopt_long(argc, argv, "-:o:j:I:D:p:h", kFlags,
                                         nullptr)) != -1;) {
    if (flag == '?')
      throw CannotRun(absl::StrCat("unknown option '", argv[optind - 1],
                                   "'; try `fluid2phi --help`"));
    if (flag == ':')
      throw CannotRun(absl::StrCat(argv[optind - 1], " needs a value"));
    if (flag == 1) {
      options.paths.emplace_back(optarg);
    } else {
      ApplyFlag(flag, optarg != nullptr ? optarg : "", &options);
    }
  }
  options.paths.insert(options.paths.end(), argv + optind, argv + argc);
  if (options.command != Command::kHelp) Validate(options);
  return options;
}

}  // namespace fluid2phi
