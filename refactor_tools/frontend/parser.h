// Parses files in worker processes, so that a crash or a hang costs one file.
#pragma once

#include <functional>
#include <mutex>

#include "frontend/cache.h"
#include "frontend/fork_build.h"
#include "frontend/parse_request.h"
#include "frontend/source_tree.h"

namespace fluid2phi {

// Planned text, by real path.
using Texts = std::map<std::string, std::string>;

// A generated source file.
struct PortSource {
  Source source;
  // Its text, with that of the port's files which it includes.
  std::string text;
  std::vector<std::string> flags;
};

struct ParseLimits {
  unsigned jobs = 1;
  // What one file may take.
  unsigned seconds = 300;
  unsigned megabytes = 2000;
  bool use_cache = true;
};

// How Clang is to read any file for that backend.
std::vector<std::string> LanguageFlags(Backend backend);

class Parser {
 public:
  Parser(ParseLimits limits, SourceTree* tree);

  const ParseLimits& limits() const { return limits_; }
  const Cache& cache() const { return cache_; }
  // Whether the file includes, by itself, all that is precompiled.
  bool ReachesPreamble(const std::string& path);

  // Hands `take` each result, one at a time and in the order of `sources`.
  void Parse(const std::string& step, const std::vector<Source>& sources,
             const WantedFacts& wanted,
             const std::function<void(UnitFacts)>& take, Texts planned = {});
  // Parses generated files against phi alone. Gives each one's first error, or
  // nothing.
  std::vector<std::string> CheckPort(const std::vector<PortSource>& sources);
  // Parses custom operators with the headers of Paddle in that folder, for
  // their uses of the old API.
  std::vector<UnitFacts> ParseAgainstPaddle(const std::vector<Source>& sources,
                                            const std::string& headers,
                                            const Texts& planned);
  // Parses those headers of the fork, for what the qualified names stand for.
  UnitFacts LookUpInFork(Backend backend, const std::set<std::string>& headers,
                         const std::set<std::string>& names);

 private:
  struct Job;
  std::set<std::string> RuleHeadersOf(const std::string& source);
  Job Prepare(const Source& source, const WantedFacts& wanted,
              const std::string& common_key, const Texts& planned);
  ParseRequest RequestFor(const Source& source,
                          const std::vector<std::string>& include_path,
                          const std::vector<std::string>& flags,
                          const std::string& precompiled) const;
  std::string Precompiled(ParseRequest header, const std::string& stamp = "");
  std::string PrecompiledFor(const ForkBuild::Preamble& preamble,
                             Backend backend);
  std::string PrecompiledFor(const PortSource& file);
  UnitFacts Answer(const Job& job, const WantedFacts& wanted,
                   const std::map<std::string, std::string>& overlay);
  UnitFacts ParseOnRuntime(const Job& job, const ParseRequest& common);
  UnitFacts ParseInFork(const Job& job, const ParseRequest& common);
  UnitFacts RunWorker(const ParseRequest& request) const;
  void RequireUnchanged(const UnitFacts& unit, const Texts& planned);

  const ParseLimits limits_;
  SourceTree& tree_;
  Cache cache_;
  std::optional<ForkBuild> fork_build_;
  // The fork whose phi the operators borrow, if they do.
  Fork lender_;
  ScratchFolder links_;
  // What follows the runtime's folders and the file's own.
  std::vector<std::string> include_path_;
  struct Precompilation {
    std::once_flag once;
    std::string path;
  };
  std::mutex precompiled_mutex_;
  std::map<std::string, Precompilation> precompiled_;
};

}  // namespace fluid2phi
