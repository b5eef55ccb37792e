// Builds a port and its originals as separate libraries, with the same compiler
// flags.
#pragma once

#include <cstdio>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/machine.h"
#include "verify/dual_project.h"
#include "verify/manifest.h"

namespace fluid2phi {

struct Library {
  fs::path path;
  // The compiler's first error, and where the rest is. Empty if it was built.
  std::string error;
  fs::path log;
};

struct DualBuild {
  Library port;
  // Apart, so that a file which fails to build or load costs only its own
  // operators. An error here may also be in the operator's own part of the
  // port.
  std::map<const ManifestOperator*, Library> originals;
  // Set if the port is a package, which runs in this Paddle.
  std::optional<PaddleInstall> in_paddle;
};

// Keeps two runs from building in one folder. It waits for its turn.
class BuildLock {
 public:
  explicit BuildLock(const fs::path& folder);

 private:
  std::unique_ptr<FILE, int (*)(FILE*)> file_;
};

// Builds the port and the originals of `operators`, as far as they have
// changed. The port's library may lack other operators.
DualBuild BuildBoth(const fs::path& folder, const Manifest& manifest,
                    const std::vector<const ManifestOperator*>& operators,
                    BuildKind kind, unsigned jobs);

}  // namespace fluid2phi
