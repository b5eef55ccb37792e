// Users' text, made safe to write into each language that the tool generates.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fluid2phi {

std::string CppString(std::string_view text);
std::string CMakeString(std::string_view text);
std::string PythonString(std::string_view text);
// These two are quoted only where they need it.
std::string ShellWord(std::string_view text);
std::string YamlString(std::string_view text);
// With U+FFFD for bytes that are not UTF-8, as JSON needs.
std::string ValidUtf8(std::string_view text);

// "PriorDist" gives "prior_dist" and "X@GRAD" "x_grad". Always an identifier.
std::string SnakeCase(std::string_view name);
std::string CamelCase(std::string_view snake_name);
// A keyword of Python gets an underscore.
std::string PythonName(const std::string& name);
// Only letters, digits, '.', '_', '-' and '/'.
std::string PortablePath(std::string_view path);
// C++ keywords, and names that the headers of a port already take.
bool IsReservedName(const std::string& name);

// " a b", each quoted for CMake.
std::string CMakeArguments(const std::vector<std::string>& values);

}  // namespace fluid2phi
