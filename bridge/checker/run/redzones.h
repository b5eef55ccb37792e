// An original may be built with redzones around its arrays, as
// refactor_tools/resources/support/redzones.cc describes. For any other, all of
// this does nothing.
#pragma once

#include <cstddef>

namespace fluid2phi::checker {

// `library` is a handle from dlopen().
void UseRedzonesOf(void* library);
// After a run that a fault or an exception may have cut short.
void ForgetRedzonesOnStack();
// For a block from malloc(), of which `size` bytes may be used.
void AddRedzones(void* block, size_t size);
void RemoveRedzones(void* block);

}  // namespace fluid2phi::checker
