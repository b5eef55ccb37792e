#include "base/cuda_headers.h"

#include "base/files.h"
#include "base/machine.h"
#include "base/processes.h"
#include "base/runtime_paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace fluid2phi {
namespace {

// `folders`, if together they have all that the parser's prelude and kernels
// need.
std::vector<std::string> IfComplete(std::vector<std::string> folders) {
  const auto find = [&folders](const char* header) {
    const auto folder = llvm::find_if(folders, [header](const fs::path& each) {
      return fs::exists(each / header);
    });
    return folder == folders.end() ? fs::path() : fs::path(*folder) / header;
  };
  static const llvm::Regex is_recent(
      "define CUDART_VERSION +(1[2-9]|[2-9][0-9])[0-9]{3}");
  const bool is_complete = llvm::none_of(
      std::array{"cuda_runtime_api.h", "crt/host_defines.h", "thrust/version.h",
                 "curand_kernel.h"},
      [&find](const char* header) { return find(header).empty(); });
  if (!is_complete || !is_recent.match(ReadFile(find("cuda_runtime_api.h"))))
    folders.clear();
  return folders;
}

std::vector<std::string> OfToolkit() {
  const std::string nvcc =
      WasBuiltWithCuda() ? CudaCompiler() : FindProgram("nvcc");
  if (nvcc.empty()) return {};
  const fs::path folder =
      fs::canonical(nvcc).parent_path().parent_path() / "include";
  // Naming that folder again would break the order of the system's headers.
  if (folder == "/usr/include") return {};
  return IfComplete({folder, folder / "cccl"});
}

std::vector<std::string> OfPackages() {
  constexpr unsigned kSeconds = 60;
  constexpr char kListFolders[] =
      "import pathlib, nvidia; print(*sorted(f for p in nvidia.__path__ for f "
      "in pathlib.Path(p).glob('*/include') if f.parent.name != 'cu13'), "
      "sep='\\n')";
  for (const std::string& python : PythonsToTry()) {
    const ScratchFolder scratch;
    if (FindProgram(python).empty() ||
        RunProcess({python, "-c", kListFolders}, scratch.path() / "answer",
                   kSeconds) != 0)
      continue;
    const std::string answer = ReadFile(scratch.path() / "answer");
    const auto lines = llvm::split(StringRef(answer).trim(), '\n');
    if (auto folders = IfComplete({lines.begin(), lines.end()});
        !folders.empty())
      return folders;
  }
  return {};
}

}  // namespace

const std::vector<std::string>& NvidiaIncludeDirs() {
  static const std::vector<std::string> folders = [] {
    const std::string only = Environment("FLUID2PHI_CUDA_HEADERS");
    if (!llvm::is_contained({"", "toolkit", "pip", "none"}, only))
      throw CannotRun("FLUID2PHI_CUDA_HEADERS is toolkit, pip or none, not '" +
                      only + "'");
    std::vector<std::string> found;
    if (only.empty() || only == "toolkit") found = OfToolkit();
    if (found.empty() && (only.empty() || only == "pip")) found = OfPackages();
    return found;
  }();
  return folders;
}

}  // namespace fluid2phi
