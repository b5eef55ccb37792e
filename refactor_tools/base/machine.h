// What this machine offers.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace fluid2phi {

// Empty if it is not set.
std::string Environment(const char* name);

// Where to look for Python packages, in order. Some may not exist.
std::vector<std::string> PythonsToTry();
bool HasGpuDriver();
// Empty if there is one.
std::string WhyNoCudaCompiler();
// compute-sanitizer, beside nvcc or else on the path. Empty if there is none.
std::string GpuSanitizer();

struct PaddleInstall {
  std::string python;
  std::string version;
  // Where the Python package is installed.
  std::string folder;
  bool has_cuda = false;
};

inline constexpr char kHowToGetPaddle[] =
    "pip install 'paddlepaddle>=3.0,<3.4', or name a Python that has it with "
    "--python";

// Looks in the interpreter `python`, or in the usual ones if that is empty.
std::optional<PaddleInstall> FindPaddle(const std::string& python);

// The same, or else throws CannotRun. `purpose` goes on with " Paddle".
PaddleInstall RequirePaddle(const std::string& python,
                            const std::string& purpose);

}  // namespace fluid2phi
