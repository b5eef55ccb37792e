#include "frontend/compile_database.h"

#include <fnmatch.h>

#include <set>

#include "base/files.h"
#include "base/quoting.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"

namespace fluid2phi {
namespace {

enum class FlagUse {
  kDropped,  // No value depends on it, or the runtime decides it.
  kBuilds,   // The port and the original are built with it.
  kParses,   // And the original is parsed with it.
  kBreaksRuntime,
};

// The first pattern that fits counts. -D, -U and paths are read apart.
constexpr std::pair<const char*, FlagUse> kFlagUses[] = {
    {"-fpack-struct*", FlagUse::kBreaksRuntime},
    {"-fshort-enums", FlagUse::kBreaksRuntime},
    {"-fshort-wchar", FlagUse::kBreaksRuntime},
    {"-fsso-struct=*", FlagUse::kBreaksRuntime},
    {"-m16", FlagUse::kBreaksRuntime},
    {"-m32", FlagUse::kBreaksRuntime},
    {"-mx32", FlagUse::kBreaksRuntime},
    {"-mlong-double-*", FlagUse::kBreaksRuntime},
    {"-mms-bitfields", FlagUse::kBreaksRuntime},

    {"-std=*++2?", FlagUse::kParses},
    {"-f*signed-char", FlagUse::kParses},
    {"-f*fast-math", FlagUse::kParses},
    {"-f*finite-math-only", FlagUse::kParses},
    {"-f*wrapv", FlagUse::kParses},
    {"-f*char8_t", FlagUse::kParses},
    {"-f*ms-extensions", FlagUse::kParses},
    {"-f*operator-names", FlagUse::kParses},
    {"-fno-access-control", FlagUse::kParses},
    {"-ftemplate-depth=*", FlagUse::kParses},
    {"-fconstexpr-depth=*", FlagUse::kParses},
    {"-march=*", FlagUse::kParses},
    {"-m*sse[2-4]*", FlagUse::kParses},
    {"-m*avx", FlagUse::kParses},
    {"-m*avx2", FlagUse::kParses},
    {"-m*avx512f", FlagUse::kParses},
    {"-m*fma", FlagUse::kParses},
    {"-m*f16c", FlagUse::kParses},

    // How it is linked, instrumented and reported on.
    {"-f*[Pp][Ii][CcEe]", FlagUse::kDropped},
    {"-f*visibility*", FlagUse::kDropped},
    {"-f*lto*", FlagUse::kDropped},
    {"-f*plt", FlagUse::kDropped},
    {"-f*semantic-interposition", FlagUse::kDropped},
    {"-f*-sections", FlagUse::kDropped},
    {"-fuse-*", FlagUse::kDropped},
    {"-f*sanitize*", FlagUse::kDropped},
    {"-f*profile*", FlagUse::kDropped},
    {"-f*coverage*", FlagUse::kDropped},
    {"-f*stack-*", FlagUse::kDropped},
    {"-fcf-protection*", FlagUse::kDropped},
    {"-f*frame-pointer", FlagUse::kDropped},
    {"-m*frame-pointer", FlagUse::kDropped},
    {"-f*unwind-tables", FlagUse::kDropped},
    {"-f*diagnostics*", FlagUse::kDropped},
    {"-f*debug*", FlagUse::kDropped},
    {"-f*prefix-map=*", FlagUse::kDropped},
    {"-fmessage-length=*", FlagUse::kDropped},
    {"-fmax-errors=*", FlagUse::kDropped},
    {"-ferror-limit=*", FlagUse::kDropped},
    {"-ftime-*", FlagUse::kDropped},
    {"-fpch-*", FlagUse::kDropped},
    {"-fmodule*", FlagUse::kDropped},
    {"-fdeps-*", FlagUse::kDropped},
    {"-fplugin*", FlagUse::kDropped},
    {"-fsyntax-only", FlagUse::kDropped},
    {"-f*inline*", FlagUse::kDropped},
    {"-f*unroll*", FlagUse::kDropped},
    {"-f*vectorize", FlagUse::kDropped},
    {"-m64", FlagUse::kDropped},
    {"-mtune=*", FlagUse::kDropped},
    {"-forward-*", FlagUse::kDropped},
    {"-maxrregcount*", FlagUse::kDropped},
    // The runtime needs both.
    {"-f*exceptions", FlagUse::kDropped},
    {"-f*rtti", FlagUse::kDropped},

    // Any other may bear on the code, as -fopenmp, -fno-strict-aliasing,
    // -fsingle-precision-constant and -mfpmath do.
    {"-f*", FlagUse::kBuilds},
    {"-m*", FlagUse::kBuilds},
    {"--use_fast_math", FlagUse::kBuilds},
    {"--ftz=*", FlagUse::kBuilds},
    {"--fmad=*", FlagUse::kBuilds},
    {"--prec-*=*", FlagUse::kBuilds}};

FlagUse UseOfFlag(const std::string& flag) {
  for (const auto& [pattern, use] : kFlagUses) {
    if (fnmatch(pattern, flag.c_str(), 0) == 0) return use;
  }
  return FlagUse::kDropped;
}

bool IsPaddlesSwitch(StringRef macro) {
  return macro.consume_front("PADDLE_WITH_") &&
         llvm::any_of(
             std::array{
                 "ARM",    "ASCEND",  "AVX",        "BOX_PS",  "BRPC",
                 "CINN",   "CRYPTO",  "CUDA",       "CUDNN",   "CUPTI",
                 "CUSTOM", "DGC",     "DISTRIBUTE", "DNNL",    "FLASHATTN",
                 "GLOO",   "GPU",     "GRPC",       "HETERPS", "HIP",
                 "IPU",    "LIBXSMM", "LITE",       "MKL",     "MLU",
                 "MPI",    "MUSL",    "NCCL",       "NGRAPH",  "ONEMKL",
                 "ONNX",   "PSCORE",  "PSLIB",      "RCCL",    "RPC",
                 "SSE",    "SW",      "TENSORRT",   "TESTING", "XBYAK",
                 "XPU"},
             [macro](const char* part) { return macro.starts_with(part); });
}

class CommandReader {
 public:
  CommandReader(fs::path folder, ArrayRef<std::string> words)
      : folder_(std::move(folder)) {
    Read(words);
  }

  Flags flags;

 private:
  void Read(ArrayRef<std::string> words) {
    while (!words.empty()) {
      const std::string word = words.front();
      words = words.drop_front();
      // The value of `option`, which may also follow a = or be the next word.
      std::string value;
      const auto is = [&](StringRef option) {
        StringRef rest = word;
        if (!rest.consume_front(option) || (rest.empty() && words.empty()))
          return false;
        rest.consume_front("=");
        if (!rest.empty()) {
          value = rest;
          return true;
        }
        if (words.front() == "-Xclang" && words.size() > 1)
          words = words.drop_front();
        value = words.front();
        words = words.drop_front();
        return true;
      };
      if (is("-include-pch") || is("-mllvm") || is("-Xlinker") ||
          is("-Xptxas") || is("-MF") || is("-MT"))
        continue;
      if (is("-D") || is("--define-macro")) {
        SetMacro("-D" + value);
      } else if (is("-U") || is("--undefine-macro")) {
        SetMacro("-U" + value);
      } else if (is("-Xcompiler") || is("--compiler-options") || is("-Wp,")) {
        llvm::SmallVector<StringRef> parts;
        llvm::SplitString(value, parts, ", \"");
        Read(Flags(parts.begin(), parts.end()));
      } else if (is("@") || is("--options-file")) {
        ReadOptionsFile(value);
      } else if (is("--pre-include") || (word == "--include" && is(word))) {
        AddPath("-include", value);
      } else if (const StringRef option = PathOptionOf(word);
                 !option.empty() && is(option)) {
        AddPath(option, value);
      } else {
        Add(word);
      }
    }
  }

  void ReadOptionsFile(const std::string& name) {
    const std::string path = folder_ / name;
    if (!options_files_.insert(path).second) return;
    llvm::BumpPtrAllocator memory;
    llvm::StringSaver saver(memory);
    llvm::SmallVector<const char*> words;
    llvm::cl::TokenizeGNUCommandLine(ReadFile(path), saver, words);
    Read(Flags(words.begin(), words.end()));
  }

  // The last -D or -U for a macro wins.
  void SetMacro(const std::string& flag) {
    Overrule({MacroOf(flag).str()}, &flags);
    flags.push_back(flag);
  }

  void AddPath(StringRef option, const std::string& value) {
    const fs::path path = fs::weakly_canonical(folder_ / value);
    std::error_code unreadable;
    if (option == "-include" || option == "-imacros") {
      // The compiler goes on to seek it among the include folders.
      flags.push_back(option.str() +
                      (fs::exists(path, unreadable) ? path.string() : value));
      return;
    }
    // The parser has the system's folders, and stand-ins for CUDA's.
    const std::string flag = option.str() + path.string();
    if (fs::is_directory(path, unreadable) && path != "/usr/include" &&
        !fs::exists(path / "cuda_runtime.h", unreadable) &&
        !llvm::is_contained(flags, flag))
      flags.push_back(flag);
  }

  void Add(std::string flag) {
    if (flag == "-Ofast") flag = "-ffast-math";
    const StringRef spelled = flag;
    if (spelled == "-use_fast_math" || spelled.starts_with("-ftz=") ||
        spelled.starts_with("-fmad=") || spelled.starts_with("-prec-"))
      flag.insert(0, "-");
    if (UseOfFlag(flag) != FlagUse::kDropped) flags.push_back(std::move(flag));
  }

  fs::path folder_;
  std::set<std::string> options_files_;
};

}  // namespace

std::map<std::string, std::vector<Flags>> ReadCompileDatabase(
    const std::string& build_folder) {
  std::string error;
  const auto database = clang::tooling::JSONCompilationDatabase::loadFromFile(
      build_folder + "/compile_commands.json", error,
      clang::tooling::JSONCommandLineSyntax::Gnu);
  if (!database) throw CannotRun("-p " + build_folder + ": " + error);
  std::map<std::string, std::vector<Flags>> all;
  for (const clang::tooling::CompileCommand& command :
       database->getAllCompileCommands()) {
    std::error_code unreadable;
    const std::string file = fs::canonical(
        fs::path(command.Directory) / command.Filename, unreadable);
    if (file.empty() || command.CommandLine.empty()) continue;
    Flags flags = CommandReader(command.Directory,
                                ArrayRef(command.CommandLine).drop_front())
                      .flags;
    if (!llvm::is_contained(all[file], flags))
      all[file].push_back(std::move(flags));
  }
  return all;
}

Flags ReadCompilerFlags(const std::vector<std::string>& words) {
  return CommandReader(fs::current_path(), words).flags;
}

void DropSwitches(bool has_own_headers, Flags* flags) {
  llvm::erase_if(*flags, [has_own_headers](StringRef flag) {
    if (!IsMacroFlag(flag)) return false;
    return has_own_headers ? MacroOf(flag) == "PADDLE_WITH_CUDA" ||
                                 MacroOf(flag) == "EIGEN_USE_GPU"
                           : IsPaddlesSwitch(MacroOf(flag));
  });
}

bool BreaksRuntime(StringRef flag) {
  return UseOfFlag(flag.str()) == FlagUse::kBreaksRuntime;
}

Flags ParseFlagsOf(const Flags& flags) {
  Flags wanted;
  for (const std::string& flag : flags) {
    const StringRef option = PathOptionOf(flag);
    if (!option.empty()) {
      llvm::append_values(wanted, option.str(), flag.substr(option.size()));
    } else if (IsMacroFlag(flag) || UseOfFlag(flag) == FlagUse::kParses) {
      wanted.push_back(flag);
    }
  }
  return wanted;
}

const Flags& FlagsOf(const std::map<std::string, Flags>& file_flags,
                     const std::string& file) {
  static const Flags none;
  auto found = file_flags.find(file);
  if (found == file_flags.end()) found = file_flags.find("");
  return found == file_flags.end() ? none : found->second;
}

void Overrule(const std::vector<std::string>& defines, Flags* flags) {
  llvm::erase_if(*flags, [&defines](StringRef flag) {
    return IsMacroFlag(flag) &&
           llvm::any_of(defines, [flag](const std::string& define) {
             return MacroOf("-D" + define) == MacroOf(flag);
           });
  });
}

std::string CompileOptionsOf(const Flags& flags, Backend backend) {
  const bool is_nvcc = backend == Backend::kGpu;
  Flags words;
  for (const StringRef flag : flags) {
    const StringRef option = PathOptionOf(flag);
    const bool is_nvccs = flag.starts_with("--");
    std::string word = flag.str();
    if (!is_nvcc && is_nvccs) continue;
    if (is_nvcc && option == "-include") {
      word = "--pre-include=" + flag.drop_front(option.size()).str();
    } else if (is_nvcc && flag.starts_with("-std=")) {
      word = StrReplaceAll(word, {{"gnu++", "c++"}});
    } else if (is_nvcc && !is_nvccs && !IsMacroFlag(flag) && option != "-I") {
      word.insert(0, "-Xcompiler=");
    }
    // CMake would take that for a generator expression.
    words.push_back(StrReplaceAll(word, {{"$<", "$<1:$><"}}));
  }
  return CMakeArguments(words);
}

}  // namespace fluid2phi
