// Puts the new source files into the tree's build, or says what must be added.
#pragma once

#include "port/in_place/phi_files.h"
#include "report/report.h"

namespace fluid2phi {

// `beside` gives, for each old source, the new ones that are built wherever it
// is.
void EditBuildLists(const std::map<std::string, std::set<std::string>>& beside,
                    SourceTree* tree, TreeTexts* texts, Report* report);

}  // namespace fluid2phi
