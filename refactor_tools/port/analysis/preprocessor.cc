#include "clang/Lex/Preprocessor.h"

#include "api/headers.h"
#include "api/refusals.h"
#include "base/runtime_paths.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Tooling/Inclusions/StandardLibrary.h"
#include "llvm/ADT/StringExtras.h"
#include "port/analysis/passes.h"
#include "port/analysis/table_rows.h"

namespace fluid2phi {
namespace {

using clang::SourceLocation;

std::string MacroName(const clang::Token& name) {
  return name.getIdentifierInfo()->getName().str();
}

class Watcher : public clang::PPCallbacks {
 public:
  Watcher(const clang::Preprocessor& preprocessor, Unit* unit)
      : preprocessor_(preprocessor),
        unit_(*unit),
        directives_(unit->directives) {
    for (const auto& entry :
         preprocessor.getHeaderSearchInfo().getHeaderSearchOpts().UserEntries) {
      if (entry.Group == clang::frontend::Angled ||
          entry.Group == clang::frontend::Quoted)
        directives_.include_dirs.push_back(entry.Path);
    }
  }

  void InclusionDirective(SourceLocation hash, const clang::Token& /*keyword*/,
                          StringRef name, bool /*angled*/,
                          clang::CharSourceRange /*range*/,
                          clang::OptionalFileEntryRef file,
                          StringRef /*search_path*/,
                          StringRef /*relative_path*/,
                          const clang::Module* /*module*/, bool /*imported*/,
                          clang::SrcMgr::CharacteristicKind /*kind*/) override {
    const Origin origin = unit_.OriginOf(hash);
    if (origin == Origin::kUser && file) NoteInclude(hash, name, *file);
    const bool is_framework = name.starts_with("paddle/fluid/") &&
                              !name.starts_with("paddle/fluid/operators/");
    if (origin == Origin::kUser && file &&
        !PathInAdditions(file->getName()).empty()) {
      unit_.facts().notes.push_back(
          {unit_.ExpandedSpan(hash), Diag::kHeaderFromTree,
           name.str() + " does not parse on the legacy runtime; nothing of it "
                        "is used, so it is left out"});
    } else if (origin == Origin::kUser && is_framework && file &&
               !file->getName().starts_with(kLegacyIncludeDir) &&
               !file->getName().starts_with(kBridgeIncludeDir)) {
      unit_.facts().notes.push_back(
          {unit_.ExpandedSpan(hash), Diag::kHeaderFromTree,
           name.str() + " is not part of the legacy runtime, so it is taken "
                        "from your tree"});
    }
  }

  // A port has neither fluid's headers nor the user's under their old names.
  void HasInclude(SourceLocation at, StringRef name, bool /*angled*/,
                  clang::OptionalFileEntryRef file,
                  clang::SrcMgr::CharacteristicKind kind) override {
    if (file && kind == clang::SrcMgr::C_User &&
        (name.starts_with("paddle/fluid/") ||
         !Unit::IsRuntimePath(file->getName())))
      unit_.AddProblem(
          at, Diag::kNotCarried,
          StrCat("__has_include would not find ", name.str(),
                 " in a port; test a macro that the header defines"));
  }

  void EmbedDirective(SourceLocation hash, StringRef name, bool /*angled*/,
                      clang::OptionalFileEntryRef /*file*/,
                      const clang::LexEmbedParametersResult& /*how*/) override {
    RefuseInDeclaration(hash, name);
  }

  void PragmaDirective(SourceLocation at,
                       clang::PragmaIntroducerKind introducer) override {
    const Span span = unit_.ExpandedSpan(at);
    if (span.file.empty()) return;
    const SourceText& text = unit_.TextOf(span.file);
    std::string words;
    if (introducer == clang::PIK_HashPragma) {
      words = StringRef(text.Text(text.Directive(span.range.begin)))
                  .split("pragma")
                  .second;
    } else if (const auto* lexer = static_cast<const clang::Lexer*>(
                   preprocessor_.getCurrentLexer())) {
      // Of _Pragma, whose text may have been put together by a macro.
      words = StringRef(lexer->getBufferLocation()).split('\n').first;
    }
    const StringRef trimmed = StringRef(words).trim();
    directives_.pragmas.push_back({at, trimmed.str()});
    if (trimmed.starts_with("push_macro") || trimmed.starts_with("pop_macro"))
      directives_.macro_changes.push_back(
          {unit_.sources().getExpansionLoc(at),
           trimmed.split('"').second.split('"').first.str(), ""});
  }

  // Also a file that declares nothing is an input.
  void LexedFileChanged(clang::FileID file, LexedFileChangeReason /*reason*/,
                        clang::SrcMgr::CharacteristicKind /*kind*/,
                        clang::FileID /*previous*/,
                        SourceLocation /*at*/) override {
    unit_.OriginOf(unit_.sources().getLocForStartOfFile(file));
  }

  void SourceRangeSkipped(clang::SourceRange range,
                          SourceLocation /*endif*/) override {
    const Span span = unit_.ExpandedSpan(range.getBegin());
    if (span.file.empty()) return;
    // An include guard only skips what was read before.
    for (const Branch& branch : unit_.TextOf(span.file).Branches()) {
      if (branch.condition.empty() &&
          branch.directives.back().begin == span.range.begin)
        return;
    }
    directives_.skipped.push_back(range);
    unit_.facts().files[span.file].skipped.push_back(
        {span.range.begin, unit_.sources().getFileOffset(range.getEnd())});
  }

  void MacroDefined(const clang::Token& name,
                    const clang::MacroDirective* macro) override {
    Change(name, macro->getMacroInfo());
  }
  void MacroUndefined(const clang::Token& name,
                      const clang::MacroDefinition& /*macro*/,
                      const clang::MacroDirective* /*undefinition*/) override {
    Change(name, nullptr);
  }

  void MacroExpands(const clang::Token& name,
                    const clang::MacroDefinition& macro,
                    clang::SourceRange range,
                    const clang::MacroArgs* /*arguments*/) override {
    Use(name, macro);
    if (name.getLocation().isFileID() && unit_.IsUsers(name.getLocation()) &&
        IsBlankSpecifier(name, /*depth=*/0)) {
      const Span span = unit_.ExpandedSpan(range);
      unit_.blank_specifiers[{span.file, span.range.end}] = span.range.begin;
    }
  }
  void Defined(const clang::Token& name, const clang::MacroDefinition& macro,
               clang::SourceRange /*range*/) override {
    Use(name, macro);
  }
  void Ifdef(SourceLocation /*at*/, const clang::Token& name,
             const clang::MacroDefinition& macro) override {
    Use(name, macro);
  }
  void Ifndef(SourceLocation /*at*/, const clang::Token& name,
              const clang::MacroDefinition& macro) override {
    Use(name, macro);
  }
  using PPCallbacks::Elifdef;
  void Elifdef(SourceLocation /*at*/, const clang::Token& name,
               const clang::MacroDefinition& macro) override {
    Use(name, macro);
  }
  using PPCallbacks::Elifndef;
  void Elifndef(SourceLocation /*at*/, const clang::Token& name,
                const clang::MacroDefinition& macro) override {
    Use(name, macro);
  }

 private:
  void NoteInclude(SourceLocation hash, StringRef name,
                   clang::FileEntryRef file) {
    RefuseInDeclaration(hash, name);
    if (directives_.first_runtime_include.isInvalid() &&
        file.getName().starts_with(kLegacyIncludeDir))
      directives_.first_runtime_include = hash;
  }

  // A directive's text only survives as part of a declaration.
  void RefuseInDeclaration(SourceLocation hash, StringRef name) {
    unit_.AddProblem(hash, Diag::kNotCarried,
                     name.str() +
                         " is included inside a declaration; put its "
                         "text there, or the whole declaration into it");
  }

  std::string AsFlag(const clang::Token& name,
                     const clang::MacroInfo* macro) const {
    if (macro == nullptr) return "-U" + MacroName(name);
    std::string flag = "-D" + MacroName(name);
    if (macro->isFunctionLike()) {
      std::vector<StringRef> parameters;
      for (const clang::IdentifierInfo* each : macro->params())
        parameters.push_back(each->isStr("__VA_ARGS__") ? "..."
                                                        : each->getName());
      flag += "(" + llvm::join(parameters, ",") + ")";
    }
    flag += "=";
    for (const clang::Token& token : macro->tokens()) {
      if (token.hasLeadingSpace() && flag.back() != '=') flag += " ";
      flag += preprocessor_.getSpelling(token);
    }
    return flag;
  }

  bool IsBlankSpecifier(const clang::Token& name, int depth) const {
    constexpr int kMaxDepth = 8;
    const clang::IdentifierInfo* identifier = name.getIdentifierInfo();
    const clang::MacroInfo* macro = identifier != nullptr
                                        ? preprocessor_.getMacroInfo(identifier)
                                        : nullptr;
    if (macro == nullptr || macro->isBuiltinMacro() || depth == kMaxDepth ||
        unit_.OriginOf(macro->getDefinitionLoc()) == Origin::kLegacy)
      return false;
    if (macro->isFunctionLike()) return identifier->isStr("__launch_bounds__");
    return llvm::all_of(macro->tokens(), [&](const clang::Token& each) {
      return IsBlankSpecifier(each, depth + 1);
    });
  }

  void Change(const clang::Token& name, const clang::MacroInfo* macro) {
    if (!unit_.IsUsers(name.getLocation())) return;
    changed_.insert(name.getIdentifierInfo());
    directives_.macro_changes.push_back(
        {name.getLocation(), MacroName(name), AsFlag(name, macro)});
  }

  void Use(const clang::Token& name, const clang::MacroDefinition& macro) {
    const SourceLocation at = name.getLocation();
    const bool is_changed = changed_.contains(name.getIdentifierInfo());
    if (!unit_.IsUsers(at)) {
      if (is_changed) directives_.steering_macros.insert(MacroName(name));
      return;
    }
    const SourceLocation defined =
        macro ? macro.getMacroInfo()->getDefinitionLoc() : SourceLocation();
    if (is_changed || !macro ||
        (defined.isValid() &&
         unit_.sources().isWrittenInCommandLineFile(defined)))
      directives_.macro_uses.push_back(
          {at, MacroName(name), AsFlag(name, macro.getMacroInfo())});
    if (!macro) return;
    const Origin origin = unit_.OriginOf(defined);
    const Rule* rule = unit_.port_rules->FindRename(MacroName(name));
    if (rule != nullptr && !rule->built_in && unit_.IsWrittenByUser(at)) {
      RenameByRule(*rule, unit_.sources().getSpellingLoc(at), &unit_);
      unit_.Annotate(at.getLocWithOffset(static_cast<int>(name.getLength())),
                     UsesEntity{Entity::Macro(rule->to)});
    } else if (origin == Origin::kUser) {
      unit_.Annotate(at, UsesEntity{Entity::Macro(MacroName(name))});
      unit_.AddDependency(at, defined);
    } else if (!unit_.IsWrittenByUser(at)) {
      return;
    } else if (origin == Origin::kLegacy) {
      PortLegacyMacro(name);
    } else {
      unit_.Annotate(
          at, NeedsInclude{HeaderOfLibraryMacro(MacroName(name), defined)});
    }
  }

  std::string HeaderOfLibraryMacro(const std::string& name,
                                   SourceLocation defined) {
    namespace stdlib = clang::tooling::stdlib;
    std::string header = ToolkitHeaderOf(name);
    if (header.empty()) header = unit_.IncludeFor(defined);
    // The prelude of a CUDA parse has read headers that nvcc does not.
    const auto symbol = header.empty()
                            ? stdlib::Symbol::named("", name, stdlib::Lang::C)
                            : std::nullopt;
    return symbol && symbol->header() ? symbol->header()->name().str() : header;
  }

  void PortLegacyMacro(const clang::Token& name) {
    const std::string spelling = name.getIdentifierInfo()->getName().str();
    Span span =
        unit_.ExpandedSpan(unit_.sources().getSpellingLoc(name.getLocation()));
    const std::vector<Range> arguments =
        unit_.TextOf(span.file).Arguments(span.range.end, &span.range.end);
    const Rule* row = unit_.port_rules->Find(
        spelling, static_cast<int>(arguments.size()), [&](Rule::When when) {
          return when == Rule::When::kTakesPlaceType && !arguments.empty() &&
                 NamesPlaceType(unit_.TextOf(span.file).Text(arguments[0]));
        });
    if (row != nullptr && row->built_in && row->kind == Rule::Kind::kRename) {
      RenameByRule(*row, unit_.sources().getSpellingLoc(name.getLocation()),
                   &unit_);
    } else if (row != nullptr && row->built_in) {
      unit_.AddEdit(span, row->to, arguments, Including(row->includes));
    } else {
      const std::string why = WhyNameIsRefused(spelling);
      unit_.AddProblem(
          name.getLocation(), Diag::kUnsupportedApi,
          why.empty() ? "there is no rule for the macro " + spelling : why);
    }
  }

  const clang::Preprocessor& preprocessor_;
  Unit& unit_;
  Directives& directives_;
  llvm::DenseSet<const clang::IdentifierInfo*> changed_;
};

}  // namespace

void WatchPreprocessor(clang::Preprocessor& preprocessor, Unit* unit) {
  preprocessor.addPPCallbacks(std::make_unique<Watcher>(preprocessor, unit));
}

}  // namespace fluid2phi
