// Reads the command line into the options of each step.
#pragma once

#include <optional>
#include <string>
#include <vector>
#include "port/in_place/in_place.h"
#include "port/plan/hosting.h"
#include "rewrite/rewrite.h"

namespace fluid2phi {

struct CommandLine {
  // It is only missing where general help or the version is asked for.
  std::optional<Command> command;
  bool wants_help = false;
  std::vector<std::string> operators;
  std::vector<std::string> reports;
  // Its paths are the command's arguments, whatever those are.
  TreeOptions tree;
  ParseLimits limits;

  RewriteMode rewrite_mode = RewriteMode::kPrintDiff;

  std::string output;
  std::string name;
  bool for_paddle = false;
  HostMode host = HostMode::kRefused;
  std::string model;
  bool in_place = false;
  Halves halves = Halves::kBoth;
  bool verifies_port = false;
  VerifyOptions verify;
};

// Takes the words after the program's name. Throws CannotRun.
CommandLine ReadCommandLine(ArrayRef<const char*> words);

}  // namespace fluid2phi
