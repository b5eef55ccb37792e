// A source tree of Paddle that has a pten or phi of its own, as all have from
// 2.3 on. Code that is written into it must compile against that, and not
// against our runtime.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/records.h"

namespace fluid2phi {

inline constexpr char kOpRegistryHeader[] =
    "paddle/fluid/framework/op_registry.h";

struct Fork {
  // The folder that holds paddle/. Empty where there is no fork.
  std::string root;
  // "phi" or "pten", which names both the folder and the namespace.
  std::string phi;
  // The real paths that the command was given.
  std::vector<std::string> given;
  // The headers under operators/ that op_registry.h includes.
  std::set<std::string> registry_headers;
  // Set where the code is read on our runtime, and only takes from the fork
  // what its phi has beyond that. A port then calls it where it is.
  bool only_lends_phi = false;

  explicit operator bool() const { return !root.empty(); }
  std::string PathOf(StringRef relative) const {
    return StrCat(root, "/", relative.str());
  }
  bool IsInFluid(const std::string& path) const;
  // Whether the file implements the framework. Such a file is never edited, as
  // it defines the names that a rewrite goes from and to.
  bool IsCore(const std::string& path) const;
  // Whether it is a header that takes the place of our runtime's.
  bool IsFramework(const std::string& path) const;

  // The tree's header for one of Paddle 3. Empty if it has none.
  std::string HeaderFor(StringRef header) const;
  // The name with the tree's namespace in place of phi:: or common::.
  std::string NameFor(StringRef name) const;

  FLUID2PHI_FIELDS(Fork, root, phi, given, registry_headers, only_lends_phi)
};

// The folder of the headers that make up for what a fork has and our runtime
// lacks. It is in the cache at first, and a port has a copy.
inline constexpr char kForkAdditions[] = "fork_additions";
// The path from that folder's name on. Empty if the path is not in it.
std::string PathInAdditions(StringRef path);

// The fork whose paddle/ holds the paths, or that one of them is the top of.
// Throws CannotRun if that is true of only some.
Fork FindFork(const std::vector<std::string>& paths);

}  // namespace fluid2phi
