#pragma once

namespace paddle::framework {
enum class LibraryType { kPlain = 0, kMKLDNN = 1, kCUDNN = 2 };
}  // namespace paddle::framework
