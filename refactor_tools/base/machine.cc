#include "base/machine.h"

#include <cstdlib>

#include "base/files.h"
#include "base/json_file.h"
#include "base/processes.h"
#include "base/runtime_paths.h"

namespace fluid2phi {
namespace {

std::optional<PaddleInstall> PaddleOf(const std::string& python) {
  constexpr unsigned kSeconds = 60;
  const std::string program = FindProgram(python);
  const ScratchFolder scratch;
  const fs::path answer = scratch.path() / "answer";
  if (program.empty() || RunProcess({program, "-W", "ignore",
                                     kPaddlePackageDir + "/find_paddle.py"},
                                    answer, kSeconds) != 0)
    return std::nullopt;
  const json::Object found = ReadJsonObject(answer);
  return PaddleInstall{fs::absolute(program), TextIn(found, "version"),
                       TextIn(found, "folder"), !TextIn(found, "cuda").empty()};
}

}  // namespace

std::string Environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool HasGpuDriver() {
  return fs::exists("/dev/nvidiactl") || fs::exists("/dev/dxg");
}

std::string WhyNoCudaCompiler() {
  if (!WasBuiltWithCuda()) return "fluid2phi was built without CUDA";
  return CudaCompiler().empty() ? "nvcc was not found" : "";
}

std::string GpuSanitizer() {
  constexpr char kName[] = "compute-sanitizer";
  const fs::path beside_nvcc = fs::path(CudaCompiler()).replace_filename(kName);
  if (beside_nvcc.is_absolute() && fs::exists(beside_nvcc)) return beside_nvcc;
  return FindProgram(kName);
}

std::vector<std::string> PythonsToTry() {
  return {Environment("FLUID2PHI_PYTHON"), "python3",
          DataPath(".venv/bin/python")};
}

std::optional<PaddleInstall> FindPaddle(const std::string& python) {
  if (!python.empty()) return PaddleOf(python);
  for (const std::string& each : PythonsToTry()) {
    if (std::optional<PaddleInstall> paddle = PaddleOf(each)) return paddle;
  }
  return std::nullopt;
}

PaddleInstall RequirePaddle(const std::string& python,
                            const std::string& purpose) {
  std::optional<PaddleInstall> paddle = FindPaddle(python);
  if (!paddle)
    throw CannotRun(StrCat(purpose, " Paddle, which ",
                           python.empty() ? "python3" : python,
                           " does not have: ", kHowToGetPaddle));
  return std::move(*paddle);
}

}  // namespace fluid2phi
