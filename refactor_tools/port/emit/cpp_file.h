// One generated C++ file, from its parts to formatted text.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace fluid2phi {

struct CppFile {
  struct Piece {
    // Inside the port's own namespace; "" is an unnamed one.
    std::vector<std::string> namespaces;
    std::string text;
    // Its namespaces are then not the port's.
    bool is_outside = false;
    // Around the text alone, if it is set.
    std::string inline_namespace;
  };

  std::string licence;
  bool is_header = false;
  // Directives that come before any #include.
  std::string prologue;
  // Each as it is written after #include.
  std::string own_header;
  std::set<std::string> includes;
  // The port's helpers, whose order matters.
  std::vector<std::string> helper_includes;
  // What only nvcc may see.
  std::set<std::string> cuda_includes;
  std::vector<Piece> pieces;
  // Outside any namespace.
  std::string registration;

  void IncludeHelper(const std::string& include);
  std::string Text(const std::string& port_namespace) const;
};

// In the style of Paddle's own sources.
std::string FormatCpp(const std::string& code);

}  // namespace fluid2phi
