#include "cli/doctor.h"

#include "base/cuda_headers.h"
#include "base/files.h"
#include "base/machine.h"
#include "base/processes.h"
#include "base/runtime_paths.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/VersionTuple.h"

namespace fluid2phi {
namespace {

constexpr unsigned kSecondsPerProbe = 60;

class MachineCheck {
 public:
  int Run(const std::string& python) {
    CheckOwnFiles();
    CheckBuildTools();
    CheckLibraries();
    is_needed_ = false;
    Say("ccache", FindProgram("ccache"),
        "for quicker rebuilds: apt-get install ccache");
    CheckForForks();
    CheckCuda();
    const std::optional<PaddleInstall> paddle = FindPaddle(python);
    Say("Paddle", paddle ? paddle->version + ", in " + paddle->python : "",
        std::string("to verify --target paddle: ") + kHowToGetPaddle);
    llvm::outs() << (is_complete_ ? "\nReady to port and verify.\n"
                                  : "\nWhat is MISSING is needed.\n");
    return is_complete_ ? 0 : 1;
  }

 private:
  // `found` is empty if it is not there.
  void Say(const char* what, const std::string& found,
           const std::string& remedy) {
    is_complete_ &= !found.empty() || !is_needed_;
    llvm::outs() << llvm::formatv("{0,-8} {1,-16} {2}\n",
                                  !found.empty() ? "ok"
                                  : is_needed_   ? "MISSING"
                                                 : "absent",
                                  what, found.empty() ? remedy : found);
  }

  static std::string IfThere(const fs::path& folder, const char* file) {
    return fs::exists(folder / file) ? folder.string() : "";
  }

  // The first line of its output, if it ends with `status`.
  std::string Answer(const std::vector<std::string>& command, int status = 0) {
    const fs::path log = scratch_.path() / "log";
    if (FindProgram(command.front()).empty() ||
        RunProcess(command, log, kSecondsPerProbe) != status)
      return "";
    const std::string line = StringRef(ReadFile(log)).split('\n').first.str();
    return line.empty() ? command.front() : line;
  }

  void CheckOwnFiles() {
    constexpr int kUsageStatus = 2;
    const char* again = "install fluid2phi again";
    Say("runtime headers",
        IfThere(kLegacyIncludeDir, "paddle/fluid/framework/op_registry.h"),
        again);
    Say("CMake package", IfThere(PackageDir(), "fluid2phiConfig.cmake"), again);
    for (const auto& [what, path] : {std::pair("parser", kParserExecutable),
                                     {"checker", kCheckerExecutable}}) {
      Say(what, Answer({path}, kUsageStatus).empty() ? "" : path.string(),
          "it does not start; run " + path.string() + " to see what it lacks");
    }
    Say("Clang's headers", IfThere(kClangResourceDir, "include/stddef.h"),
        "apt-get install libclang-common-19-dev");
    Say("Eigen", IfThere(kEigenIncludeDir, "Eigen/Core"),
        "apt-get install libeigen3-dev");
  }

  void CheckBuildTools() {
    const std::string cmake = Answer({"cmake", "--version"});
    llvm::VersionTuple version;
    const bool is_recent =
        !version.tryParse(
            StringRef(cmake).rsplit(' ').second.split('-').first) &&
        version >= llvm::VersionTuple(3, 25);
    Say("CMake", is_recent ? cmake : "",
        "3.25 or later: apt-get install cmake");
    Say("Ninja", Answer({"ninja", "--version"}), "apt-get install ninja-build");
    Say("C++ compiler", Answer({compiler_, "--version"}),
        "apt-get install g++, or set CXX");
    const std::string gcov = FindProgram("gcov");
    Say("line counts", gcov.empty() ? FindProgram("llvm-cov-19") : gcov,
        "apt-get install gcc, which has gcov");
  }

  // The header, if it is there and a program links with `library`.
  std::string IfInstalled(const std::string& header,
                          const char* library = "-lm") {
    const fs::path source = scratch_.path() / "probe.cc";
    WriteFile(source, "#if !__has_include(<" + header +
                          ">)\n#error\n#endif\nint main() {}\n");
    return Answer({compiler_, source, library, "-o", scratch_.path() / "probe"})
                   .empty()
               ? ""
               : header;
  }

  void CheckLibraries() {
    if (fs::exists(BundledIncludeDir()))
      return Say("glog, OpenBLAS", LibraryDir(), "");
    Say("glog", IfInstalled("glog/logging.h", "-lglog"),
        "apt-get install libgoogle-glog-dev");
    Say("OpenBLAS", IfInstalled("cblas.h", "-lopenblas"),
        "apt-get install libopenblas-dev");
  }

  void CheckForForks() {
    const std::string get =
        "to read a fork without its build: apt-get install ";
    Say("protoc", Answer({"protoc", "--version"}), get + "protobuf-compiler");
    Say("protobuf", IfInstalled("google/protobuf/message.h"),
        get + "libprotobuf-dev");
    Say("DLPack", IfInstalled("dlpack/dlpack.h"), get + "libdlpack-dev");
    Say("Boost", IfInstalled("boost/variant.hpp"), get + "libboost-dev");
  }

  void CheckCuda() {
    Say("CUDA's headers",
        NvidiaIncludeDirs().empty() ? "" : NvidiaIncludeDirs().front(),
        StrCat("to parse all of CUDA, and not only what stand-ins have: ",
               kHowToGetCudaHeaders));
    Say("nvcc", CudaCompiler(),
        WasBuiltWithCuda()
            ? "to build CUDA kernels: install the CUDA toolkit, or set CUDACXX"
            : "to build CUDA kernels: install the CUDA toolkit, and then "
              "fluid2phi again");
    Say("GPU sanitizer", GpuSanitizer(),
        "to screen GPU cases: compute-sanitizer, of the CUDA toolkit");
    Say("GPU", HasGpuDriver() ? "NVIDIA's driver is loaded" : "",
        "to verify CUDA kernels; porting them needs none");
  }

  ScratchFolder scratch_;
  std::string compiler_ =
      Environment("CXX").empty() ? "c++" : Environment("CXX");
  bool is_needed_ = true;
  bool is_complete_ = true;
};

}  // namespace

int Doctor(const std::string& python) { return MachineCheck().Run(python); }

}  // namespace fluid2phi
