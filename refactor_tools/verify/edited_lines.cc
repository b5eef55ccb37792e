#include "verify/edited_lines.h"

#include "base/files.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetOperations.h"
#include "verify/build_steps.h"
#include "verify/line_counts.h"
#include "verify/statement_prints.h"
#include "verify/working_lines.h"

namespace fluid2phi {
namespace {

// What a declaration or a #define gives a value. Empty for other statements.
StringRef NameDefinedBy(const Statement& statement) {
  const Words words = statement.words;
  if (words.front() == "#")
    return words.size() > 2 && words[1] == "define" ? words[2] : "";
  if (words.front() == "typedef") return words.back();
  const auto* sign = llvm::find_if(words, [](StringRef word) {
    return word == "=" || word == "[" || word == "{";
  });
  return sign != words.end() && sign - words.begin() >= 2 &&
                 IsName(*std::prev(sign))
             ? *std::prev(sign)
             : "";
}

struct PortFile {
  PortFile(const std::string& path, const CountedFile& counts)
      : outline(ReadFile(path)), counts(counts) {}

  bool HasAnyCode(const Statement& statement) const {
    return counts.lines.lower_bound(statement.first_line) !=
           counts.lines.upper_bound(statement.last_line);
  }

  // In `if (rare) x = 1;` the line runs whenever its condition does.
  bool HasRun(const Statement& statement) const {
    const bool shares_line =
        statement.parent != kNoStatement &&
        statement.parent != statement.function &&
        outline[statement.parent].last_line == statement.first_line;
    if (!shares_line) return counts.IsReached(statement);
    return std::any_of(counts.lines.lower_bound(statement.first_line),
                       counts.lines.upper_bound(statement.last_line),
                       [&statement](const auto& line) {
                         return line.first == statement.first_line
                                    ? line.second.reached_whole
                                    : line.second.reached;
                       });
  }

  Outline outline;
  const CountedFile& counts;
  std::set<size_t> edited;
};

class EditedLines {
 public:
  EditedLines(const CountedPort& port, const ManifestOperator& op,
              const fs::path& counts)
      : port_(port) {
    SortSources(op);
    counts_ = ReadLineCounts(counts, port.build, [this](StringRef object) {
      return llvm::none_of(others_, [object](const std::string& source) {
        return object.ends_with("/" + source + ".o");
      });
    });
    for (const auto& [path, file] : counts_.files) AddFile(path, file);
    // A header of constants has no code, so gcov does not list it.
    for (const std::string& path :
         llvm::make_first_range(port.manifest->statements)) {
      if (IsHeader(path) && IsChanged(path))
        AddFile(port.folder / path, counts_.files[port.folder / path]);
    }
    FindOwnFunctions();
    while (SpreadToUses()) continue;
  }

  void AddTo(LineCoverage* coverage) const {
    for (const auto& [path, file] : files_) {
      for (const size_t index : file.edited) {
        const Statement& statement = file.outline[index];
        if (!IsOwn(file, statement)) continue;
        const bool is_reached = file.HasRun(statement);
        coverage->edited.try_emplace({path, statement.first_line}, true)
            .first->second &= is_reached;
        if (!is_reached)
          coverage->AddLiterals(file.outline, statement.function);
      }
    }
  }

 private:
  bool IsChanged(const std::string& path) const {
    const auto written = port_.manifest->files.find(path);
    return fs::exists(port_.folder / path) &&
           (written == port_.manifest->files.end() ||
            written->second != Fingerprint(ReadFile(port_.folder / path)));
  }

  // Reading the counts of a whole library for each operator would take hours.
  void SortSources(const ManifestOperator& op) {
    for (const ManifestOperator& each : port_.manifest->operators) {
      if (each.result.name != op.result.name)
        llvm::set_union(others_, PortSourcesOf(each));
    }
    for (const std::string& source : PortSourcesOf(op)) {
      if (others_.erase(source) == 0) exclusive_.insert(port_.folder / source);
    }
    // The operator may have been edited to call into another's edited file.
    for (auto source = others_.begin(); source != others_.end();)
      source = IsChanged(*source) ? others_.erase(source) : std::next(source);
  }

  void AddFile(const std::string& path, const CountedFile& counts) {
    if (!IsInside(path, port_.folder.string()) ||
        IsInside(path, (port_.folder / kWorkFolder).string()) ||
        (!port_.manifest->package.empty() &&
         IsInside(path, (port_.folder / kPackageFolder).string())))
      return;
    const auto [entry, is_new] = files_.try_emplace(path, path, counts);
    const std::string relative =
        fs::path(path).lexically_relative(port_.folder);
    if (!is_new || !IsChanged(relative)) return;
    PortFile& file = entry->second;
    if (const auto prints = port_.manifest->statements.find(relative);
        prints != port_.manifest->statements.end()) {
      file.edited = EditedStatements(prints->second, file.outline);
      return;
    }
    std::set<uint32_t> working;
    for (const auto& [index, statement] :
         llvm::enumerate(file.outline.statements())) {
      if (statement.function == index)
        working = WorkingLines(file.outline.text(), statement.first_line);
      if (statement.function != kNoStatement &&
          working.count(statement.first_line) > 0)
        file.edited.insert(index);
    }
  }

  // A kernel for SelectedRows is only found by its name in the registry, so it
  // is the operator's if no other operator needs its file.
  void FindOwnFunctions() {
    Symbols roots;
    for (const auto& [path, file] : files_) {
      for (const CountedFunction& function : file.counts.functions) {
        if (function.ran || (exclusive_.count(path) > 0 &&
                             StringRef(Demangled(function.symbol).parameters)
                                 .starts_with("(phi::CPUContext const&")))
          roots.insert(function.symbol);
      }
    }
    own_ = counts_.calls.From(roots);
  }

  // A constant, a type or a macro has no code of its own. What runs is each
  // statement that uses it. Returns whether it found more of those.
  bool SpreadToUses() {
    bool has_spread = false;
    const auto mark_uses = [&has_spread](StringRef name, size_t begin,
                                         size_t end, PortFile* file) {
      for (size_t index = begin; index < end; ++index) {
        if (llvm::is_contained(file->outline[index].words, name))
          has_spread |= file->edited.insert(index).second;
      }
    };
    for (PortFile& file : llvm::make_second_range(files_)) {
      for (const size_t index : file.edited) {
        const Statement& statement = file.outline[index];
        const StringRef name = NameDefinedBy(statement);
        if (name.empty() || statement.function == index) continue;
        if (statement.function == kNoStatement ||
            statement.words.front() == "#") {
          for (PortFile& user : llvm::make_second_range(files_))
            mark_uses(name, 0, user.outline.statements().size(), &user);
        } else if (!file.HasAnyCode(statement)) {
          mark_uses(name, index, file.outline[statement.parent].end, &file);
        }
      }
    }
    return has_spread;
  }

  bool HasOwnCode(const PortFile& file, const Statement& statement) const {
    return std::any_of(file.counts.lines.lower_bound(statement.first_line),
                       file.counts.lines.upper_bound(statement.last_line),
                       [this](const auto& line) {
                         return line.second.reached ||
                                llvm::any_of(line.second.functions,
                                             [this](const std::string& each) {
                                               return !each.empty() &&
                                                      own_.count(each) > 0;
                                             });
                       });
  }

  bool IsOwn(const PortFile& file, const Statement& statement) const {
    if (HasOwnCode(file, statement)) return true;
    // Inlined code does not say whose it is: the function around it has to.
    if (statement.function == kNoStatement ||
        llvm::none_of(
            llvm::seq_inclusive(statement.first_line, statement.last_line),
            [&file](uint32_t line) { return file.counts.HasCode(line, {}); }))
      return false;
    const auto body =
        llvm::seq(statement.function, file.outline[statement.function].end);
    if (llvm::any_of(body, [&](size_t index) {
          return HasOwnCode(file, file.outline[index]);
        }))
      return true;
    const StringRef name = file.outline.NameOfFunction(statement.function);
    return llvm::any_of(
        llvm::make_second_range(files_), [&](const PortFile& caller) {
          return llvm::any_of(caller.outline.statements(),
                              [&](const Statement& each) {
                                return llvm::is_contained(each.words, name) &&
                                       HasOwnCode(caller, each);
                              });
        });
  }

  const CountedPort& port_;
  // The sources that only other operators need, relative to the folder, and the
  // real paths of those that only this one does.
  std::set<std::string> others_, exclusive_;
  LineCounts counts_;
  std::map<std::string, PortFile> files_;
  Symbols own_;
};

}  // namespace

void AddEditedLines(const CountedPort& port, const ManifestOperator& op,
                    const fs::path& counts, LineCoverage* coverage) {
  if (!fs::exists(counts)) throw CannotRun("the port wrote no counts");
  EditedLines(port, op, counts).AddTo(coverage);
}

}  // namespace fluid2phi
