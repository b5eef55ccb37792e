#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fluid2phi {

struct Options {
  enum class Command { kHelp, kVersion, kPort, kVerify, kBuild };

  Command command = Command::kHelp;
  std::vector<std::string> paths;
  std::vector<std::string> operators;
  std::string report;
  unsigned jobs = 1;
  std::vector<std::string> include_dirs;
  std::vector<std::string> defines;
  std::string build_dir;
  std::vector<std::string> libraries;

  std::string output;
  std::string name;
  bool verify = false;

  uint64_t seed = 1;
  int cases = 200;
  std::string replay;

  bool gpu = false;
};

// Throws CannotRun.
Options ParseOptions(int argc, char** argv);
const char* Usage();

}  // namespace fluid2phi
