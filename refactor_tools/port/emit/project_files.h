// The files of a port that are not C++.
#pragma once

#include <list>
#include <string>
#include <vector>

#include "port/emit/sources.h"

namespace fluid2phi {

// ops.yaml, backward.yaml and op_compat.yaml, in Paddle's own notation.
// An entry of ops.yaml or backward.yaml.
std::string YamlEntry(const OperatorPlan& plan);
void AddYamlFiles(const std::list<OperatorPlan>& plans, Files* files);

// Gives each of a port's sources the flags of its original. It is only there if
// one has any.
inline constexpr char kFlagsFile[] = "flags.cmake";
void AddFlagsFile(Sources* sources);

// Builds the sources among `files` as the shared library `name`.
void AddCMakeLists(const std::string& name, std::vector<std::string> defines,
                   const std::vector<std::string>& libraries, Files* files);

void CopyFolder(const fs::path& from, const fs::path& to, Files* files);
bool AnyFileHas(const Files& files, const char* text);
// " CUDA::cublas" and the like, for the headers that `files` include.
std::string HostLibrariesOf(const Files& files);
std::string CudaLibrariesOf(const Files& files);

}  // namespace fluid2phi
