// Files and folders. Operators use these names unqualified.
#pragma once

// A tree's own dynload headers count on this one for dlsym.
#include <dlfcn.h>

#include <string>

namespace paddle {

bool FileExists(const std::string& path);
// Empty if `path` names no folder.
std::string DirName(const std::string& path);
// Throws Unavailable if it fails.
void MkDirRecursively(const char* path);

}  // namespace paddle
