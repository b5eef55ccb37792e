#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace fluid2phi {

struct Options {
  enum class Command {
    kHelp,
    kVersion,
    kPort,
    kVerify,
    kBuild,
    kScan,
    kRewrite,
    kUndo,
    kMerge,
    kDoctor
  };
  // What a port in place moves.
  enum class Halves { kBoth, kKernel, kInferMeta };

  Command command = Command::kHelp;
  // The subcommand that help is asked for, if any.
  std::string topic;
  std::vector<std::string> paths;
  std::vector<std::string> operators;
  std::vector<std::string> reports;
  unsigned jobs = 1;
  std::vector<std::string> include_dirs;
  std::vector<std::string> defines;
  std::string build_dir;
  // Empty to detect it.
  std::string dialect;
  std::vector<std::string> libraries;
  // Patterns of absolute paths.
  std::vector<std::string> excluded;
  // What one file may take.
  unsigned seconds = 300;
  unsigned megabytes = 2000;
  bool use_cache = true;

  bool write = false;
  bool check = false;
  std::vector<std::string> rule_files;
  // Empty for all.
  std::vector<std::string> devices;
  // The folder of .fluid2phi.yaml, if there is one.
  std::string project;
  // From there: by operator and output, the input that it ran in place on.
  std::map<std::string, std::map<std::string, std::string>> in_place_pairs;

  bool in_place = false;
  Halves halves = Halves::kBoth;

  std::string output;
  std::string name;
  bool verify = false;
  bool for_paddle = false;
  // The one that has Paddle. Empty to look for it.
  std::string python;

  uint64_t seed = 1;
  int cases = 1000;
  std::string replay;
  std::vector<std::string> inputs;
  std::vector<std::string> originals;
  std::string export_folder;
  // Folders of a runner for another machine.
  std::string pack;
  std::string unpack;

  // "cpu", "gpu", or empty if none was named.
  std::string backend;

  // Counted from one.
  unsigned shard = 1;
  unsigned shards = 1;
};

// Throws CannotRun.
Options ParseOptions(int argc, char** argv);
const char* NameOf(Options::Command command);
// Throws CannotRun unless each is a kind of device.
void CheckDevices(const std::vector<std::string>& devices);

}  // namespace fluid2phi
