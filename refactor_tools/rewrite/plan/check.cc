#include "rewrite/plan/check.h"

#include "base/declaration_text.h"

namespace fluid2phi {
namespace {

// Something that the rewrite broke, with the places of the original text where
// it shows.
struct Fault {
  enum class Kind {
    kMissingDeclaration,
    kOtherError,
    kOtherChoice,
    kLinkError
  };
  Kind kind;
  const ParsedUnit* unit = nullptr;
  std::string message;
  std::vector<Span> places;
  // The uses that added an #include at which it shows.
  std::vector<const Use*> includers;
};

// From the end of the statement or block before `at` to the end of its own.
Range StatementAround(const SourceText& text, uint32_t at) {
  const auto ends_statement = [&text](Range token) {
    return token.empty() || text.Text(token) == ";";
  };
  Range range{at, at};
  while (!ends_statement(text.TokenBefore(range.begin)))
    range.begin = text.TokenBefore(range.begin).begin;
  while (!ends_statement(text.TokenAfter(range.end)))
    range.end = text.TokenAfter(range.end).end;
  return range;
}

class RewriteCheck {
 public:
  RewriteCheck(const TreeUses& all_uses, const Rules& rules,
               Decisions* decisions, SourceTree* tree, Parser* parser)
      : all_uses_(all_uses),
        rules_(rules),
        decisions_(*decisions),
        tree_(*tree),
        parser_(*parser) {}

  Rewritten Run() {
    std::set<const ParsedUnit*> failing = FirstUnitsToCheck();
    for (;;) {
      rewritten_ =
          RewriteFiles(all_uses_, decisions_, rules_, kept_includes_, &tree_);
      // The others wait until these pass, since each repair may touch their
      // headers.
      std::vector<Fault> faults = Check(failing);
      if (faults.empty() && failing.empty()) faults = LinkFaults();
      if (faults.empty() && failing.empty()) return std::move(rewritten_);
      failing.clear();
      std::vector<std::function<void()>> repairs;
      for (const Fault& fault : faults) {
        failing.insert(fault.unit);
        Repair(fault, &repairs);
      }
      if (repairs.empty() && !faults.empty())
        throw CannotRun("the rewrite breaks " +
                        DisplayPath(faults.front().unit->source.path) +
                        ", and no edit is to blame: " + faults.front().message);
      for (const auto& repair : repairs) repair();
    }
  }

 private:
  // A few units that between them read each widely shared header. A repair
  // there means checking all its users again, so those faults should show
  // first.
  std::set<const ParsedUnit*> FirstUnitsToCheck() const {
    constexpr size_t kWidely = 8;
    constexpr size_t kUnitsPerHeader = 2;
    std::map<std::pair<std::string, Backend>, size_t> readers;
    for (const ParsedUnit& unit : all_uses_.units) {
      for (const std::string& path : unit.files)
        ++readers[{path, unit.source.backend}];
    }
    std::set<const ParsedUnit*> chosen;
    std::map<std::pair<std::string, Backend>, size_t> times_covered;
    for (const ParsedUnit& unit : all_uses_.units) {
      const auto lacks_units = [&](const std::string& path) {
        return readers[{path, unit.source.backend}] >= kWidely &&
               times_covered[{path, unit.source.backend}] < kUnitsPerHeader;
      };
      if (llvm::none_of(unit.files, lacks_units)) continue;
      chosen.insert(&unit);
      for (const std::string& path : unit.files)
        ++times_covered[{path, unit.source.backend}];
    }
    return chosen;
  }

  Span Original(const Span& now) const {
    const auto file = rewritten_.files.find(now.file);
    const uint32_t at = file != rewritten_.files.end()
                            ? file->second.OriginOf(now.range.begin)
                            : now.range.begin;
    return {now.file, {at, at}};
  }

  std::vector<const Use*> IncludersAt(const Span& now) const {
    std::vector<const Use*> includers;
    const auto file = rewritten_.files.find(now.file);
    const auto uses = decisions_.uses().find(now.file);
    if (file == rewritten_.files.end() || uses == decisions_.uses().end())
      return includers;
    const StringRef rest =
        StringRef(file->second.bytes()).substr(now.range.begin);
    for (const Use* use : uses->second) {
      for (const Edit& edit : decisions_.EditsOf(*use)) {
        if (llvm::any_of(edit.Includes(), [rest](const std::string& each) {
              return !each.empty() && rest.starts_with(each);
            }))
          includers.push_back(use);
      }
    }
    return includers;
  }

  std::vector<const HeaderUse*> RemovedIncludes(const ParsedUnit& unit) const {
    std::vector<const HeaderUse*> removed;
    for (const HeaderUse& header : rewritten_.headers) {
      if (!header.why_stays &&
          std::binary_search(unit.files.begin(), unit.files.end(),
                             header.where.file))
        removed.push_back(&header);
    }
    return removed;
  }

  // Of all units that changed, if `only` is empty.
  std::vector<Fault> Check(const std::set<const ParsedUnit*>& only) {
    Texts planned;
    for (const auto& [path, text] : rewritten_.files)
      planned[path] = text.bytes();
    std::vector<const ParsedUnit*> units;
    std::vector<Source> sources;
    for (const ParsedUnit& unit : all_uses_.units) {
      if (!only.empty() && only.count(&unit) == 0) continue;
      after_.erase(&unit);
      if (llvm::none_of(unit.files, [&planned](const std::string& path) {
            return planned.count(path) > 0;
          }))
        continue;
      units.push_back(&unit);
      sources.emplace_back(unit.source).is_strict =
          !parser_.ReachesPreamble(unit.source.path) &&
          !RemovedIncludes(unit).empty();
    }
    std::vector<Fault> faults;
    size_t next = 0;
    const WantedFacts wanted{"", /*uses=*/false, /*bindings=*/true,
                             /*all_errors=*/true};
    parser_.Parse(
        "check", sources, wanted,
        [&](UnitFacts result) {
          const ParsedUnit& unit = *units[next++];
          for (const ParseError& error : result.errors) {
            Fault& fault = faults.emplace_back(
                Fault{error.kind == ParseError::Kind::kUndeclared
                          ? Fault::Kind::kMissingDeclaration
                          : Fault::Kind::kOtherError,
                      &unit, "the result would not compile: " + error.message});
            for (const Span& place : error.trail)
              fault.places.push_back(Original(place));
            if (!error.trail.empty())
              fault.includers = IncludersAt(error.trail.front());
          }
          if (result.errors.empty())
            CompareChoices(unit, result.bindings, &faults);
          after_[&unit] = std::move(result.bindings);
        },
        planned);
    return faults;
  }

  void CompareChoices(const ParsedUnit& unit, const Bindings& after,
                      std::vector<Fault>* faults) const {
    constexpr char kMessage[] =
        "the result would choose another overload, specialisation or trait";
    for (const auto& [scope, before] : unit.bindings.choices) {
      const auto now = after.choices.find(scope);
      if (now == after.choices.end() || now->second.digest != before.digest)
        faults->push_back(
            {Fault::Kind::kOtherChoice, &unit, kMessage, {before.where}});
    }
    for (const auto& [scope, now] : after.choices) {
      if (unit.bindings.choices.count(scope) == 0)
        faults->push_back({Fault::Kind::kOtherChoice,
                           &unit,
                           kMessage,
                           {Original(now.where)}});
    }
  }

  std::vector<Fault> LinkFaults() const {
    const auto after = [this](const ParsedUnit& unit) -> const Bindings& {
      return after_.count(&unit) > 0 ? after_.at(&unit) : unit.bindings;
    };
    llvm::DenseMap<uint64_t, const ParsedUnit*> old_definers;
    llvm::DenseSet<uint64_t> defined;
    for (const ParsedUnit& unit : all_uses_.units) {
      for (const uint64_t symbol : unit.bindings.exports)
        old_definers[symbol] = &unit;
      defined.insert(after(unit).exports.begin(), after(unit).exports.end());
    }
    std::vector<Fault> faults;
    for (const ParsedUnit& unit : all_uses_.units) {
      std::set<std::string> never_defined;
      for (const auto& [symbol, import] : unit.bindings.imports) {
        if (!old_definers.contains(symbol)) never_defined.insert(import.name);
      }
      for (const auto& [symbol, import] : after(unit).imports) {
        if (defined.contains(symbol) || never_defined.count(import.name) > 0)
          continue;
        const std::string message =
            "the result would not link: " + import.name +
            " would be defined for other types than it is called with";
        const ParsedUnit* definer = old_definers.lookup(symbol);
        faults.push_back(definer != nullptr
                             ? Fault{Fault::Kind::kLinkError, definer, message}
                             : Fault{Fault::Kind::kLinkError,
                                     &unit,
                                     message,
                                     {Original(import.used_at)}});
      }
    }
    return faults;
  }

  std::function<void()> Undoing(const Use& use, const Fault& fault) {
    return [this, &use, message = fault.message] {
      decisions_.MustStay(use.node,
                          {use.where, Diag::kRewriteFailsCheck, message});
    };
  }

  // Uses that would take many others along are given up last, as are those of a
  // type that templates are specialised on.
  static constexpr size_t kAnyCost = SIZE_MAX;
  static constexpr size_t kCosts[] = {200, 2000, kAnyCost};

  // Adds a repair for each use in the span that changes, and takes at most
  // `cost` nodes along.
  void TakeBack(const Span& span, size_t cost, const Fault& fault,
                std::vector<std::function<void()>>* repairs) {
    const auto uses = decisions_.uses().find(span.file);
    if (uses == decisions_.uses().end()) return;
    for (const Use* use : uses->second) {
      const Rule* rule = rules_.Find(use->rule);
      const bool is_widespread =
          use->rule.empty() || (rule != nullptr && rule->selects);
      if (!span.range.Contains(use->where.range) ||
          decisions_.WhyStays(use->node) != nullptr ||
          (cost != kAnyCost &&
           (is_widespread || decisions_.TakesAlongMoreThan(cost, use->node))))
        continue;
      repairs->push_back(Undoing(*use, fault));
    }
  }

  void PutBackIncludes(const Fault& fault,
                       std::vector<std::function<void()>>* repairs) {
    for (const HeaderUse* header : RemovedIncludes(*fault.unit)) {
      repairs->emplace_back(
          [this, where = header->where, message = fault.message] {
            kept_includes_[where] = {where, Diag::kStillNeeded,
                                     "without it, " + message};
          });
    }
  }

  // Takes back the edits in ever wider ranges around the fault, until one has
  // any.
  void Repair(const Fault& fault, std::vector<std::function<void()>>* repairs) {
    const size_t before = repairs->size();
    for (const Use* use : fault.includers)
      repairs->push_back(Undoing(*use, fault));
    if (repairs->size() > before) return;
    const auto around_places = [&](Range (*circle)(const SourceText&, uint32_t),
                                   size_t cost) {
      for (const Span& place : fault.places) {
        if (repairs->size() > before || !tree_.IsEditable(place.file)) continue;
        TakeBack({place.file, place.range.empty()
                                  ? circle(tree_.files().Text(place.file),
                                           place.range.begin)
                                  : place.range},
                 cost, fault, repairs);
      }
    };
    if (fault.kind == Fault::Kind::kMissingDeclaration)
      PutBackIncludes(fault, repairs);
    for (const size_t cost : kCosts) {
      if (fault.kind == Fault::Kind::kLinkError && cost != kAnyCost) continue;
      around_places(StatementAround, cost);
      around_places(DeclarationAround, cost);
    }
    for (const size_t cost : kCosts) {
      if (repairs->size() == before)
        TakeBack({fault.unit->source.path, {0, UINT32_MAX}}, cost, fault,
                 repairs);
    }
    if (repairs->size() == before) PutBackIncludes(fault, repairs);
    if (repairs->size() > before) return;
    for (const std::string& path : fault.unit->files)
      TakeBack({path, {0, UINT32_MAX}}, kAnyCost, fault, repairs);
  }

  const TreeUses& all_uses_;
  const Rules& rules_;
  Decisions& decisions_;
  SourceTree& tree_;
  Parser& parser_;
  Rewritten rewritten_;
  std::map<Span, Problem> kept_includes_;
  std::map<const ParsedUnit*, Bindings> after_;
};

}  // namespace

Rewritten RewriteWhatPasses(const TreeUses& all_uses, const Rules& rules,
                            Decisions* decisions, SourceTree* tree,
                            Parser* parser) {
  return RewriteCheck(all_uses, rules, decisions, tree, parser).Run();
}

}  // namespace fluid2phi
