// Parses files in worker processes, so that a crash or a hang costs one file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "command/source_tree.h"
#include "plan/program.h"

namespace fluid2phi {

inline constexpr char kParseWorkerCommand[] = "--parse-worker";
// The worker's main: RESULT SOURCE cpu|gpu NAMESPACE FLAGS...
int RunParseWorker(const std::vector<std::string>& arguments);

class Parser {
 public:
  Parser(const CompileSettings& settings, std::string port_namespace,
         unsigned jobs);

  // The operator sources, and the files that define the helpers which they
  // call.
  Program ParseOriginals(const SourceTree& tree);
  // Parses generated files against phi alone, for errors only.
  std::vector<UnitFacts> CheckPort(const std::vector<Source>& sources);

 private:
  std::vector<UnitFacts> ParseAll(const std::string& step,
                                  const std::vector<Source>& sources,
                                  const std::vector<std::string>& include_path,
                                  const std::string& port_namespace);
  void AddDefiners(const SourceTree& tree,
                   const std::vector<std::string>& include_path,
                   Program* program);

  const CompileSettings& settings_;
  std::string port_namespace_;
  unsigned jobs_;
};

}  // namespace fluid2phi
