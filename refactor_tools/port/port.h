#pragma once

#include "frontend/parser.h"
#include "port/emit/sources.h"
#include "port/plan/hosting.h"
#include "report/report.h"
#include "verify/manifest.h"

namespace fluid2phi {

struct PortOptions {
  // Empty for all.
  std::vector<std::string> operators;
  std::string folder;
  // The port's namespace. If it is empty, the folder's name gives one.
  std::string name;
  bool for_paddle = false;
  // The report files, which may lie in the folder.
  std::vector<std::string> reports;
  HostMode host = HostMode::kRefused;
  // Whether it is an error if no source registers one of `operators`.
  bool requires_operators = true;
};

// Returns whether anything was written.
bool Port(const PortOptions& options, SourceTree* tree, Parser* parser,
          Report* report);

// For a port that was written by hand: a manifest that has all operators of the
// tree as refused ones.
Manifest ManifestOfOriginals(const std::vector<std::string>& operators,
                             SourceTree* tree, Parser* parser, Report* report);

// Reports the operators, adds the files that are not C++, and gives the
// manifest.
Manifest CompletePort(const Program& program,
                      const std::list<OperatorPlan>& plans,
                      const std::string& name, const CompileSettings& settings,
                      Files* files, Report* report);

}  // namespace fluid2phi
