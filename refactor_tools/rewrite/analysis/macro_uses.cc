#include "clang/Lex/MacroArgs.h"
#include "rewrite/analysis/find_uses.h"
#include "rewrite/analysis/use_finder.h"

namespace fluid2phi {
namespace {

class MacroWatcher : public clang::PPCallbacks {
 public:
  MacroWatcher(const Rules& rules, Unit* unit)
      : rules_(rules), unit_(*unit), facts_(unit->facts().uses) {}

  void MacroExpands(const clang::Token& name,
                    const clang::MacroDefinition& macro,
                    clang::SourceRange /*range*/,
                    const clang::MacroArgs* arguments) override {
    if (!unit_.IsUsers(name.getLocation())) return;
    const clang::MacroInfo& definition = *macro.getMacroInfo();
    const Origin origin = unit_.OriginOf(definition.getDefinitionLoc());
    if (origin == Origin::kUser && arguments != nullptr)
      NoteQuoted(definition, *arguments);
    const Rule* rule = rules_.Find(name.getIdentifierInfo()->getName());
    const Span token =
        rule != nullptr ? SpelledToken(name.getLocation(), &unit_) : Span();
    if (token.file.empty() || rule->kind != Rule::Kind::kRename) return;
    if (rule->built_in && origin == Origin::kUser) {
      facts_.look_alikes.insert(token);
    } else {
      Rename(*rule, token);
    }
  }

 private:
  void Rename(const Rule& rule, const Span& token) {
    const Node node = NodeAt(token, rule.from);
    facts_.uses.insert(
        {token,
         rule.from,
         node,
         {{token.range, rule.to, {}, Including(rule.includes)}}});
    const SourceText& text = unit_.TextOf(token.file);
    uint32_t end = 0;
    const std::vector<Range> arguments = text.Arguments(token.range.end, &end);
    if (rule.by == Rule::Code::kPort) {
      facts_.stay_reasons.insert(
          {node,
           {token, Diag::kNeedsPort, "it goes when the operator is ported"}});
    } else if (!rule.refusal.empty()) {
      facts_.stay_reasons.insert(
          {node, {token, Diag::kNotInTree, rule.refusal}});
    } else if (rule.built_in && !arguments.empty() &&
               NamesPlaceType(text.Text(arguments[0]))) {
      facts_.stay_reasons.insert(
          {node, {token, Diag::kFluidInterface, "phi's Place is no variant"}});
    }
  }

  void NoteQuoted(const clang::MacroInfo& definition,
                  const clang::MacroArgs& arguments) {
    const ArrayRef<clang::Token> body = definition.tokens();
    for (size_t i = 0; i < body.size(); ++i) {
      const int parameter =
          body[i].getIdentifierInfo() != nullptr
              ? definition.getParameterNum(body[i].getIdentifierInfo())
              : -1;
      // ", ##__VA_ARGS__" pastes nothing.
      const bool follows =
          i > 0 &&
          body[i - 1].isOneOf(clang::tok::hash, clang::tok::hashhash) &&
          !(i > 1 && body[i - 2].is(clang::tok::comma) &&
            body[i - 1].is(clang::tok::hashhash));
      const bool precedes =
          i + 1 < body.size() && body[i + 1].is(clang::tok::hashhash);
      if (parameter < 0 || !(follows || precedes)) continue;
      for (const clang::Token* token = arguments.getUnexpArgument(parameter);
           token->isNot(clang::tok::eof); ++token) {
        facts_.quoted.insert(SpelledToken(token->getLocation(), &unit_));
      }
    }
  }

  const Rules& rules_;
  Unit& unit_;
  UseFacts& facts_;
};

}  // namespace

void WatchMacroUses(clang::Preprocessor& preprocessor, const Rules& rules,
                    Unit* unit) {
  preprocessor.addPPCallbacks(std::make_unique<MacroWatcher>(rules, unit));
}

}  // namespace fluid2phi
