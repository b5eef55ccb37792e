#pragma once

#include <set>
#include <string>

#include "base/records.h"

namespace fluid2phi {

// What a qualified name stands for in a fork's headers.
struct DeclaredName {
  // The type, or each overload, behind all aliases. Two names are the same
  // thing if these are equal.
  std::set<std::string> meanings;
  // The qualified name under which that was first declared, and its file.
  std::string own_name;
  std::string own_header;
  // The file that declares the name that was asked for.
  std::string header;
  FLUID2PHI_FIELDS(DeclaredName, meanings, own_name, own_header, header)
};

}  // namespace fluid2phi
