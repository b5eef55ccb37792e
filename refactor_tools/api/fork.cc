#include "api/fork.h"

#include "base/files.h"
#include "base/source_kinds.h"

namespace fluid2phi {
namespace {

Fork ForkAround(const fs::path& path) {
  for (fs::path folder = path; folder.has_relative_path();
       folder = folder.parent_path()) {
    if (folder != path &&
        !IsInside(path.string(), (folder / "paddle").string()))
      continue;
    std::error_code unreadable;
    for (const char* phi : {"phi", "pten"}) {
      if (fs::exists(folder / "paddle" / phi / "core/dense_tensor.h",
                     unreadable) &&
          fs::exists(folder / kOpRegistryHeader, unreadable))
        return {folder, phi};
    }
  }
  return {};
}

}  // namespace

bool Fork::IsInFluid(const std::string& path) const {
  return *this && IsInside(path, PathOf("paddle/fluid"));
}

bool Fork::IsCore(const std::string& path) const {
  if (!*this || (IsSource(path) && IsTest(fs::path(path).filename())))
    return false;
  const std::string folders[] = {"fluid/framework", "fluid/imperative",
                                 "fluid/memory",    "fluid/platform",
                                 "fluid/string",    phi + "/backends",
                                 phi + "/common",   phi + "/core",
                                 "common",          "utils"};
  return registry_headers.count(path) > 0 ||
         llvm::any_of(folders, [&](const std::string& folder) {
           return IsInside(path, PathOf("paddle/" + folder));
         });
}

bool Fork::IsFramework(const std::string& path) const {
  if (!*this || IsSource(path)) return false;
  if (only_lends_phi)
    return IsInside(path, PathOf("paddle/" + phi)) ||
           IsInside(path, PathOf("paddle/utils"));
  return IsCore(path) ||
         (IsInside(path, PathOf("paddle")) && !IsInFluid(path) &&
          llvm::none_of(given, [&path](const std::string& each) {
            return IsInside(path, each);
          }));
}

std::string Fork::HeaderFor(StringRef header) const {
  std::vector<std::string> candidates = {header.str()};
  // Paddle 2.6 moved these out of phi.
  if (header.consume_front("paddle/common/")) {
    for (const char* folder : {"/core/", "/common/"})
      candidates.push_back(StrCat("paddle/", phi, folder, header.str()));
  } else if (header.consume_front("paddle/phi/")) {
    candidates.push_back(StrCat("paddle/", phi, "/", header.str()));
  }
  for (const std::string& each : candidates) {
    if (fs::exists(PathOf(each))) return each;
  }
  return "";
}

std::string Fork::NameFor(StringRef name) const {
  return name.consume_front("phi::") || name.consume_front("common::")
             ? StrCat(phi, "::", name.str())
             : name.str();
}

std::string PathInAdditions(StringRef path) {
  const size_t start = path.rfind(StrCat("/", kForkAdditions, "/"));
  return start == StringRef::npos ? "" : path.substr(start + 1).str();
}

Fork FindFork(const std::vector<std::string>& paths) {
  Fork fork;
  for (const std::string& path : paths) {
    const fs::path real = fs::canonical(path);
    const Fork around = ForkAround(real);
    if (!fork.given.empty() && around.root != fork.root)
      throw CannotRun(
          StrCat(paths.front(), " and ", path,
                 " are compiled against different headers, as only one is in ",
                 DisplayPath(fork ? fork.root : around.root),
                 "; give them in two runs"));
    fork.root = around.root;
    fork.phi = around.phi;
    fork.given.push_back(real);
  }
  return fork ? fork : Fork();
}

}  // namespace fluid2phi
