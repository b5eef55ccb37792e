// A pragma inside a declaration travels with that. One between declarations may
// change all that follow it, so each of those gets it again.
#include "llvm/ADT/StringExtras.h"
#include "port/analysis/passes.h"

namespace fluid2phi {
namespace {

using namespace clang;

enum class PragmaKind {
  kHarmless,  // No value depends on it. Pragmas of macros are traced as those.
  kPack,
  kOption,  // These four are GCC's options for the functions that follow.
  kPushOptions,
  kPopOptions,
  kResetOptions,
  kSwitch,        // A switch of the C standard, which DEFAULT puts back.
  kRefusesNamed,  // It cannot be carried, nor can the declarations it names.
  kRefusesLater,  // The same for all that follow it.
};

// The first row that a pragma starts with counts. Compilers ignore a pragma
// that no row has.
constexpr std::pair<const char*, PragmaKind> kPragmas[] = {
    {"pack", PragmaKind::kPack},
    {"GCC optimize", PragmaKind::kOption},
    {"GCC target", PragmaKind::kOption},
    {"GCC push_options", PragmaKind::kPushOptions},
    {"GCC pop_options", PragmaKind::kPopOptions},
    {"GCC reset_options", PragmaKind::kResetOptions},
    {"STDC CX_LIMITED_RANGE", PragmaKind::kSwitch},
    {"STDC FENV_ACCESS", PragmaKind::kSwitch},
    {"STDC FP_CONTRACT", PragmaKind::kSwitch},
    {"GCC dependency", PragmaKind::kHarmless},
    {"GCC diagnostic", PragmaKind::kHarmless},
    {"GCC error", PragmaKind::kHarmless},
    {"GCC poison", PragmaKind::kHarmless},
    {"GCC system_header", PragmaKind::kHarmless},
    {"GCC visibility", PragmaKind::kHarmless},
    {"GCC warning", PragmaKind::kHarmless},
    {"clang assume_nonnull", PragmaKind::kHarmless},
    {"clang deprecated", PragmaKind::kHarmless},
    {"clang diagnostic", PragmaKind::kHarmless},
    {"clang final", PragmaKind::kHarmless},
    {"clang optimize", PragmaKind::kHarmless},
    {"clang poison", PragmaKind::kHarmless},
    {"clang system_header", PragmaKind::kHarmless},
    {"omp declare simd", PragmaKind::kHarmless},
    {"omp declare target", PragmaKind::kHarmless},
    {"omp end declare target", PragmaKind::kHarmless},
    {"omp threadprivate", PragmaKind::kRefusesNamed},
    {"redefine_extname", PragmaKind::kRefusesNamed},
    {"weak", PragmaKind::kRefusesNamed},
    {"GCC", PragmaKind::kRefusesLater},
    {"STDC", PragmaKind::kRefusesLater},
    {"align", PragmaKind::kRefusesLater},
    {"clang", PragmaKind::kRefusesLater},
    {"float_control", PragmaKind::kRefusesLater},
    {"ms_struct", PragmaKind::kRefusesLater},
    {"omp", PragmaKind::kRefusesLater},
    {"options", PragmaKind::kRefusesLater},
    {"scalar_storage_order", PragmaKind::kRefusesLater}};

std::vector<std::string> WordsOfPragma(const std::string& pragma) {
  const SourceText text(pragma);
  std::vector<std::string> words;
  for (const Token& token : text.Tokens()) words.emplace_back(text.Text(token));
  return words;
}

PragmaKind KindOfPragma(const std::string& pragma) {
  const std::string words = llvm::join(WordsOfPragma(pragma), " ") + " ";
  for (const auto& [start, kind] : kPragmas) {
    if (StringRef(words).starts_with(std::string(start) + " ")) return kind;
  }
  return PragmaKind::kHarmless;
}

// The pragmas that are in force at some point of a unit.
class PragmaState {
 public:
  void Apply(const std::string& pragma) {
    const std::string line = "#pragma " + pragma + "\n";
    const std::vector<std::string> words = WordsOfPragma(pragma);
    switch (KindOfPragma(pragma)) {
      case PragmaKind::kPack:
        Pack(words);
        break;
      case PragmaKind::kOption:
        options_ += line;
        break;
      case PragmaKind::kPushOptions:
        saved_options_.push_back(options_);
        break;
      case PragmaKind::kPopOptions:
        if (!saved_options_.empty()) options_ = saved_options_.pop_back_val();
        break;
      case PragmaKind::kResetOptions:
        options_.clear();
        break;
      case PragmaKind::kSwitch:
        switches_[words[1]] = line;
        if (words.back() == "DEFAULT") switches_.erase(words[1]);
        break;
      case PragmaKind::kHarmless:
      case PragmaKind::kRefusesNamed:
      case PragmaKind::kRefusesLater:
        break;
    }
  }

  void Wrap(bool has_record, Chunk* chunk) const {
    const auto add = [chunk](const std::string& opening,
                             const std::string& closing) {
      chunk->opening_pragmas += opening;
      chunk->closing_pragmas += "\n#pragma " + closing;
    };
    if (has_record && !packing_.empty())
      add("#pragma pack(push, " + packing_ + ")\n", "pack(pop)");
    if (!options_.empty())
      add("#pragma GCC push_options\n" + options_, "GCC pop_options");
    for (const auto& [name, line] : switches_)
      add(line, "STDC " + name + " DEFAULT");
  }

 private:
  // pack(), pack(N), pack(push[, LABEL][, N]) or pack(pop[, LABEL]).
  void Pack(const std::vector<std::string>& words) {
    std::string label;
    std::string size;
    for (const std::string& word : llvm::drop_begin(words)) {
      if (llvm::isDigit(word.front())) {
        size = word;
      } else if (isAsciiIdentifierStart(word.front()) && word != "push" &&
                 word != "pop") {
        label = word;
      }
    }
    if (llvm::is_contained(words, "push")) {
      saved_packings_.emplace_back(label, packing_);
      if (!size.empty()) packing_ = size;
    } else if (llvm::is_contained(words, "pop")) {
      for (bool is_done = false; !is_done && !saved_packings_.empty();) {
        is_done = label.empty() || saved_packings_.back().first == label;
        packing_ = saved_packings_.pop_back_val().second;
      }
    } else if (label.empty()) {
      packing_ = size;
    }
  }

  std::string packing_;
  llvm::SmallVector<std::pair<std::string, std::string>> saved_packings_;
  std::string options_;
  llvm::SmallVector<std::string> saved_options_;
  std::map<std::string, std::string> switches_;
};

class PragmaApplier {
 public:
  explicit PragmaApplier(Unit* unit) : unit_(*unit) {
    for (const Directives::Pragma& each : unit_.directives.pragmas)
      Add(each, /*is_taken=*/true);
    for (const SourceRange skipped : unit_.directives.skipped)
      AddSkipped(skipped);
    if (events_.empty()) return;
    llvm::stable_sort(events_, [this](const Event& a, const Event& b) {
      return unit_.IsBefore(a.pragma.at, b.pragma.at);
    });
    for (auto [at, chunk] :
         llvm::zip(unit_.chunk_locations, unit_.facts().chunks)) {
      if (!chunk.defines.begin()->is_macro()) ApplyTo(at, &chunk);
    }
  }

 private:
  struct Event {
    Directives::Pragma pragma;
    Span span;
    bool is_taken;
  };

  void Add(const Directives::Pragma& pragma, bool is_taken) {
    const PragmaKind kind = KindOfPragma(pragma.text);
    // Only these reach past the end of the declaration that holds them.
    if (kind == PragmaKind::kHarmless ||
        (kind != PragmaKind::kPack && unit_.ChunkAt(pragma.at) != nullptr))
      return;
    events_.push_back({pragma, unit_.ExpandedSpan(pragma.at), is_taken});
  }

  void AddSkipped(SourceRange skipped) {
    const Span span = unit_.ExpandedSpan(skipped);
    if (span.file.empty()) return;
    const SourceText& text = unit_.TextOf(span.file);
    for (const Token& token : text.Tokens(span.range)) {
      if (text.Text(token) != "pragma" ||
          text.WordBefore(token.range.begin) != "#")
        continue;
      Add({skipped.getBegin().getLocWithOffset(
               static_cast<int>(token.range.begin - span.range.begin)),
           StringRef(text.Text(Range{token.range.end,
                                     text.Directive(token.range.begin).end}))
               .trim()
               .str()},
          /*is_taken=*/false);
    }
  }

  // The innermost arm of an #if that holds the pragma and not the chunk.
  const Branch* ArmOf(const Event& event, const Chunk& chunk) const {
    for (const Branch& arm :
         llvm::reverse(unit_.TextOf(event.span.file).Branches())) {
      if (!arm.condition.empty() && arm.content.Contains(event.span.range))
        return chunk.span.file == event.span.file &&
                       arm.content.Contains(chunk.span.range)
                   ? nullptr
                   : &arm;
    }
    return nullptr;
  }

  // With the pragmas under `flipped` taken if they were not, and the other way.
  Chunk Wrapped(const std::vector<const Event*>& earlier, const Chunk& chunk,
                const std::string& flipped) const {
    const SourceText& text = unit_.TextOf(chunk.span.file);
    PragmaState state;
    for (const Event* event : earlier) {
      const Branch* arm = ArmOf(*event, chunk);
      if (arm == nullptr || event->is_taken != (arm->condition == flipped))
        state.Apply(event->pragma.text);
    }
    Chunk wrapped;
    // A macro may hide the word that opens a class.
    const bool has_record =
        llvm::any_of(text.Tokens(chunk.span.range), [&](const Token& token) {
          const StringRef word = text.Text(token);
          return llvm::is_contained({"class", "struct", "union"}, word) ||
                 (token.range.begin == chunk.span.range.begin &&
                  word.upper() == word);
        });
    state.Wrap(has_record, &wrapped);
    return wrapped;
  }

  void ApplyTo(SourceLocation at, Chunk* chunk) {
    std::vector<const Event*> earlier;
    for (const Event& event : events_) {
      const PragmaKind kind = KindOfPragma(event.pragma.text);
      const bool is_earlier = unit_.IsBefore(event.pragma.at, at) &&
                              !(event.span.file == chunk->span.file &&
                                chunk->span.range.Contains(event.span.range));
      if (is_earlier) earlier.push_back(&event);
      const bool refuses =
          kind == PragmaKind::kRefusesLater
              ? is_earlier
              : kind == PragmaKind::kRefusesNamed && Names(event, *chunk);
      if (refuses && event.is_taken) {
        unit_.Annotate(
            at, Refusal{Diag::kNotCarried,
                        "`#pragma " + event.pragma.text +
                            "` applies to this, and cannot be carried; "
                            "use an attribute or a keyword in its place"});
        // With pragmas, a kernel is carried as its whole class, which has that
        // refusal.
        chunk->opening_pragmas = "\n";
      } else if (refuses) {
        chunk->conditional_pragmas.emplace(event.span, false);
      }
    }
    const Chunk parsed = Wrapped(earlier, *chunk, "");
    chunk->opening_pragmas += parsed.opening_pragmas;
    chunk->closing_pragmas = parsed.closing_pragmas;
    for (const Event* event : earlier) {
      const Branch* arm = ArmOf(*event, *chunk);
      if (arm != nullptr &&
          Wrapped(earlier, *chunk, arm->condition).opening_pragmas !=
              parsed.opening_pragmas)
        chunk->conditional_pragmas.emplace(event->span, event->is_taken);
    }
  }

  static bool Names(const Event& event, const Chunk& chunk) {
    const std::vector<std::string> words = WordsOfPragma(event.pragma.text);
    return llvm::any_of(chunk.defines, [&words](const Entity& entity) {
      return llvm::is_contained(llvm::drop_begin(words), entity.word());
    });
  }

  Unit& unit_;
  std::vector<Event> events_;
};

}  // namespace

void ApplyPragmas(Unit* unit) { const PragmaApplier applier(unit); }

}  // namespace fluid2phi
