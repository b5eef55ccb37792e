// Pointers, under XDG_STATE_HOME, from the working folder to writes that were
// made from it on trees elsewhere. They are a convenience: nothing here throws.
#pragma once

#include <cstdint>
#include <map>
#include "base/vocabulary.h"

namespace fluid2phi {

// `time` is the journal's. Does nothing if `undo` finds `root` anyway.
void RememberRemoteWrite(const fs::path& root, int64_t time);
void ForgetRemoteWrite(int64_t time);
// The roots, by time. Some of the writes may be undone already.
std::map<int64_t, fs::path> RemoteWrites();

}  // namespace fluid2phi
