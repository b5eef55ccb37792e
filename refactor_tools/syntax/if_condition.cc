#include "syntax/if_condition.h"

#include <climits>

#include "base/source_text.h"

namespace fluid2phi {
namespace {

class ConditionReader {
 public:
  ConditionReader(const std::string& condition,
                  llvm::function_ref<Truth(StringRef)> is_defined,
                  OldestVersions oldest)
      : text_(condition), is_defined_(is_defined), oldest_(oldest) {}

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
    if (const Truth known = OfVersion(first, relation, bound_at)) return known;
    const bool wants_more = relation == ">" || relation == ">=";
    return is_number && wants_more && is_defined_(first) == false
               ? Truth(false)
               : std::nullopt;
  }

  // The test that has just been read, whose numbers start at the token `at`.
  Truth OfVersion(StringRef name, StringRef relation, size_t at) const {
    static constexpr int kTooNew = INT_MAX / 2000;
    const auto number = [this](size_t index) {
      int value = 0;
      return StringRef(text_.Text(text_.Tokens()[index]))
                     .getAsInteger(10, value)
                 ? kTooNew
                 : std::min(value, kTooNew);
    };
    // As in `(8, 1, 0)`.
    if (name == "CUDNN_VERSION_MIN" && next_ == at + 6 &&
        1000 * number(at) + 100 * number(at + 2) + number(at + 4) <=
            oldest_.cudnn)
      return true;
    const int oldest = name == "CUDA_VERSION"    ? oldest_.cuda
                       : name == "CUDNN_VERSION" ? oldest_.cudnn
                                                 : -1;
    if (next_ == at + 1 && (relation == ">=" || relation == "<") &&
        number(at) <= oldest)
      return relation == ">=";
    return std::nullopt;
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
  OldestVersions oldest_;
  size_t next_ = 0;
};

}  // namespace

Truth EvaluateCondition(const std::string& condition,
                        llvm::function_ref<Truth(StringRef)> is_defined,
                        OldestVersions oldest) {
  return ConditionReader(condition, is_defined, oldest).Any();
}

}  // namespace fluid2phi
