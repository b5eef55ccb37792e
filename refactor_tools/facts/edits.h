// Places in source files, and changes to them, as plain data.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

// Lists a record's members once, for comparison and serialisation.
#define FLUID2PHI_FIELDS(Record, ...)                   \
  auto Fields() { return std::tie(__VA_ARGS__); }       \
  auto Fields() const { return std::tie(__VA_ARGS__); } \
  bool operator<(const Record& other) const {           \
    return Fields() < other.Fields();                   \
  }                                                     \
  bool operator==(const Record& other) const {          \
    return Fields() == other.Fields();                  \
  }

namespace fluid2phi {

enum class Backend { kCpu, kGpu };
inline const char* BackendName(Backend backend) {
  return backend == Backend::kCpu ? "cpu" : "gpu";
}

// Byte offsets in a file.
struct Range {
  uint32_t begin = 0;
  uint32_t end = 0;

  bool empty() const { return begin == end; }
  bool Contains(Range inner) const {
    return begin <= inner.begin && inner.end <= end;
  }
  FLUID2PHI_FIELDS(Range, begin, end)
};

// A range of the file with this real path. No file means none.
struct Span {
  std::string file;
  Range range;
  FLUID2PHI_FIELDS(Span, file, range)
};

// A diagnostic before it has a line, a severity and an operator.
struct Problem {
  Span where;
  std::string id;
  std::string message;
  FLUID2PHI_FIELDS(Problem, where, id, message)
};

// Something that holds of the text at an offset, and so only counts if that
// text survives into the port.
struct Mark {
  enum class Kind {
    kUses,        // The user's entity `value`.
    kUserHeader,  // The user's header `value` must come first.
    kInclude,     // `value` as it is written after #include.
    kProblem,     // `value` is the id, `detail` the message.
    kMayUse,      // Code that the parse skipped spells the entity's name.
    kState,       // The variable that UnitFacts::states has as `value`.
    kFlag,        // A default stands in for the framework's flag `value`.
  };
  uint32_t offset = 0;
  Kind kind = Kind::kUses;
  std::string value;
  std::string detail;
  FLUID2PHI_FIELDS(Mark, offset, kind, value, detail)
};

// Replaces a range. In `text`, $0 to $9 stand for the holes: ranges of the same
// file, with their own edits applied.
struct Edit {
  Range range;
  std::string text;
  std::vector<Range> holes;
  std::vector<Mark> marks;
  // Made from a template as it is written. Its instantiations know better.
  bool is_guess = false;
  FLUID2PHI_FIELDS(Edit, range, text, holes, marks, is_guess)
};

}  // namespace fluid2phi
