// Additions to the plain lists of a CMakeLists.txt, in each list's own layout.
// All other bytes stay, and nothing is added to a list that already has it.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace fluid2phi {

// Adds `new_sources` after `listed_source` in every list of sources that names
// it. All are relative to the CMakeLists.txt. None if no list names it.
std::optional<std::string> AddBesideSource(
    const std::string& cmake_text, const std::string& listed_source,
    const std::vector<std::string>& new_sources);

// Adds `library` after `linked` in every target_link_libraries that names it.
// None if none does.
std::optional<std::string> LinkBeside(const std::string& cmake_text,
                                      const std::string& linked,
                                      const std::string& library);

// A listed path without "./" and the like, so that two spellings compare equal.
std::string SourceKey(const std::string& path);

}  // namespace fluid2phi
