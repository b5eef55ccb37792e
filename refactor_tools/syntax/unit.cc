#include "syntax/unit.h"

#include "api/headers.h"
#include "base/files.h"
#include "base/runtime_paths.h"
#include "syntax/ast_queries.h"

namespace fluid2phi {

using clang::SourceLocation;
using clang::SourceRange;

namespace {

bool IsLegacyPath(StringRef path) {
  return (path.starts_with(kLegacyIncludeDir) &&
          !path.starts_with(kCarriedIncludeDir)) ||
         path.starts_with(kBridgeIncludeDir) ||
         path.starts_with(kBuiltinIncludeDir);
}

bool IsPhiPath(StringRef path) {
  return path.starts_with(kPhiIncludeDir) ||
         path.starts_with(kKernelsIncludeDir);
}

}  // namespace

bool Unit::IsRuntimePath(StringRef path) {
  return IsLegacyPath(path) || IsPhiPath(path);
}

const Unit::File& Unit::FileOf(SourceLocation file_location) {
  const clang::FileID id = sources().getFileID(file_location);
  const auto [entry, added] = files_.try_emplace(id);
  File& file = entry->second;
  if (!added || id.isInvalid()) return file;
  file.path = RealPathOf(sources(), id);
  const StringRef path = file.path;
  if (path.starts_with(kToolkitShimDir)) return file;
  // Whatever a system header includes counts as one, also a fork's file.
  const bool is_library =
      path.starts_with(kCudaStubDir) ||
      (sources().isInSystemHeader(sources().getLocForStartOfFile(id)) &&
       !(fork_ && IsInside(file.path, fork_.PathOf("paddle"))));
  if (fork_.IsFramework(file.path)) {
    file.origin = fork_.IsInFluid(file.path) ? Origin::kLegacy : Origin::kPhi;
  } else if (IsLegacyPath(path)) {
    file.origin = Origin::kLegacy;
  } else if (IsPhiPath(path)) {
    file.origin = Origin::kPhi;
  } else if (!path.empty() && !is_library) {
    file.origin = Origin::kUser;
    facts_->files[file.path];
    std::unique_ptr<SourceText>& text = texts_[file.path];
    if (!text)
      text = std::make_unique<SourceText>(sources().getBufferData(id).str());
    facts_->inputs[file.path] = ContentHash(text->bytes());
  }
  return file;
}

Origin Unit::OriginOf(SourceLocation at) {
  return FileOf(sources().getExpansionLoc(at)).origin;
}

Origin Unit::OriginOf(const clang::Decl& declaration) {
  for (const clang::Decl* each : declaration.redecls()) {
    const Origin origin = OriginOf(each->getLocation());
    if (origin != Origin::kUser) return origin;
  }
  return Origin::kUser;
}

std::optional<Span> Unit::SpanOf(clang::CharSourceRange characters) {
  const auto range = clang::Lexer::makeFileCharRange(characters, sources(),
                                                     ast_.getLangOpts());
  if (range.isInvalid() || FileOf(range.getBegin()).origin != Origin::kUser)
    return std::nullopt;
  return Span{FileOf(range.getBegin()).path,
              {sources().getFileOffset(range.getBegin()),
               sources().getFileOffset(range.getEnd())}};
}

std::optional<Span> Unit::PlainSpan(SourceRange tokens) {
  if (tokens.isInvalid()) return std::nullopt;
  // Half of a `>>` is no token of the file, so it is measured in characters.
  const SourceLocation last = tokens.getEnd();
  if (last.isMacroID()) {
    const auto& half =
        sources().getSLocEntry(sources().getFileID(last)).getExpansion();
    if (!half.isExpansionTokenRange())
      return SpanOf(clang::CharSourceRange::getCharRange(
          tokens.getBegin(), half.getExpansionLocEnd()));
  }
  return SpanOf(clang::CharSourceRange::getTokenRange(tokens));
}

std::optional<Span> Unit::EditableSpan(SourceRange tokens) {
  if (tokens.isInvalid()) return std::nullopt;
  if (auto plain = PlainSpan(tokens)) return plain;
  auto spelled = PlainSpan({sources().getSpellingLoc(tokens.getBegin()),
                            sources().getSpellingLoc(tokens.getEnd())});
  if (!spelled) return std::nullopt;
  const SourceText& text = TextOf(spelled->file);
  const Range line = text.Directive(spelled->range.begin);
  if (text.Text(line).front() != '#' || !line.Contains(spelled->range))
    return std::nullopt;
  return spelled;
}

Span Unit::ExpandedSpan(SourceRange tokens) {
  if (tokens.isInvalid()) return {};
  return SpanOf(sources().getExpansionRange(tokens)).value_or(Span());
}

SourceLocation Unit::LocationOf(const std::string& path,
                                uint32_t offset) const {
  for (const auto& [id, file] : files_) {
    if (file.origin == Origin::kUser && file.path == path)
      return sources().getComposedLoc(id, offset);
  }
  return {};
}

Chunk* Unit::ChunkAt(SourceLocation at) {
  const uint32_t offset = sources().getDecomposedExpansionLoc(at).second;
  const File& file = FileOf(sources().getExpansionLoc(at));
  if (file.origin != Origin::kUser) return nullptr;
  for (Chunk& chunk : facts_->chunks) {
    if (chunk.span.range.Contains({offset, offset + 1}) &&
        chunk.span.file == file.path)
      return &chunk;
  }
  return nullptr;
}

void Unit::InsertChunk(SourceLocation at, Chunk chunk) {
  const auto next = llvm::partition_point(
      chunk_locations,
      [&](SourceLocation each) { return !IsBefore(at, each); });
  facts_->chunks.insert(
      facts_->chunks.begin() + (next - chunk_locations.begin()),
      std::move(chunk));
  chunk_locations.insert(next, at);
}

void Unit::Annotate(SourceLocation at, Annotation annotation) {
  const SourceLocation in_file = sources().getFileLoc(at);
  const File& file = FileOf(in_file);
  if (file.origin != Origin::kUser) return;
  facts_->files[file.path].annotations.emplace(sources().getFileOffset(in_file),
                                               std::move(annotation));
}

void Unit::AddProblem(SourceLocation at, Diag id, const std::string& message) {
  // In a macro's definition, an edit there may yet replace the offending text.
  Annotate(IsWrittenByUser(at) ? sources().getSpellingLoc(at) : at,
           Refusal{id, message});
}

void Unit::AddDependency(SourceLocation at, SourceLocation declared) {
  const SourceLocation in_file = sources().getExpansionLoc(declared);
  const File& file = FileOf(in_file);
  if (file.origin != Origin::kUser || sources().isWrittenInMainFile(in_file))
    return;
  if (sources().isBeforeInTranslationUnit(in_file,
                                          sources().getExpansionLoc(at))) {
    Annotate(at, NeedsUserHeader{file.path});
  }
}

void Unit::AddEdit(const Span& span, std::string text, std::vector<Range> holes,
                   Annotations annotations) {
  facts_->files[span.file].edits.insert({span.range, std::move(text),
                                         std::move(holes),
                                         std::move(annotations), is_guessing});
}

void Unit::Replace(SourceRange tokens, std::string text,
                   const std::vector<SourceRange>& holes,
                   Annotations annotations) {
  const std::optional<Span> span = EditableSpan(tokens);
  std::vector<Range> ranges;
  for (const SourceRange hole : holes) {
    const std::optional<Span> inner = EditableSpan(hole);
    if (span && inner && inner->file == span->file &&
        span->range.Contains(inner->range)) {
      ranges.push_back(inner->range);
    }
  }
  if (span && ranges.size() == holes.size()) {
    AddEdit(*span, std::move(text), std::move(ranges), std::move(annotations));
  } else {
    AddProblem(
        tokens.getEnd(), Diag::kInMacro,
        "this must change for phi, but a macro puts it together from pieces");
  }
}

std::string Unit::IncludeFor(SourceLocation at) {
  const File& file = FileOf(sources().getExpansionLoc(at));
  if (fork_.only_lends_phi && fork_.IsFramework(file.path))
    return '"' + file.path.substr(fork_.root.size() + 1) + '"';
  if (file.origin == Origin::kPhi) {
    const std::string relative =
        file.path.substr(file.path.rfind("/include/") + sizeof("/include"));
    if (relative == "paddle/common/enforce.h") return header::kEnforce;
    return StringRef(relative).starts_with("paddle/") ? '"' + relative + '"'
                                                      : "";
  }
  // Climb to the #include by which the user or the runtime reached it.
  SourceLocation directive = sources().getExpansionLoc(at);
  while (directive.isValid() && FileOf(directive).origin == Origin::kExternal) {
    directive = sources().getIncludeLoc(sources().getFileID(directive));
  }
  const StringRef text =
      directive.isValid() ? sources().getCharacterData(directive) : "";
  if (!text.starts_with("<") && !text.starts_with("\"")) {
    return StringRef(file.path).contains("/Eigen/") ? header::kEigen : "";
  }
  const std::string spelling =
      text.take_front(text.find_first_of(">\"", 1) + 1).str();
  return StringRef(spelling).contains("Eigen/CXX11/Tensor") ? header::kEigen
                                                            : spelling;
}

Range Unit::PlainRangeIn(const std::string& file, SourceRange tokens) {
  const std::optional<Span> span = PlainSpan(tokens);
  return span && span->file == file ? span->range : Range();
}

StringRef Unit::MacroOf(const clang::Stmt& statement) {
  const Span span = ExpandedSpan(statement.getSourceRange());
  if (!statement.getBeginLoc().isMacroID() || span.file.empty()) return "";
  return TextOf(span.file).WordAfter(span.range.begin);
}

void Unit::Replace(const Replacement& replacement, Annotations more) {
  llvm::append_range(more, Including(replacement.includes));
  Replace(replacement.tokens, replacement.text, replacement.holes,
          std::move(more));
}

}  // namespace fluid2phi
