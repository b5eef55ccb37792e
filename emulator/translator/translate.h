#pragma once

#include <string>
#include <string_view>

namespace fluid2phi::emulator {

// Rewrites the parts of preprocessed CUDA that are not C++, as
// fluid2phi/emulator/launch.h shows. Every line keeps its number. What is
// malformed stays as it is, for the compiler to report.
std::string Translate(std::string_view preprocessed);

}  // namespace fluid2phi::emulator
