#include "syntax/if_condition.h"

#include "base/source_text.h"

namespace fluid2phi {
namespace {

class ConditionReader {
 public:
  ConditionReader(const std::string& condition,
                  llvm::function_ref<Truth(StringRef)> is_defined,
                  int oldest_cuda)
      : text_(condition), is_defined_(is_defined), oldest_cuda_(oldest_cuda) {}

  Truth Any() {
    const Truth left = All();
    return Take("||") ? Joined(left, /*is_or=*/true, Any()) : left;
  }

 private:
  Truth All() {
    const Truth left = Operand();
    return Take("&&") ? Joined(left, /*is_or=*/false, All()) : left;
  }

  Truth Operand() {
    const bool is_number = Word() != "defined" && Word() != "!";
    const std::string first = Word().str();
    const Truth value = Unary();
    if (IsAtEnd()) return value;
    // A comparison, or a call of a macro. An undefined version counts as 0.
    const StringRef relation = Word();
    const size_t bound_at = next_ + 1;
    for (int depth = 0; !Word().empty() && (depth > 0 || !IsAtEnd()); ++next_)
      depth += (Word() == "(") - (Word() == ")");
    int bound = 0;
    if (first == "CUDA_VERSION" && next_ == bound_at + 1 &&
        (relation == ">=" || relation == "<") &&
        !StringRef(text_.Text(text_.Tokens()[bound_at]))
             .getAsInteger(10, bound) &&
        bound <= oldest_cuda_)
      return relation == ">=";
    const bool wants_more = relation == ">" || relation == ">=";
    return is_number && wants_more && is_defined_(first) == false
               ? Truth(false)
               : std::nullopt;
  }

  Truth Unary() {
    if (Take("!")) {
      const Truth value = Unary();
      return value ? Truth(!*value) : value;
    }
    if (Take("(")) {
      const Truth value = Any();
      Take(")");
      return value;
    }
    const bool asks_defined = Take("defined");
    const bool has_parentheses = asks_defined && Take("(");
    const StringRef word = Word();
    ++next_;
    if (has_parentheses) Take(")");
    if (word == "0" || word == "1") return word == "1";
    return is_defined_(word);
  }

  StringRef Word() const {
    return next_ < text_.Tokens().size() ? text_.Text(text_.Tokens()[next_])
                                         : "";
  }
  bool Take(StringRef word) {
    const bool is_next = Word() == word;
    next_ += is_next;
    return is_next;
  }
  bool IsAtEnd() const {
    return llvm::is_contained({"", ")", "&&", "||"}, Word());
  }

  SourceText text_;
  llvm::function_ref<Truth(StringRef)> is_defined_;
  int oldest_cuda_;
  size_t next_ = 0;
};

}  // namespace

Truth EvaluateCondition(const std::string& condition,
                        llvm::function_ref<Truth(StringRef)> is_defined,
                        int oldest_cuda) {
  return ConditionReader(condition, is_defined, oldest_cuda).Any();
}

}  // namespace fluid2phi
