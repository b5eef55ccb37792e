// A fork's operators are ported and verified on our runtime, since only that
// runs without a build of Paddle. Where the fork's framework has more than the
// runtime, small headers make up for it. They reach a source through its flags,
// so every parse and build of it sees them.
#pragma once

#include "facts/facts.h"
#include "frontend/cache.h"
#include "frontend/compile_flags.h"
#include "frontend/source_tree.h"

namespace fluid2phi {

// Outside a fork it does nothing.
class ForkAdditions {
 public:
  // Throws CannotRun if the fork's YAML cannot be read.
  ForkAdditions(SourceTree* tree, const Cache& cache);

  explicit operator bool() const { return static_cast<bool>(fork_); }

  // Gives the source the attributes of the YAML and the flags of the framework.
  void AddDeclared(const Source& source);

  // Each of these two returns whether the source is worth another parse.
  // Gives it the class or function that the error misses, if the fork defines
  // that in a header whose place the runtime takes.
  bool AddDefinition(const std::string& source, const ParseError& error);
  // Empties the fork's headers through which operator code reaches the error.
  // The source then parses only if it used nothing of them.
  bool LeaveOutHeaders(const std::string& source, const ParseError& error);

 private:
  // Returns the file's path.
  std::string Write(const std::string& name, const std::string& text) const;
  // Makes it the source's first flag. Returns false if it was that before.
  bool PutFirst(const std::string& source, const std::string& flag);
  // Has the source read `text` for that header. Returns false if it did before.
  bool Replace(const std::string& source, const std::string& include,
               const std::string& text);
  bool IsOperatorCode(const std::string& path) const;
  bool TestsMacroOf(const std::string& header,
                    const std::vector<std::string>& users);

  SourceTree& tree_;
  SourceFiles& files_;
  const Cache& cache_;
  const Fork fork_;
  std::map<std::string, std::string> attribute_headers_;
  // Empty if the fork has no such flag.
  std::string half_gemm_default_;
};

}  // namespace fluid2phi
