// Brings custom operators of Paddle 2.1 to 2.3, which include
// paddle/extension.h, up to date. They are read with the headers of the
// installed Paddle 3, and have nothing to do with fluid's.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "frontend/parser.h"
#include "report/report.h"
#include "tree/locked_tree.h"

namespace fluid2phi {

struct UpdatedOperators {
  // Their editable sources and headers.
  std::set<std::string> files;
  std::vector<FileChange> changes;
  Report report;
};

// Throws CannotRun if there are any and no Python has Paddle.
UpdatedOperators UpdateCustomOperators(const std::string& python,
                                       SourceTree* tree, Parser* parser);

}  // namespace fluid2phi
