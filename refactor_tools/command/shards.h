// Splits the verification of one port over several machines, and joins their
// reports.
#pragma once

#include "command/options.h"
#include "command/report.h"

namespace fluid2phi {

// By the name of its file, which is the same on every machine, and keeps an
// original from being built on two.
bool IsInShard(const Options& options, const OperatorResult& op);
// Drops the other shards' operators, and what is said of them.
void KeepShard(const Options& options, Report* report);

// `fluid2phi merge`. Returns the exit status that the whole run would have had.
int MergeShards(const Options& options);

}  // namespace fluid2phi
