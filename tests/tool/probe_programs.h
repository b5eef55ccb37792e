// Seeded programs over the types that differ between fluid and phi.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fluid2phi::test {

// The includes and aliases that the probes need.
extern const char kProbePreamble[];

// Each is the body of a function that makes a value, passes it through a few
// variables, containers and calls, and writes something about it to the stream
// `out`. No two share anything, so that one cannot hold another's types back.
std::vector<std::string> DrawProbes(uint32_t seed, int count);

}  // namespace fluid2phi::test
