// What the command line and .fluid2phi.yaml say about a tree of sources.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>
#include "frontend/dialect.h"

namespace fluid2phi {

enum class Device { kCpu, kGpu, kNpu, kMlu, kXpu };
FLUID2PHI_NAMES(Device, "cpu", "gpu", "npu", "mlu", "xpu")

// What a tree is built for. It is empty if the user has not said.
using Devices = std::set<Device>;
inline bool MayBuildFor(const Devices& devices, Device device) {
  return devices.empty() || devices.count(device) > 0;
}
// Throws CannotRun unless each names a kind of device.
Devices ParseDevices(const std::vector<std::string>& names);

// -I, -D, --link and --dialect. The dialect is detected if it is not given.
struct CompileOptions {
  std::vector<std::string> include_dirs;
  std::vector<std::string> defines;
  std::vector<std::string> libraries;
  std::optional<Dialect> dialect;
};

// Which files a SourceTree has, and how they are compiled.
struct TreeOptions {
  std::vector<std::string> paths;
  CompileOptions compile;
  // The folder of compile_commands.json.
  std::string build_dir;
  // The words after `--`, which every file gets after those of its own command.
  std::vector<std::string> compiler_flags;
  // The folder of .fluid2phi.yaml, if there is one.
  std::string project;
  // Shell patterns of absolute paths.
  std::vector<std::string> excluded;
  Devices devices;
  std::vector<std::string> rule_files;
  // By operator and output, the input that it ran in place on.
  std::map<std::string, std::map<std::string, std::string>> in_place_pairs;
  // Whether a fork is read with its own headers, and not with our runtime.
  bool prefers_own_headers = false;
  // Whether a fork's phi is a library to the operators, and not their helper.
  bool borrows_phi = false;
};

inline constexpr char kSettingsName[] = ".fluid2phi.yaml";

// Adds the nearest .fluid2phi.yaml in or above the first path. Lists on the
// command line add to its lists, and --devices and --dialect replace its
// values. Throws CannotRun, with `option` before a path that is missing.
TreeOptions WithSettingsFile(TreeOptions options, std::string_view option = "");

}  // namespace fluid2phi
