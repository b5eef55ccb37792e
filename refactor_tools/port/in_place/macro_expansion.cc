#include "port/in_place/macro_expansion.h"

#include "base/macro_text.h"
#include "port/emit/cpp_file.h"

namespace fluid2phi {
namespace {

// The names of fluid's macros. Those of a kernel may leave its backend to their
// second argument.
constexpr std::string_view kOfOperator[] = {"REGISTER_OPERATOR",
                                            "REGISTER_OP_WITHOUT_GRADIENT"};
constexpr std::string_view kOfKernel[] = {
    "REGISTER_OP_CPU_KERNEL", "REGISTER_OP_CUDA_KERNEL", "REGISTER_OP_KERNEL",
    "PD_REGISTER_STRUCT_KERNEL"};

std::optional<Backend> BackendOf(const MacroCall& call,
                                 const SourceText& text) {
  const StringRef library = call.name == kOfKernel[0]   ? "CPU"
                            : call.name == kOfKernel[1] ? "CUDA"
                            : call.arguments.size() > 1
                                ? StringRef(text.Text(call.arguments[1]))
                                : "";
  if (library == "CPU") return Backend::kCpu;
  if (library == "CUDA" || library == "GPU") return Backend::kGpu;
  return std::nullopt;
}

struct Macro : MacroText {
  std::set<Span> directives;
};

class Expander {
 public:
  Expander(const Span& call, const std::vector<Registration>& wanted,
           SourceFiles* files)
      : call_(call), wanted_(wanted), files_(*files) {}

  std::optional<MacroExpansion> Run() {
    constexpr int kDeepest = 16;
    const SourceText& source = files_.Text(call_.file);
    result_.text = source.Text(source.WithSemicolon(call_.range));
    for (int depth = 0; depth < kDeepest && ExpandOnce(depth == 0); ++depth) {
      const SourceText text(result_.text);
      if (llvm::any_of(wanted_, [&text](const Registration& each) {
            return !FindRegistration(text, each);
          }))
        continue;
      result_.text = StringRef(FormatCpp(result_.text)).rtrim();
      return result_;
    }
    return std::nullopt;
  }

 private:
  // Nothing unless the user's files define it exactly once.
  std::optional<Macro> Find(std::string_view name) {
    std::vector<Macro> definitions;
    std::set<Span> directives;
    for (const std::string_view each : files_.Reach(call_.file)) {
      const std::string path(each);
      if (IsRuntimeFile(path) || !files_.HasWord(path, name)) continue;
      const SourceText& text = files_.Text(path);
      for (const Token& token : text.Tokens()) {
        if (text.Text(token) != name) continue;
        const Range line = text.Directive(token.range.begin);
        const ArrayRef<Token> lead =
            text.Tokens({line.begin, token.range.begin});
        if (lead.size() != 2 || text.Text(lead[0]) != "#") continue;
        if (text.Text(lead[1]) == "define")
          definitions.push_back({ReadMacro(text, token.range, line)});
        if (text.Text(lead[1]) == "define" || text.Text(lead[1]) == "undef")
          directives.insert({path, line});
      }
    }
    if (definitions.size() != 1) return std::nullopt;
    definitions.front().directives = std::move(directives);
    return definitions.front();
  }

  // A gradient's name is often pasted together from its operator's.
  bool NamesWanted(const SourceText& text, Range range) const {
    return llvm::any_of(text.Tokens(range), [&](const Token& token) {
      return llvm::any_of(wanted_, [&](const Registration& each) {
        StringRef op = each.op;
        return op.consume_front(text.Text(token)) &&
               (op.empty() || op.starts_with("_grad"));
      });
    });
  }

  // The preprocessor expands an argument before it passes it on, so an inner #
  // or ## would now get the macro's name in place of its value.
  bool IsConstantMacro(const std::string& argument) {
    const std::optional<Macro> macro = Find(argument);
    return macro && !macro->takes_arguments;
  }

  // Expands the calls between statements. Returns whether there were any.
  bool ExpandOnce(bool is_outermost) {
    const SourceText text(std::exchange(result_.text, ""));
    uint32_t copied = 0;
    int depth = 0;
    for (const Token& token : text.Tokens()) {
      if (token.range.begin < copied) continue;
      depth += BracketStep(text.Text(token));
      const std::optional<Macro> macro =
          depth == 0 && token.kind == Token::Kind::kIdentifier
              ? Find(text.Text(token))
              : std::nullopt;
      if (!macro) continue;
      Range call = token.range;
      std::vector<std::string> arguments;
      if (macro->takes_arguments) {
        for (const Range argument : text.Arguments(call.end, &call.end))
          arguments.emplace_back(text.Text(argument));
      }
      const bool is_variadic =
          llvm::is_contained(macro->parameters, "__VA_ARGS__");
      if (!(is_outermost || NamesWanted(text, call) ||
            NamesWanted(*macro->text, macro->body)) ||
          (!is_variadic && arguments.size() != macro->parameters.size()) ||
          llvm::any_of(arguments, [this](const std::string& each) {
            return IsConstantMacro(each);
          }))
        continue;
      const std::string body = Substitute(*macro, arguments);
      if (StringRef(body).ends_with(";")) call = text.WithSemicolon(call);
      StrAppend(&result_.text,
                std::string(text.Text(Range{copied, call.begin})), body);
      copied = call.end;
      result_.macros[std::string(text.Text(token))] = macro->directives;
    }
    result_.text += text.bytes().substr(copied);
    return copied > 0;
  }

  const Span& call_;
  const std::vector<Registration>& wanted_;
  SourceFiles& files_;
  MacroExpansion result_;
};

}  // namespace

std::optional<Range> FindRegistration(const SourceText& text,
                                      const Registration& wanted) {
  std::vector<MacroCall> calls =
      text.CallsOf(wanted.kernel ? ArrayRef(kOfKernel) : ArrayRef(kOfOperator));
  llvm::erase_if(calls, [&](const MacroCall& call) {
    return text.Text(call.arguments[0]) != wanted.op ||
           (wanted.kernel && BackendOf(call, text) != wanted.kernel);
  });
  return calls.size() == 1 ? std::optional(calls[0].whole) : std::nullopt;
}

bool IsFluidsRegistration(const SourceText& text, Range call) {
  const std::string_view macro = text.WordAfter(call.begin);
  return llvm::is_contained(kOfOperator, macro) ||
         llvm::is_contained(kOfKernel, macro);
}

std::optional<MacroExpansion> ExpandRegistrations(
    const Span& call, const std::vector<Registration>& wanted,
    SourceFiles* files) {
  return Expander(call, wanted, files).Run();
}

}  // namespace fluid2phi
