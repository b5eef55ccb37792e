#include "rewrite/unseen_code.h"

#include "facts/diagnostic_ids.h"
#include "llvm/Support/Regex.h"

namespace fluid2phi {
namespace {

// Evaluates an #if's condition as far as some macros are known to be undefined.
class Condition {
 public:
  // Ordered, so that "and" is the minimum and "or" the maximum.
  enum Truth { kFalse, kUnknown, kTrue };

  Condition(const std::string& text,
            std::function<bool(llvm::StringRef)> is_undefined)
      : text_(text),
        rest_(text_.Tokens()),
        is_undefined_(std::move(is_undefined)) {}

  Truth Either() {
    Truth value = Both();
    while (Take("||")) value = std::max(value, Both());
    return value;
  }

 private:
  bool Take(std::string_view word) {
    if (rest_.empty() || text_.Text(rest_.front()) != word) return false;
    rest_ = rest_.drop_front();
    return true;
  }

  Truth Both() {
    Truth value = Operand();
    while (Take("&&")) value = std::min(value, Operand());
    return value;
  }

  // The runtime needs C++17, which came with CUDA 11.
  std::optional<Truth> ToolkitVersion() {
    constexpr int kOldest = 11000;
    int bound = 0;
    if (rest_.size() < 3 || text_.Text(rest_[0]) != "CUDA_VERSION" ||
        llvm::StringRef(text_.Text(rest_[2])).getAsInteger(10, bound) ||
        bound > kOldest)
      return std::nullopt;
    const std::string_view relation = text_.Text(rest_[1]);
    if (relation != ">=" && relation != "<") return std::nullopt;
    rest_ = rest_.drop_front(3);
    return relation == "<" ? kFalse : kTrue;
  }

  Truth Operand() {
    if (const std::optional<Truth> version = ToolkitVersion()) return *version;
    Truth value = Primary();
    // Arithmetic is not followed.
    for (int depth = 0; !rest_.empty();
         rest_ = rest_.drop_front(), value = kUnknown) {
      const std::string_view next = text_.Text(rest_.front());
      if (depth == 0 && (next == "&&" || next == "||" || next == ")")) break;
      depth += static_cast<int>(next == "(") - static_cast<int>(next == ")");
    }
    return value;
  }

  Truth Primary() {
    if (Take("!")) return static_cast<Truth>(kTrue - Primary());
    if (Take("defined")) return Primary();
    if (Take("(")) {
      const Truth inner = Either();
      Take(")");
      return inner;
    }
    if (rest_.empty()) return kUnknown;
    const std::string_view word = text_.Text(rest_.front());
    rest_ = rest_.drop_front();
    return word == "0" || is_undefined_(word) ? kFalse : kUnknown;
  }

  SourceText text_;
  llvm::ArrayRef<Token> rest_;
  std::function<bool(llvm::StringRef)> is_undefined_;
};

Range WholeFile(const std::string& bytes) {
  return {0, static_cast<uint32_t>(bytes.size())};
}

}  // namespace

Unseen::Unseen(const Census& census, const Rules& rules,
               const std::vector<std::string>& devices, SourceTree* tree)
    : census_(census), rules_(rules), devices_(devices), tree_(*tree) {
  AddFailedFiles();
  for (const auto& [path, file] : census.files) {
    if (!file.parses.empty()) AddBranches(path, file);
  }
  for (const auto& [path, input] : tree->inputs()) {
    if (tree->IsEditable(path)) AddUses(path);
  }
}

bool Unseen::IsAbsentDevice(llvm::StringRef text) const {
  static const std::pair<const char*, llvm::Regex> names[] = {
      {"npu",
       llvm::Regex("(^|[/_])(npu|ascend)([/_.]|$)", llvm::Regex::IgnoreCase)},
      {"xpu", llvm::Regex("(^|[/_])xpu([/_.]|$)", llvm::Regex::IgnoreCase)},
      {"mlu", llvm::Regex("(^|[/_])mlu([/_.]|$)", llvm::Regex::IgnoreCase)}};
  for (const auto& [device, pattern] : names) {
    if (pattern.match(text))
      return !devices_.empty() && !llvm::is_contained(devices_, device);
  }
  return false;
}

bool Unseen::MayHold(const std::string& condition,
                     const std::string& path) const {
  const auto is_undefined = [&](llvm::StringRef macro) {
    if (llvm::is_contained({"PADDLE_WITH_CUDA", "__NVCC__", "__CUDACC__"},
                           macro))
      return without_cuda_.count(path) > 0;
    if (macro.consume_front("PADDLE_WITH_"))
      return IsAbsentDevice(macro) ||
             !(macro.starts_with("ASCEND") || macro.starts_with("XPU") ||
               macro == "MLU");
    return llvm::is_contained(
        {"__HIPCC__", "__xpu__", "_WIN32", "_MSC_VER", "__APPLE__", "__OSX__"},
        macro);
  };
  return condition.empty() ||
         Condition(condition, is_undefined).Either() != Condition::kFalse;
}

bool Unseen::MayBeBuilt(const ParsedUnit& unit) const {
  const ParseError& error = *unit.error;
  const llvm::StringRef path = unit.source.path;
  const llvm::StringRef message = error.message;
  const std::filesystem::path name = unit.source.path;
  if (IsAbsentDevice(
          (name.parent_path().filename() / name.filename()).string()))
    return false;
  if (error.gave_up) return true;
  const auto loads_library = [](std::string_view each) {
    return llvm::StringRef(each).contains("/paddle/fluid/platform/dynload/") &&
           !IsRuntimeFile(std::string(each));
  };
  if (error.is_beyond_runtime ||
      (unit.source.backend == Backend::kGpu &&
       llvm::any_of(tree_.files().Reach(unit.source.path), loads_library)))
    return false;
  // No toolkit gives a class of the standard library more members.
  if (message.contains("no member named") && message.contains("in 'std::"))
    return false;
  // Its own build may have the header, or the real toolkit.
  return message.contains("file not found") ||
         (unit.source.backend == Backend::kGpu &&
          (IsCuda(path) || census_.WasRead(unit.source.path)));
}

const std::vector<Spelling>& Unseen::SpellingsOf(const std::string& path) {
  const auto [entry, is_new] = spellings_.try_emplace(path);
  if (is_new) entry->second = FindSpellings(tree_.files().Text(path), rules_);
  return entry->second;
}

void Unseen::Add(const Span& span, bool may_be_built) {
  UnseenCode& code = code_.emplace_back(UnseenCode{span, may_be_built});
  for (const Spelling& spelling : SpellingsOf(span.file)) {
    if (!span.range.Contains(spelling.token) || spelling.rule->family.empty() ||
        !code.families.insert(spelling.rule->family).second)
      continue;
    by_word_[""].emplace_back(&code, spelling.token);
  }
  const SourceText& text = tree_.files().Text(span.file);
  for (const Token& token : text.Tokens(span.range)) {
    if (token.kind != Token::Kind::kIdentifier) continue;
    auto& places = by_word_[text.Text(token)];
    if (places.empty() || places.back().first != &code)
      places.emplace_back(&code, token.range);
  }
}

void Unseen::AddFailedFiles() {
  std::map<std::string, bool> failed;
  std::set<std::string> beyond_runtime;
  std::set<std::string> with_cuda;
  for (const ParsedUnit& unit : census_.units) {
    const bool is_cuda = unit.source.backend == Backend::kGpu;
    if (is_cuda) with_cuda.insert(unit.files.begin(), unit.files.end());
    if (!unit.error) continue;
    // What does not build for the CPU does not build with CUDA added.
    const bool may_be_built =
        MayBeBuilt(unit) && beyond_runtime.count(unit.source.path) == 0;
    if (!may_be_built) beyond_runtime.insert(unit.source.path);
    for (const std::string_view each : tree_.files().Reach(unit.source.path)) {
      const std::string path(each);
      if (is_cuda) (may_be_built ? with_cuda : without_cuda_).insert(path);
      const bool is_own = path == unit.source.path;
      if (is_own || (tree_.IsEditable(path) && !census_.WasRead(path)))
        failed[path] |= may_be_built &&
                        (!IsHeader(unit.source.path) || unit.error->gave_up);
    }
  }
  for (const std::string& path : with_cuda) without_cuda_.erase(path);
  for (const auto& [path, may_be_built] : failed) {
    // Its includer only reads it in a branch for that platform.
    const bool is_for_hip =
        IsHeader(path) && llvm::StringRef(path).contains(".hip.");
    Add({path, WholeFile(tree_.files().Bytes(path))},
        may_be_built && !is_for_hip);
  }
}

void Unseen::AddBranches(const std::string& path, const FileCensus& file) {
  const SourceText& text = tree_.files().Text(path);
  Range outer;
  for (const Branch& branch : text.Branches()) {
    if (branch.content.begin < outer.end ||
        text.Tokens(branch.content).empty() ||
        AnyParseSaw(file.parses, branch.content))
      continue;
    outer = branch.content;
    Add({path, outer}, MayHold(branch.condition, path));
    if (tree_.IsEditable(path))
      branches_.push_back({path, {branch.directives.back().begin, outer.end}});
  }
}

void Unseen::AddUses(const std::string& path) {
  const FileCensus* file =
      census_.WasRead(path) ? &census_.files.at(path) : nullptr;
  for (const auto& [rule, token] : SpellingsOf(path)) {
    if (file != nullptr && (file->uses.count(token.begin) > 0 ||
                            file->look_alikes.count(token.begin) > 0))
      continue;
    Problem why{{path, token},
                id::kNeverInstantiated,
                "it is in a template or macro that no parsed file uses"};
    if (rule->by == Rule::Code::kPort) {
      why = {why.where, id::kNeedsPort, "it goes when the operator is ported"};
    } else if (file == nullptr) {
      why = {why.where, id::kNotParsed, "its file does not parse"};
    } else if (!AnyParseSaw(file->parses, token)) {
      why = {why.where, id::kBranchNotParsed,
             "it is in an #if branch that no parse took"};
    } else {
      Add(why.where, false);
    }
    uses_.push_back({rule, std::move(why)});
  }
}

Span Unseen::Naming(llvm::StringRef word) const {
  const auto places = by_word_.find(word);
  if (places == by_word_.end()) return {};
  for (const auto& [code, token] : places->second) {
    if (!IsAbsentDevice(
            std::filesystem::path(code->span.file).filename().string()))
      return {code->span.file, token};
  }
  return {};
}

Span Unseen::Holding(const Anchor& anchor) const {
  const auto places = by_word_.find(anchor.name);
  if (places == by_word_.end()) return {};
  for (const auto& [code, token] : places->second) {
    const std::string& file = code->span.file;
    if (!(code->may_be_built || anchor.for_all_code) ||
        (!anchor.family.empty() && code->families.count(anchor.family) == 0))
      continue;
    const bool is_local = !anchor.scope.range.empty();
    if (is_local ? file == anchor.scope.file &&
                       anchor.scope.range.Contains(code->span.range)
                 : tree_.files().Reach(file).count(anchor.scope.file) > 0)
      return {file, token};
    // A header may lean on what its includer has included before.
    if (!is_local && anchor.for_all_code && IsHeader(file) &&
        tree_.files().Reach(anchor.scope.file).count(file) > 0)
      return {file, token};
  }
  return {};
}

}  // namespace fluid2phi
