#include "translate.h"

#include <algorithm>
#include <initializer_list>
#include <utility>
#include <vector>

#include "tokens.h"

namespace fluid2phi::emulator {
namespace {

const std::string kRuntime = "::fluid2phi::emulator::";

class Translator {
 public:
  explicit Translator(std::string_view text)
      : tokens_(Tokenize(text)), end_(tokens_.size() - 1) {}

  std::string Run() {
    for (int at = 0; at < end_; ++at) {
      if (Is(at, {"__fluid2phi_global__"})) TranslateKernel(at);
      if (Is(at, {"__fluid2phi_shared__"})) TranslateShared(at);
      if (Is(at, {"{"})) OpenDeviceToThrust(at);
      if (Is(at, {"asm", "__asm", "__asm__"})) TranslateAssembly(at);
      if (Is(at, {"<"}) && Is(at + 1, {"<"}) && Is(at + 2, {"<"}) &&
          !Is(at - 1, {"operator"}))
        TranslateLaunch(at);
    }
    return Join(tokens_);
  }

 private:
  bool Is(int at, std::initializer_list<std::string_view> texts) const {
    return at >= 0 && at < end_ &&
           std::find(texts.begin(), texts.end(), tokens_[at].text) !=
               texts.end();
  }

  bool IsName(int at) const {
    return at >= 0 && tokens_[at].IsName() &&
           !Is(at, {"else", "do", "return", "if", "for", "while", "constexpr"});
  }

  // The bracket that matches the one at `at`, which any other token is itself.
  int Partner(int at) const {
    const int step = Is(at, {"(", "[", "{"}) ? 1 : -1;
    for (int depth = 0; at >= 0 && at < end_; at += step) {
      depth += Is(at, {"(", "[", "{"}) ? 1 : Is(at, {")", "]", "}"}) ? -1 : 0;
      if (depth == 0) break;
    }
    return at;
  }

  // The next or the previous token that is not inside brackets.
  int After(int at) const {
    return std::min(std::max(at, Partner(at)) + 1, end_);
  }
  int Before(int at) const { return std::min(at, Partner(at)) - 1; }

  int StartOfDeclaration(int at) const {
    while (at > 0 && !Is(at - 1, {";", "{", "}"}))
      at = std::max(Before(at - 1) + 1, 0);
    return at;
  }

  // Takes the text out of [first, last], and gives it on one line.
  std::string Take(int first, int last) {
    std::string text;
    for (int at = first; at <= last; ++at) {
      Token& token = tokens_[at];
      text += token.gap.empty() ? "" : " ";
      text += token.replacement.value_or(std::string(token.text));
      token.replacement = "";
    }
    return text;
  }

  void Append(int at, const std::string& text) {
    Token& token = tokens_[at];
    token.replacement =
        token.replacement.value_or(std::string(token.text)) + text;
  }

  void TranslateKernel(int mark) {
    Take(mark, mark);
    std::string max_threads = "~0U";
    int at = StartOfDeclaration(mark);
    for (; at < end_ && !Is(at, {"{", ";"}); at = After(at)) {
      if (!Is(at, {"__fluid2phi_bounds__"})) continue;
      Take(at, at);
      max_threads = Take(at + 1, Partner(at + 1));
    }
    if (!Is(at, {"{"})) return;
    Append(at, kRuntime + "QueueGrid(__func__, " + max_threads +
                   ", [=]() mutable {");
    Append(Partner(at), "); }");
  }

  // The declaration becomes a typedef, from which each variable is then made.
  void TranslateShared(int mark) {
    bool is_dynamic = false;
    std::vector<int> names;
    int name = -1;
    int angles = 0;
    int at = StartOfDeclaration(mark);
    for (; at < end_; at = After(at)) {
      is_dynamic |= Is(at, {"extern"});
      angles += Is(at, {"<"}) ? 1 : Is(at, {">"}) ? -1 : 0;
      if (Is(at, {"extern", "static"})) Take(at, at);
      if (IsName(at) && !Is(at, {"__attribute__"})) name = at;
      if (angles == 0 && Is(at, {",", ";"})) names.push_back(name);
      if (Is(at, {";"})) break;
    }
    tokens_[mark].replacement = "typedef __attribute__((unused))";
    for (const int each : names) {
      const std::string variable(tokens_[each].text);
      const std::string type = "fluid2phi_type_of_" + variable;
      tokens_[each].replacement = type;
      Append(at, " [[maybe_unused]] static auto& " + variable + " = " +
                     kRuntime + (is_dynamic ? "Dynamic" : "New") +
                     "SharedVariable<" + type + ">();");
      if (!is_dynamic)
        Append(at, " const " + kRuntime + "SharedUse fluid2phi_use_of_" +
                       variable + "(&" + variable + ");");
    }
  }

  // All that Thrust's host back end does to memory happens in those functions
  // of one folder that take a policy.
  void OpenDeviceToThrust(int body) {
    if (!Is(body - 1, {")"}) ||
        tokens_[body].marker.find("/thrust/system/detail/sequential/") ==
            std::string_view::npos)
      return;
    for (int at = Partner(body - 1); at < body; ++at) {
      if (Is(at, {"execution_policy"}))
        return Append(body,
                      "const " + kRuntime + "DeviceAccess fluid2phi_access;");
    }
  }

  // PTX ends each instruction with a semicolon, which a host's assembly rarely
  // has, and a symbol's label never.
  void TranslateAssembly(int keyword) {
    int open = keyword + 1;
    while (Is(open, {"volatile", "__volatile", "__volatile__"})) ++open;
    if (tokens_[keyword].in_system_header || !Is(open, {"("})) return;
    std::string code;
    for (int at = open + 1; at < end_ && tokens_[at].text.back() == '"'; ++at)
      code += tokens_[at].text;
    if (code.find(';') == std::string::npos) return;
    Take(keyword, Partner(open));
    Append(keyword, code == "\"trap;\""
                        ? "__trap()"
                        : kRuntime + "NotEmulated(\"inline PTX\")");
  }

  // The first token of the expression, such as `a::b<c>` or `(*f)`, that ends
  // at `last`.
  int StartOfCallee(int last) const {
    int at = last;
    if (Is(at, {">"})) {
      for (int angles = 0; at >= 0 && (at == last || angles > 0);
           at = Before(at))
        angles += Is(at, {">"}) ? 1 : Is(at, {"<"}) ? -1 : 0;
    } else if (Is(at, {")", "]"})) {
      at = Before(at);
      return IsName(at) || Is(at, {">", "]"}) ? StartOfCallee(at) : at + 1;
    }
    if (Is(at - 1, {"template"})) --at;
    if (Is(at - 1, {".", "->"})) return StartOfCallee(at - 2);
    if (!Is(at - 1, {"::"})) return std::max(at, 0);
    return IsName(at - 2) || Is(at - 2, {">"}) ? StartOfCallee(at - 2) : at - 1;
  }

  void TranslateLaunch(int open) {
    int arguments = open + 3;
    while (!(Is(arguments, {"("}) && Is(arguments - 1, {">"}) &&
             Is(arguments - 2, {">"}) && Is(arguments - 3, {">"}))) {
      if (arguments == end_ || Is(arguments, {";"})) return;
      arguments = After(arguments);
    }
    const std::string kernel = Take(StartOfCallee(open - 1), open - 1);
    Take(open, open + 2);
    Append(open, "(" + kRuntime + "Launch(");
    Take(arguments - 3, arguments - 1);
    Append(arguments - 1, "), " + kernel);
    Append(Partner(arguments), ")");
  }

  std::vector<Token> tokens_;
  int end_;
};

}  // namespace

std::string Translate(std::string_view preprocessed) {
  return Translator(preprocessed).Run();
}

}  // namespace fluid2phi::emulator
