#include "clang/Lex/Preprocessor.h"

#include "facts/api_table.h"
#include "facts/diagnostic_ids.h"
#include "parse/passes.h"
#include "runtime_paths.h"

namespace fluid2phi {
namespace {

using clang::SourceLocation;

std::string MacroEntity(const clang::Token& name) {
  return "#define " + name.getIdentifierInfo()->getName().str();
}

class Watcher : public clang::PPCallbacks {
 public:
  Watcher(const clang::Preprocessor& preprocessor, Unit* unit)
      : preprocessor_(preprocessor), unit_(*unit) {}

  void InclusionDirective(SourceLocation hash, const clang::Token& /*keyword*/,
                          llvm::StringRef name, bool /*angled*/,
                          clang::CharSourceRange /*range*/,
                          clang::OptionalFileEntryRef file,
                          llvm::StringRef /*search_path*/,
                          llvm::StringRef /*relative_path*/,
                          const clang::Module* /*module*/, bool /*imported*/,
                          clang::SrcMgr::CharacteristicKind /*kind*/) override {
    const Origin origin = unit_.OriginOf(hash);
    const bool is_framework = name.starts_with("paddle/fluid/") &&
                              !name.starts_with("paddle/fluid/operators/");
    if (origin == Origin::kUser && is_framework && file &&
        !file->getName().starts_with(kLegacyIncludeDir) &&
        !file->getName().starts_with(kBridgeIncludeDir)) {
      unit_.facts().notes.push_back(
          {unit_.ExpandedSpan(hash), id::kHeaderFromTree,
           name.str() + " is not part of the legacy runtime, so it is taken "
                        "from your tree"});
    }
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
    unit_.facts().files[span.file].skipped.push_back(
        {span.range.begin, unit_.sources().getFileOffset(range.getEnd())});
  }

  void MacroDefined(const clang::Token& name,
                    const clang::MacroDirective* /*macro*/) override {
    AddChunk(name);
  }
  void MacroUndefined(const clang::Token& name,
                      const clang::MacroDefinition& /*macro*/,
                      const clang::MacroDirective* /*undefinition*/) override {
    AddChunk(name);
  }

  void MacroExpands(const clang::Token& name,
                    const clang::MacroDefinition& macro,
                    clang::SourceRange range,
                    const clang::MacroArgs* /*arguments*/) override {
    Use(name, macro);
    if (name.getLocation().isFileID() &&
        unit_.OriginOf(name.getLocation()) == Origin::kUser &&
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

 private:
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

  void AddChunk(const clang::Token& name) {
    Span span = unit_.ExpandedSpan(name.getLocation());
    if (span.file.empty()) return;
    span.range = unit_.TextOf(span.file).Directive(span.range.begin);
    unit_.macros.emplace_back(
        name.getLocation(),
        Chunk{span, Chunk::Role::kShared, {}, {MacroEntity(name)}});
  }

  void Use(const clang::Token& name, const clang::MacroDefinition& macro) {
    const SourceLocation at = name.getLocation();
    if (!macro || unit_.OriginOf(at) != Origin::kUser) return;
    const SourceLocation defined = macro.getMacroInfo()->getDefinitionLoc();
    const Origin origin = unit_.OriginOf(defined);
    if (origin == Origin::kUser) {
      unit_.AddMark(at, {0, Mark::Kind::kUses, MacroEntity(name)});
      unit_.AddDependency(at, defined);
    } else if (!unit_.IsWrittenByUser(at)) {
      return;
    } else if (origin == Origin::kLegacy) {
      RewriteLegacyMacro(name);
    } else {
      const std::string toolkit =
          ToolkitHeaderOf(name.getIdentifierInfo()->getName());
      unit_.AddMark(at, IncludeMark(toolkit.empty() ? unit_.IncludeFor(defined)
                                                    : toolkit));
    }
  }

  void RewriteLegacyMacro(const clang::Token& name) {
    const std::string spelling = name.getIdentifierInfo()->getName().str();
    Span span =
        unit_.ExpandedSpan(unit_.sources().getSpellingLoc(name.getLocation()));
    const std::vector<Range> arguments =
        unit_.TextOf(span.file).Arguments(span.range.end, &span.range.end);
    const ApiRow* row = FindApi(spelling, static_cast<int>(arguments.size()));
    const bool reads_other_variant =
        row != nullptr && llvm::StringRef(row->phi).starts_with("PlaceAs") &&
        !llvm::StringRef(unit_.TextOf(span.file).Text(arguments[0]))
             .ends_with("Place");
    if (row != nullptr && !reads_other_variant) {
      unit_.AddEdit(span, std::string(row->phi), arguments,
                    {IncludeMark(row->include)});
    } else {
      unit_.AddProblem(name.getLocation(), id::kUnsupportedApi,
                       "there is no rule for the macro " + spelling);
    }
  }

  const clang::Preprocessor& preprocessor_;
  Unit& unit_;
};

}  // namespace

void WatchPreprocessor(clang::Preprocessor& preprocessor, Unit* unit) {
  preprocessor.addPPCallbacks(std::make_unique<Watcher>(preprocessor, unit));
}

}  // namespace fluid2phi
