#include "port/plan/conditions.h"

#include <optional>

#include "absl/strings/str_cat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace fluid2phi {
namespace {

// Evaluates a condition of which only some macros are known. No value means
// that it depends on the others.
class ConditionReader {
 public:
  using Truth = std::optional<bool>;

  ConditionReader(const std::string& condition, Backend backend,
                  bool other_devices)
      : text_(condition), backend_(backend), other_devices_(other_devices) {}

  Truth Any() { return Joined("||", true, &ConditionReader::All); }

 private:
  Truth All() { return Joined("&&", false, &ConditionReader::Operand); }

  Truth Joined(llvm::StringRef joint, bool decisive,
               Truth (ConditionReader::*read)()) {
    Truth result = !decisive;
    do {
      const Truth operand = (this->*read)();
      if (result != decisive && operand != !decisive) result = operand;
    } while (Take(joint));
    return result;
  }

  Truth Operand() {
    const bool is_number = Word() != "defined" && Word() != "!";
    const std::string first = Word().str();
    const Truth value = Unary();
    if (IsAtEnd()) return value;
    // A comparison, or a call of a macro. An undefined version counts as 0.
    const bool wants_more = Word() == ">" || Word() == ">=";
    for (int depth = 0; !Word().empty() && (depth > 0 || !IsAtEnd()); ++next_)
      depth += (Word() == "(") - (Word() == ")");
    return is_number && wants_more && IsDefined(first) == false ? Truth(false)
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
    const llvm::StringRef word = Word();
    ++next_;
    if (has_parentheses) Take(")");
    if (word == "0" || word == "1") return word == "1";
    return IsDefined(word);
  }

  Truth IsDefined(llvm::StringRef macro) const {
    const bool is_gpu = backend_ == Backend::kGpu;
    if (llvm::is_contained(
            {"__cplusplus", "__GNUC__", "__linux__", "PADDLE_USE_OPENBLAS"},
            macro))
      return true;
    if (macro.starts_with("__HIP") ||
        llvm::is_contained({"_MSC_VER", "_WIN32", "_WIN64", "__APPLE__",
                            "__OSX__", "PADDLE_WITH_HIP", "PADDLE_WITH_RCCL"},
                           macro))
      return false;
    if (macro == "__NVCC__" || macro == "__CUDACC__") return is_gpu;
    if (macro == "__CUDA_ARCH__" && !is_gpu) return false;
    if (macro == "PADDLE_WITH_CUDA" && is_gpu) return true;
    const bool is_device = llvm::any_of(
        std::array{"PADDLE_WITH_ASCEND", "PADDLE_WITH_CUDA", "PADDLE_WITH_MLU",
                   "PADDLE_WITH_NCCL", "PADDLE_WITH_XPU"},
        [macro](const char* start) { return macro.starts_with(start); });
    return is_device && !other_devices_ ? Truth(false) : std::nullopt;
  }

  llvm::StringRef Word() const {
    return next_ < text_.Tokens().size() ? text_.Text(text_.Tokens()[next_])
                                         : "";
  }
  bool Take(llvm::StringRef word) {
    const bool is_next = Word() == word;
    next_ += is_next;
    return is_next;
  }
  bool IsAtEnd() const {
    return llvm::is_contained({"", ")", "&&", "||"}, Word());
  }

  SourceText text_;
  Backend backend_;
  bool other_devices_;
  size_t next_ = 0;
};

}  // namespace

Rendering ConditionOf(const Program& program, const Span& span,
                      const Backends& backends) {
  Rendering condition;
  std::vector<std::string> tests;
  for (const Branch& branch : program.Text(span.file).Branches()) {
    if (branch.condition.empty() || !branch.content.Contains(span.range))
      continue;
    tests.push_back(branch.condition);
    for (const Range directive : branch.directives)
      condition.Append(
          RenderBody(program, {span.file, directive}, backends, {}));
  }
  condition.text = tests.size() <= 1
                       ? llvm::join(tests, "")
                       : absl::StrCat("(", llvm::join(tests, ") && ("), ")");
  return condition;
}

Builds BuildsWith(const std::string& condition, Backend backend) {
  const auto fails = [&](bool other_devices) {
    return ConditionReader(condition, backend, other_devices).Any() == false;
  };
  return fails(true)    ? Builds::kNone
         : fails(false) ? Builds::kWithDevice
                        : Builds::kSome;
}

}  // namespace fluid2phi
