#include "port/emit/kernel_functions.h"

#include "llvm/ADT/SetOperations.h"
#include "port/plan/placement.h"

namespace fluid2phi {
namespace {

// Turns the ported text of a class into that of a function with its name.
class ClassAsFunction {
 public:
  ClassAsFunction(const std::string& code, const Entity& entity)
      : text_(code),
        tokens_(text_.Tokens()),
        name_(entity.name.substr(entity.name.rfind(':') + 1)) {}

  // Nothing if it has a base, or a member but for aliases and its one method.
  std::optional<std::string> Text() {
    size_t keyword = 0;
    while (keyword < tokens_.size() &&
           !(llvm::is_contained({"class", "struct"}, Word(keyword)) &&
             Word(keyword + 1) == name_))
      ++keyword;
    if (Word(keyword + 2) != "{") return std::nullopt;
    const size_t end = Closing(keyword + 2);
    for (size_t next = keyword + 3; next < end;) {
      if (!TakeMember(&next)) return std::nullopt;
    }
    if (body_.empty() || Word(end + 1) != ";" || !IsSelfContained())
      return std::nullopt;

    size_t first = 0;
    while (first < keyword && Word(first) != "template") ++first;
    return StrCat(Between(0, Begin(first)), comments_,
                  Between(Begin(first), Begin(keyword)),
                  first == keyword ? "inline " : "", "void ", name_,
                  std::string(text_.Text(parameters_)), " {", aliases_,
                  Between(body_.begin + 1, body_.end),
                  text_.bytes().substr(tokens_[end + 1].range.end));
  }

 private:
  std::string_view Word(size_t index) const {
    return index < tokens_.size() ? text_.Text(tokens_[index]) : "";
  }
  uint32_t Begin(size_t index) const { return tokens_[index].range.begin; }
  std::string Between(uint32_t begin, uint32_t end) const {
    return std::string(text_.Text(Range{begin, end}));
  }

  size_t Closing(size_t index) const {
    int depth = BracketStep(Word(index));
    while (depth > 0 && ++index < tokens_.size())
      depth += BracketStep(Word(index));
    return index;
  }

  bool Mentions(Range range, std::string_view word) const {
    return llvm::any_of(text_.Tokens(range), [&](const Token& token) {
      return text_.Text(token) == word;
    });
  }

  bool TakeMember(size_t* next) {
    const size_t start = *next;
    const std::string comment =
        text_.CommentsIn({tokens_[start - 1].range.end, Begin(start)});
    if (Word(start) == "using" && Word(start + 2) == "=") {
      while (*next < tokens_.size() && Word(*next) != ";") ++*next;
      if (*next == tokens_.size()) return false;
      alias_names_.push_back(Word(start + 1));
      StrAppend(&aliases_, "\n", comment,
                Between(Begin(start), tokens_[(*next)++].range.end));
      return true;
    }
    comments_ += comment;
    if (Word(start) == ";" ||
        (llvm::is_contained({"public", "protected", "private"}, Word(start)) &&
         Word(++*next) == ":")) {
      ++*next;
      return true;
    }
    return body_.empty() && TakeMethod(next);
  }

  bool TakeMethod(size_t* next) {
    if (Word(*next) == "virtual") ++*next;
    if (Word(*next) != "void") return false;
    const std::string_view name = Word(*next + 1);
    const size_t open = *next + (name == "operator" ? 4 : 2);
    if ((name != "Compute" && name != "operator") || Word(open) != "(")
      return false;
    const size_t close = Closing(open);
    const size_t brace = close + (Word(close + 1) == "const" ? 2 : 1);
    *next = Closing(brace) + 1;
    if (Word(brace) != "{" || *next >= tokens_.size()) return false;
    parameters_ = {Begin(open), tokens_[close].range.end};
    body_ = {Begin(brace), tokens_[*next - 1].range.end};
    return true;
  }

  // An alias that the body does not spell may be one that a macro needs.
  bool IsSelfContained() const {
    return !Mentions(body_, "this") && !Mentions(body_, name_) &&
           llvm::all_of(alias_names_, [this](std::string_view alias) {
             return Mentions(body_, alias) && !Mentions(parameters_, alias);
           });
  }

  const SourceText text_;
  const ArrayRef<Token> tokens_;
  const std::string name_;
  std::string comments_;
  std::string aliases_;
  std::vector<std::string_view> alias_names_;
  Range parameters_;
  Range body_;
};

// Those whose Compute the kernel function calls.
std::set<Entity> ClassesOf(const KernelPlan& kernel) {
  std::set<Entity> classes;
  for (const EntryClass& each : kernel.facts->classes) {
    const Chunk* chunk = ChunkAround(*kernel.unit, each.context);
    if (kernel.calls_class && chunk != nullptr)
      llvm::set_union(classes, chunk->defines);
  }
  return classes;
}

}  // namespace

KernelFunctions::KernelFunctions(const std::vector<Part>& parts,
                                 std::string port_namespace,
                                 HelperCollector* collector)
    : namespace_(std::move(port_namespace)), collector_(*collector) {
  std::vector<std::pair<const PortedFunction*, std::set<Entity>>> callers;
  for (const Part& part : parts) {
    callers.emplace_back(part.function(),
                         part.backend
                             ? ClassesOf(part.plan->kernels.at(*part.backend))
                             : std::set<Entity>());
    // A registered class may also have its Compute from a base.
    if (callers.back().second.size() == 1)
      llvm::set_union(functions_, callers.back().second);
    if (!part.backend && part.plan->package_checks)
      callers.push_back({&part.plan->package_checks->function, {}});
  }
  for (const auto& [function, called] : callers) {
    llvm::set_subtract(functions_,
                       called.size() == 1
                           ? llvm::set_difference(function->code.uses, called)
                           : function->code.uses);
    KeepIfNeeded(*function->unit, function->carried.visible);
    for (const auto& [unit, chunks] : function->carried.compiled)
      KeepIfNeeded(*unit, chunks);
  }
}

// A function cannot be specialised in part, derived from or made an object of.
void KernelFunctions::KeepIfNeeded(const UnitFacts& unit,
                                   const Chunks& chunks) {
  std::set<Entity> seen;
  for (const Chunk* chunk : chunks) {
    const Rendering& code = collector_.Render(*chunk, {unit.backend});
    for (const Entity& used : code.uses) {
      if (chunk->defines.count(used) == 0) functions_.erase(used);
    }
    for (const Entity& entity : chunk->defines) {
      if (functions_.count(entity) > 0 &&
          (!seen.insert(entity).second ||
           !ClassAsFunction(code.text, entity).Text()))
        functions_.erase(entity);
    }
  }
}

std::string KernelFunctions::Definition(const Chunk& chunk,
                                        const std::string& text) const {
  // KeepIfNeeded has seen that each of these converts.
  for (const Entity& entity : chunk.defines) {
    if (functions_.count(entity) > 0)
      return ClassAsFunction(text, entity).Text().value_or(text);
  }
  return text;
}

std::string KernelFunctions::WithCalls(const KernelPlan& kernel,
                                       std::string text) const {
  const std::set<Entity> classes = ClassesOf(kernel);
  if (classes.size() != 1 || functions_.count(*classes.begin()) == 0)
    return text;
  // Without its namespace, the call would also find phi's kernel of that name.
  for (const EntryClass& each : kernel.facts->classes)
    text =
        StrReplaceAll(text, {{StrCat(each.spelling, "()", each.method, "("),
                              StrCat(namespace_, "::", each.spelling, "(")}});
  return text;
}

}  // namespace fluid2phi
