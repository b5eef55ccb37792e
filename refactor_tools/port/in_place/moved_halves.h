// Which operators of a tree already have a phi kernel or an InferMeta, whoever
// wrote them.
#pragma once

#include "frontend/source_tree.h"

namespace fluid2phi {

struct MovedHalves {
  std::map<std::string, std::set<Backend>> kernels;
  std::set<std::string> infer_metas;
};

MovedHalves FindMovedHalves(SourceTree* tree);

}  // namespace fluid2phi
