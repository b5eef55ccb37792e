// Libraries often offer a helper twice: for the operator's context, and for a
// device context. A port needs only the second.
#include "port/analysis/passes.h"
#include "syntax/ast_queries.h"

namespace fluid2phi {
namespace {

using namespace clang;
using Words = std::vector<std::string_view>;

Span WholeOf(const FunctionDecl& function, Unit* unit) {
  const Decl* described = function.getDescribedFunctionTemplate();
  return unit->ExpandedSpan(
      (described != nullptr ? described : &function)->getSourceRange());
}

// The function's tokens, with others in the place of some ranges.
Words WordsOf(const Span& whole, const std::map<Range, Words>& replaced,
              Unit* unit) {
  const SourceText& text = unit->TextOf(whole.file);
  Words words;
  for (const Token& token : text.Tokens(whole.range)) {
    const auto around = llvm::find_if(replaced, [&token](const auto& each) {
      return each.first.Contains(token.range);
    });
    if (around == replaced.end()) {
      words.push_back(text.Text(token));
    } else if (around->first.begin == token.range.begin) {
      llvm::append_range(words, around->second);
    }
  }
  return words;
}

bool RepeatsAnOverload(const FunctionDecl& helper, const ContextFunction& facts,
                       Unit* unit) {
  const ParmVarDecl* context = ContextParameter(helper);
  const bool only_takes_device =
      llvm::all_of(facts.sites, [](const Site& site) {
        return site.kind == Site::Kind::kDeviceContext && site.holes.empty();
      });
  if (context == nullptr || isa<CXXMethodDecl>(helper) || facts.body.empty() ||
      helper.getPreviousDecl() != nullptr || !only_takes_device ||
      !facts.problems.empty())
    return false;
  const Span own = WholeOf(helper, unit);
  const unsigned position = context->getFunctionScopeIndex();
  return llvm::any_of(
      helper.getDeclContext()->lookup(helper.getDeclName()),
      [&](const NamedDecl* found) {
        const FunctionDecl* other = found->getAsFunction();
        if (other == nullptr || other == &helper ||
            other->getNumParams() != helper.getNumParams() ||
            WholeOf(*other, unit).file != own.file)
          return false;
        const std::string_view name = other->getParamDecl(position)->getName();
        std::map<Range, Words> ported = {
            {facts.parameter,
             {"const", facts.context_type.spelling, "&", name}}};
        for (const Site& site : facts.sites) ported[site.range] = {name};
        return WordsOf(own, ported, unit) ==
               WordsOf(WholeOf(*other, unit), {}, unit);
      });
}

}  // namespace

void DropIfRepeated(const FunctionDecl& helper, ContextFunction* facts,
                    Unit* unit) {
  if (!RepeatsAnOverload(helper, *facts, unit)) return;
  unit->AddEdit(WholeOf(helper, unit), "");
  facts->overloaded = false;
}

}  // namespace fluid2phi
