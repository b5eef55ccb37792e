// Results that are kept between runs, in the user's cache folder. A key names
// all that its result depends on, so an entry is never out of date, only
// unused.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "base/files.h"

namespace fluid2phi {

// Changes whenever the file, or any file under the folder, does.
std::string StampOf(const fs::path& path);

// Changes when the file does, or when a folder gains or loses one.
std::string StatusOf(const fs::path& path);

class Cache {
 public:
  // A cache that is not `lasting`, or cannot be written, is deleted after this
  // run. A change under one of the `libraries` outdates all entries.
  Cache(bool lasting, const std::set<std::string>& libraries);
  Cache(const Cache&) = delete;
  ~Cache();

  // Where an entry is, or is to be put.
  fs::path PathOf(const std::string& key) const;
  bool Has(const std::string& key) const;
  std::optional<std::string> Get(const std::string& key) const;
  // A full disk only costs the entry.
  void Put(const std::string& key, const std::string& bytes) const;

 private:
  void RemoveOldest() const;

  std::optional<ScratchFolder> scratch_;
  fs::path folder_;
  // Changes whenever the parser, the runtime's headers or the system's do.
  std::string stamp_;
  fs::file_time_type last_change_;
};

}  // namespace fluid2phi
