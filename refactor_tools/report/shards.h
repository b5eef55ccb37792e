// Splits the verification of one port over several machines, and joins their
// reports.
#pragma once

#include "report/report.h"

namespace fluid2phi {

// By the name of its file, which is the same on every machine, and keeps an
// original from being built on two.
bool IsInShard(Shard shard, const OperatorResult& op);
// Drops the other shards' operators, and what is said of them.
void KeepShard(Report* report);

// `fluid2phi merge`. Returns the exit status that the whole run would have had.
int MergeShards(const std::vector<std::string>& parts,
                const std::vector<std::string>& outputs);

}  // namespace fluid2phi
