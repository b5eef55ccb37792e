#include "verify/original_lines.h"

#include "base/files.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetOperations.h"
#include "verify/fixed_branches.h"
#include "verify/working_lines.h"

namespace fluid2phi {
namespace {

// What the framework calls on an operator's class and on its maker.
bool IsEntryOfOperator(const Demangled& function) {
  const StringRef parameters = function.parameters;
  return (function.name == "Make" && parameters == "()") ||
         function.name == "GetExpectedKernelType" ||
         function.name == "GetKernelTypeForVar" ||
         parameters.ends_with("::InferShapeContext*)") ||
         parameters.ends_with("::InferVarTypeContext*)");
}

// A kernel may also be registered as a functor.
bool IsEntryOfKernel(const Demangled& function) {
  return (function.name == "Compute" || function.name == "operator()") &&
         function.parameters == "(paddle::framework::ExecutionContext const&)";
}

// Whatever ran and is not the operator's own is the kernel's: also a function
// that it found in a table which was filled at load time.
Symbols FunctionsOfKernel(const LineCounts& counts) {
  Symbols of_operator;
  Symbols ran;
  for (const CountedFile& file : llvm::make_second_range(counts.files)) {
    for (const CountedFunction& function : file.functions) {
      const Demangled demangled(function.symbol);
      if (IsEntryOfOperator(demangled)) of_operator.insert(function.symbol);
      // The operator's constructor refers to all its virtual functions.
      if (function.ran && !demangled.makes_or_destroys)
        ran.insert(function.symbol);
    }
  }
  return counts.calls.From(
      llvm::set_difference(ran, counts.calls.From(of_operator)));
}

// A function of the source, with all its instantiations.
struct SourceFunction : ReachableFunction {
  std::string path;
  bool ran = false;
  bool is_kernel = false;
  std::set<uint32_t> lines;

  // Whether a statement has `name` in it: any, or only one on `lines`.
  bool Mentions(StringRef name, bool on_lines) const {
    if (head == kNoStatement) return false;
    return llvm::any_of(
        llvm::seq(head + 1, (*outline)[head].end), [&](size_t index) {
          const Statement& statement = (*outline)[index];
          return llvm::is_contained(statement.words, name) &&
                 (!on_lines || lines.lower_bound(statement.first_line) !=
                                   lines.upper_bound(statement.last_line));
        });
  }
};

class OriginalLines {
 public:
  explicit OriginalLines(const LineCounts& counts)
      : symbols_(FunctionsOfKernel(counts)) {
    for (const auto& [path, file] : counts.files) {
      if (file.is_users) AddFunctionsOf(path, file);
    }
    DropOtherOperatorsArms();
    while (DropHelpersOfDroppedCode()) continue;
  }

  void AddTo(LineCoverage* coverage) const {
    for (const SourceFunction& function : llvm::make_second_range(functions_)) {
      for (const uint32_t line : function.lines) {
        const bool is_reached = function.counts->IsReached(line);
        coverage->original[{function.path, line}] = is_reached;
        if (!function.is_kernel)
          coverage->helpers[{function.path, line}] = is_reached;
        if (!is_reached)
          coverage->AddLiterals(*function.outline, function.head);
      }
      coverage->points_into_array |= function.ran && PointsIntoArray(function);
    }
  }

 private:
  SourceFunction& FunctionAt(const std::string& path, const CountedFile& file,
                             uint32_t line) {
    const Outline& outline = OutlineOf(path);
    const size_t head = outline.FunctionAt(line);
    // A lambda is part of the function around it.
    if (head != kNoStatement) line = outline[head].first_line;
    const auto [entry, is_new] = functions_.try_emplace(
        {path, line}, SourceFunction{{&outline, &file, head}, path});
    if (!is_new) return entry->second;
    for (const uint32_t each : WorkingLines(outline.text(), line)) {
      if (file.HasCode(each, symbols_)) entry->second.lines.insert(each);
    }
    return entry->second;
  }

  const Outline& OutlineOf(const std::string& path) {
    const auto known = outlines_.find(path);
    return known != outlines_.end()
               ? known->second
               : outlines_.try_emplace(path, ReadFile(path)).first->second;
  }

  void AddFunctionsOf(const std::string& path, const CountedFile& file) {
    for (const CountedFunction& counted : file.functions) {
      if (symbols_.count(counted.symbol) == 0) continue;
      SourceFunction& function = FunctionAt(path, file, counted.line);
      function.ran |= counted.ran;
      function.is_kernel |= IsEntryOfKernel(Demangled(counted.symbol));
    }
    for (const auto& [number, line] : file.lines) {
      if (!line.reached || line.functions.count("") == 0) continue;
      const Outline& outline = OutlineOf(path);
      const size_t head = outline.FunctionAt(number);
      if (head != kNoStatement && file.IsOnlyInlined(outline[head]))
        FunctionAt(path, file, number).ran = true;
    }
  }

  void DropOtherOperatorsArms() {
    std::vector<ReachableFunction> all;
    for (const SourceFunction& function : llvm::make_second_range(functions_)) {
      if (function.head != kNoStatement) all.push_back(function);
    }
    for (SourceFunction& function : llvm::make_second_range(functions_)) {
      if (!function.ran || function.head == kNoStatement) continue;
      for (const size_t index : StatementsOfOtherOperators(function, all)) {
        const Statement& statement = (*function.outline)[index];
        for (uint32_t line = statement.first_line; line <= statement.last_line;
             ++line) {
          if (!function.counts->IsReached(line)) function.lines.erase(line);
        }
      }
    }
  }

  // Such as one that only words an error. Returns whether there was one.
  bool DropHelpersOfDroppedCode() {
    bool has_dropped = false;
    for (SourceFunction& helper : llvm::make_second_range(functions_)) {
      if (helper.ran || helper.lines.empty() || helper.head == kNoStatement)
        continue;
      const StringRef name = helper.outline->NameOfFunction(helper.head);
      const auto is_mentioned = [&](bool on_lines) {
        return llvm::any_of(llvm::make_second_range(functions_),
                            [&](const SourceFunction& caller) {
                              return &caller != &helper &&
                                     caller.Mentions(name, on_lines);
                            });
      };
      if (!is_mentioned(false) || is_mentioned(true)) continue;
      helper.lines.clear();
      has_dropped = true;
    }
    return has_dropped;
  }

  // An index into the array itself is checked in any build.
  static bool PointsIntoArray(const SourceFunction& function) {
    if (function.head == kNoStatement) return false;
    const Outline& outline = *function.outline;
    std::set<StringRef> arrays;
    for (const Statement& statement : outline.statements()) {
      const Words words = statement.words;
      const size_t bracket = llvm::find(words, "[") - words.begin();
      if ((statement.function == function.head ||
           statement.function == kNoStatement) &&
          bracket >= 2 && bracket < words.size() &&
          (IsName(words[bracket - 2]) || words[bracket - 2] == ">") &&
          words.front() != "return" &&
          !llvm::is_contained(words.take_front(bracket), "=") &&
          !llvm::is_contained(words.take_front(bracket), "("))
        arrays.insert(words[bracket - 1]);
    }
    for (size_t index = function.head + 1; index < outline[function.head].end;
         ++index) {
      const Words words = outline[index].words;
      for (size_t at = 0; at < words.size(); ++at) {
        const bool is_indexed = at + 1 < words.size() && words[at + 1] == "[" &&
                                (at == 0 || words[at - 1] != "&");
        if (arrays.count(words[at]) > 0 && !is_indexed) return true;
      }
    }
    return false;
  }

  Symbols symbols_;
  std::map<std::string, Outline> outlines_;
  // By file and first line.
  std::map<std::pair<std::string, uint32_t>, SourceFunction> functions_;
};

}  // namespace

void AddOriginalLines(const LineCounts& counts, LineCoverage* coverage) {
  OriginalLines(counts).AddTo(coverage);
}

}  // namespace fluid2phi
