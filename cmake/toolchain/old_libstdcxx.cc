// Linked into everything that the portable compiler makes. Since GCC 13,
// <iostream> leaves the setup of std::cout to the library, and refers to this
// function to demand a library that does it. An older one does not.
#include <ios>

namespace {

const std::ios_base::Init standard_streams;

}  // namespace

// NOLINTNEXTLINE(cert-dcl58-cpp)
namespace std {

// NOLINTNEXTLINE(readability-identifier-naming)
[[gnu::visibility("hidden")]] void ios_base_library_init() {}

}  // namespace std
