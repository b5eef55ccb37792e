#pragma once

#include <cstdlib>
#include <string>

namespace paddle {
namespace platform {

constexpr int kDefaultConvWorkspaceSizeLimitMB = 512;

inline int GetDefaultConvWorkspaceSizeLimitMB() {
  const char* chosen = std::getenv("FLAGS_conv_workspace_size_limit");
  return chosen != nullptr ? std::stoi(chosen)
                           : kDefaultConvWorkspaceSizeLimitMB;
}

}  // namespace platform
}  // namespace paddle
