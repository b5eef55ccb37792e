// A port may be built with other macros than its parse had. What the parse
// skipped has no AST, so it is cut into declarations, and tied to the rest, by
// its text.
#include "clang/Tooling/Inclusions/StandardLibrary.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "port/analysis/declarations_in_text.h"
#include "port/analysis/macro_declarations.h"
#include "port/analysis/passes.h"
#include "syntax/ast_queries.h"

namespace fluid2phi {
namespace {

using namespace clang;

Entity SkippedEntity(const std::vector<std::string>& namespaces,
                     const std::string& name) {
  std::string entity;
  for (const std::string& each : namespaces)
    entity += each.empty() ? "" : each + "::";
  return {Entity::Kind::kDeclaration, entity + name};
}

class SkippedCodeReader {
 public:
  explicit SkippedCodeReader(Unit* unit) : unit_(*unit) {
    if (unit_.directives.skipped.empty()) return;
    FindNamespaces(*unit_.ast().getTranslationUnitDecl());
    std::vector<std::pair<Span, SourceLocation>> all;
    std::set<Span> seen;
    for (const SourceRange skipped : unit_.directives.skipped) {
      Span span = unit_.ExpandedSpan(skipped.getBegin());
      span.range.end = unit_.sources().getFileOffset(skipped.getEnd());
      if (seen.insert(span).second && !WasParsedOtherwise(span))
        all.emplace_back(span, skipped.getBegin().getLocWithOffset(
                                   -static_cast<int>(span.range.begin)));
    }
    IndexNames();
    for (const Chunk& chunk : unit_.facts().chunks) LearnMacro(chunk);
    for (const auto& [span, file_start] : all) AddChunks(span, file_start);
    AddCallsOfSkippedMacros();
    IndexNames();
    for (const auto& [span, file_start] : all) AnnotateNames(span, file_start);
    AnnotateConditions();
  }

 private:
  void FindNamespaces(const DeclContext& context) {
    for (const Decl* each : context.noload_decls()) {
      if (!isa<NamespaceDecl, LinkageSpecDecl>(each) ||
          !unit_.IsUsers(each->getLocation()))
        continue;
      if (const auto* space = dyn_cast<NamespaceDecl>(each))
        namespaces_.push_back(space);
      FindNamespaces(*cast<DeclContext>(each));
    }
  }

  std::vector<std::string> NamespacesAt(SourceLocation at) const {
    std::vector<std::string> path;
    for (const NamespaceDecl* each : namespaces_) {
      if (unit_.IsBefore(each->getBeginLoc(), at) &&
          unit_.IsBefore(at, each->getRBraceLoc()))
        path.push_back(each->getNameAsString());
    }
    return path;
  }

  // A guard skips a header when it is included again.
  bool WasParsedOtherwise(const Span& span) const {
    return llvm::any_of(unit_.facts().chunks, [&span](const Chunk& chunk) {
      return span.range.Contains(chunk.span.range) &&
             chunk.span.file == span.file;
    });
  }

  void IndexNames() {
    for (const auto& [at, chunk] :
         llvm::zip(unit_.chunk_locations, unit_.facts().chunks)) {
      for (const Entity& entity : chunk.defines) {
        if (entity.kind == Entity::Kind::kSkippedIncludes)
          files_with_skipped_includes_.insert(entity.name);
        if (entity.is_declaration() || entity.is_macro())
          by_word_[entity.word()].emplace(entity, at);
      }
    }
  }

  bool IsLibrary(const std::vector<std::string>& namespaces) const {
    if (namespaces.empty() || namespaces.front().empty()) return false;
    ASTContext& ast = unit_.ast();
    return llvm::any_of(
        ast.getTranslationUnitDecl()->lookup(
            &ast.Idents.get(namespaces.front())),
        [this](const NamedDecl* each) {
          return unit_.OriginOf(each->getCanonicalDecl()->getLocation()) ==
                 Origin::kExternal;
        });
  }

  void AddChunks(const Span& span, SourceLocation file_start) {
    const auto at = [file_start](uint32_t offset) {
      return file_start.getLocWithOffset(static_cast<int>(offset));
    };
    if (unit_.ChunkAt(at(span.range.begin)) != nullptr) return;
    const SourceText& text = unit_.TextOf(span.file);
    for (const TextDeclaration& each : DeclarationsInText(
             text, span.range, NamespacesAt(at(span.range.begin)))) {
      Chunk chunk{{span.file, each.range}};
      chunk.source = each.is_plain ? Chunk::Source::kSkippedPlain
                                   : Chunk::Source::kSkippedOther;
      if (each.kind == TextDeclaration::Kind::kInclude) {
        AddInclude(each, span.file, &chunk);
      } else if (const Chunk* twin = TwinOfMacroCall(each, text, span.file)) {
        chunk.source = Chunk::Source::kSkippedPlain;
        chunk.namespaces = twin->namespaces;
        chunk.defines = twin->defines;
        chunk.role = twin->role;
        chunk.adds_candidates = true;
      } else {
        if (!DescribeMacroCall(each, text, &chunk))
          Describe(each, text, span.file, &chunk);
        chunk.role = RoleOf(each, chunk);
        LearnMacro(chunk);
      }
      if (!chunk.defines.empty())
        unit_.InsertChunk(at(each.range.begin), std::move(chunk));
    }
  }

  void LearnMacro(const Chunk& chunk) {
    if (chunk.defines.size() == 1 && chunk.defines.begin()->is_macro())
      macros_.Add(unit_.TextOf(chunk.span.file), chunk.span.range,
                  /*is_skipped=*/chunk.source != Chunk::Source::kParsed);
  }

  // Adds what the call of a user's macro declares. Returns whether that is
  // known in full, and plain.
  bool DescribeMacroCall(const TextDeclaration& call, const SourceText& text,
                         Chunk* chunk) const {
    if (call.kind != TextDeclaration::Kind::kMacroCall) return false;
    bool is_plain = true;
    Chunk declared{chunk->span};
    macros_.ForEachDeclaration(
        text, call.range, call.namespaces,
        [&](const TextDeclaration& each, const SourceText& expansion,
            bool /*is_skipped*/) {
          is_plain &= each.is_plain;
          if (IsFoundByName(each))
            Describe(each, expansion, chunk->span.file, &declared);
        });
    if (declared.defines.empty()) return false;
    is_plain &= declared.source == Chunk::Source::kParsed;
    declared.source =
        is_plain ? Chunk::Source::kSkippedPlain : Chunk::Source::kSkippedOther;
    declared.namespaces = PortNamespaces(call.namespaces);
    *chunk = std::move(declared);
    return is_plain;
  }

  static bool IsFoundByName(const TextDeclaration& declaration) {
    using Kind = TextDeclaration::Kind;
    return llvm::is_contained({Kind::kFunction, Kind::kType, Kind::kAlias},
                              declaration.kind);
  }

  // With another definition of its macro, a parsed call may declare more than
  // the AST shows, or be more than nothing.
  void AddCallsOfSkippedMacros() {
    if (!macros_.has_skipped()) return;
    std::set<Span> names;
    for (const auto& [path, file] : unit_.facts().files) {
      const SourceText& text = unit_.TextOf(path);
      for (const auto& [offset, annotation] : file.annotations) {
        const auto* use = std::get_if<UsesEntity>(&annotation);
        if (use != nullptr && use->entity.is_macro() &&
            text.WordAfter(text.Directive(offset).begin) != "#")
          names.insert({path, text.TokenAfter(offset)});
      }
    }
    for (const Span& name : names) AddCallOfSkippedMacro(name);
  }

  void AddCallOfSkippedMacro(Span call) {
    const SourceLocation at = unit_.LocationOf(call.file, call.range.begin);
    Chunk* parsed = unit_.ChunkAt(at);
    if (parsed != nullptr && parsed->span.range.begin != call.range.begin)
      return;
    const SourceText& text = unit_.TextOf(call.file);
    call.range = text.WithSemicolon(macros_.CallAt(text, call.range));
    const std::vector<std::string> namespaces = NamespacesAt(at);
    Chunk chunk{call};
    macros_.ForEachDeclaration(
        text, call.range, namespaces,
        [&](const TextDeclaration& each, const SourceText& expansion,
            bool is_skipped) {
          if (is_skipped && IsFoundByName(each))
            Describe(each, expansion, call.file, &chunk);
        });
    if (chunk.defines.empty()) return;
    if (parsed != nullptr) {
      parsed->defines.merge(chunk.defines);
      parsed->serves.merge(chunk.serves);
      return;
    }
    if (std::exchange(chunk.source, Chunk::Source::kParsed) !=
        Chunk::Source::kParsed)
      unit_.Annotate(at,
                     Refusal{Diag::kNotCarried,
                             "in a branch that no parse took, this macro "
                             "extends a library; write its call out there"});
    chunk.namespaces = PortNamespaces(namespaces);
    chunk.role = RoleOf({TextDeclaration::Kind::kMacroCall}, chunk);
    unit_.InsertChunk(at, std::move(chunk));
  }

  // The text of a macro's call does not show what it defines. If the parsed arm
  // of its #if holds just one function, this is that function's other version.
  const Chunk* TwinOfMacroCall(const TextDeclaration& call,
                               const SourceText& text,
                               const std::string& file) const {
    if (call.kind != TextDeclaration::Kind::kMacroCall ||
        llvm::any_of(text.Tokens(call.range), [&](const Token& token) {
          return text.Text(token) == "{" || SpellsFluid(text.Text(token));
        }))
      return nullptr;
    const Branch* own = nullptr;
    for (const Branch& branch : text.Branches()) {
      if (branch.content.Contains(call.range) &&
          (own == nullptr || own->content.Contains(branch.content)))
        own = &branch;
    }
    std::vector<const Chunk*> twins;
    for (const Branch& branch : text.Branches()) {
      if (own == nullptr ||
          branch.directives.front() != own->directives.front())
        continue;
      for (const Chunk& chunk : unit_.facts().chunks) {
        if (chunk.source == Chunk::Source::kParsed && chunk.span.file == file &&
            branch.content.Contains(chunk.span.range))
          twins.push_back(&chunk);
      }
    }
    return twins.size() == 1 && twins.front()->adds_candidates &&
                   twins.front()->start == Chunk::Start::kNothing
               ? twins.front()
               : nullptr;
  }

  void Describe(const TextDeclaration& declaration, const SourceText& text,
                const std::string& file, Chunk* chunk) const {
    using Kind = TextDeclaration::Kind;
    if (declaration.kind == Kind::kMacro) {
      chunk->defines.insert(Entity::Macro(declaration.names.front()));
      return;
    }
    chunk->namespaces = PortNamespaces(declaration.namespaces);
    if (declaration.kind == Kind::kUsingNamespace) {
      chunk->defines.insert(Entity{Entity::Kind::kUsingDirectives, file});
      if (declaration.is_plain) chunk->serves.insert(kWholeUnit);
      chunk->adds_candidates = true;
      return;
    }
    for (const std::string& name : declaration.names) {
      chunk->defines.insert(SkippedEntity(declaration.namespaces, name));
      // A qualified name may start from any namespace.
      const auto known = by_word_.find(name);
      if (declaration.is_qualified && known != by_word_.end())
        for (const auto& each : known->second)
          chunk->defines.insert(each.first);
    }
    if (declaration.kind == Kind::kRegistration) {
      chunk->defines = {
          Entity{Entity::Kind::kRegistration, declaration.names.front()}};
      chunk->start = Chunk::Start::kRegistration;
      return;
    }
    chunk->adds_candidates |= declaration.kind == Kind::kFunction;
    if (declaration.kind == Kind::kVariable ||
        declaration.kind == Kind::kMacroCall)
      chunk->start = Chunk::Start::kInitialiser;
    const bool extends_library =
        IsLibrary(declaration.namespaces) ||
        (declaration.is_qualified && IsLibrary({declaration.names.back()}));
    if (extends_library) chunk->source = Chunk::Source::kSkippedOther;
    const bool may_be_unnamed =
        extends_library || declaration.kind == Kind::kMacroCall ||
        (declaration.kind == Kind::kFunction && !declaration.is_qualified &&
         IsFoundByLibraries(declaration.names.front()));
    if (!may_be_unnamed) return;
    for (const Token& token : text.Tokens(declaration.head)) {
      const auto known = by_word_.find(text.Text(token));
      if (known == by_word_.end()) continue;
      for (const auto& [entity, where] : known->second) {
        if (!entity.is_macro()) chunk->serves.insert(entity);
      }
    }
  }

  static bool IsFoundByLibraries(StringRef name) {
    return name.starts_with("operator") ||
           tooling::stdlib::Symbol::named("std::", name).has_value();
  }

  // That of the parsed declarations of its name, which it stands in for or
  // overloads.
  Chunk::Role RoleOf(const TextDeclaration& declaration,
                     const Chunk& chunk) const {
    using Kind = TextDeclaration::Kind;
    if (chunk.span.file != unit_.facts().source ||
        declaration.kind == Kind::kMacro ||
        declaration.kind == Kind::kUsingNamespace)
      return Chunk::Role::kShared;
    Chunk::Role role =
        llvm::any_of(unit_.facts().chunks,
                     [&](const Chunk& other) {
                       return other.span.file != chunk.span.file &&
                              chunk.serves.count(*other.defines.begin()) > 0;
                     })
            ? Chunk::Role::kShared
            : Chunk::Role::kLocal;
    for (const Chunk& other : unit_.facts().chunks) {
      if (llvm::none_of(chunk.defines, [&other](const Entity& entity) {
            return other.defines.count(entity) > 0;
          }))
        continue;
      if (other.span.file == chunk.span.file) return other.role;
      role = Chunk::Role::kShared;
    }
    return role;
  }

  void AddInclude(const TextDeclaration& include, const std::string& file,
                  Chunk* chunk) const {
    std::set<std::string> seen;
    if (AddHeader(include, file, &seen, chunk)) {
      chunk->source = Chunk::Source::kSkippedOther;
    } else if (include.names.front().front() == '<') {
      chunk->defines.insert(Entity{Entity::Kind::kSkippedIncludes, file});
      chunk->place = Chunk::Place::kLeading;
    }
  }

  // Gives the chunk what a header of the user's declares, unless the parse has
  // read that. False if it is not one of the user's.
  bool AddHeader(const TextDeclaration& include, const std::string& includer,
                 std::set<std::string>* seen, Chunk* chunk) const {
    std::vector<std::string> folders = unit_.directives.include_dirs;
    folders.insert(folders.begin(),
                   llvm::sys::path::parent_path(includer).str());
    const StringRef name = StringRef(include.names.front()).trim("<>\"");
    for (const std::string& folder : folders) {
      llvm::SmallString<256> real;
      if (llvm::sys::fs::real_path(folder + "/" + name, real) ||
          !llvm::sys::fs::is_regular_file(real))
        continue;
      const std::string path = real.str().str();
      if (Unit::IsRuntimePath(path) || unit_.facts().files.count(path) > 0 ||
          !seen->insert(path).second)
        return true;
      const auto bytes = llvm::MemoryBuffer::getFile(path);
      if (!bytes) return true;
      const SourceText text((*bytes)->getBuffer().str());
      for (const TextDeclaration& each : DeclarationsInText(
               text, {0, static_cast<uint32_t>(text.bytes().size())},
               include.namespaces)) {
        if (each.kind == TextDeclaration::Kind::kInclude) {
          AddHeader(each, path, seen, chunk);
        } else if (each.kind != TextDeclaration::Kind::kAlias) {
          Describe(each, text, path, chunk);
        }
      }
      return true;
    }
    return false;
  }

  void AnnotateNames(const Span& span, SourceLocation file_start) {
    const SourceText& text = unit_.TextOf(span.file);
    for (const Token& token : text.Tokens(span.range)) {
      const std::string_view before = text.WordBefore(token.range.begin);
      if (token.kind != Token::Kind::kIdentifier || before == "." ||
          before == "->" || before == "#")
        continue;
      const SourceLocation at =
          file_start.getLocWithOffset(static_cast<int>(token.range.begin));
      const std::string_view word = text.Text(token);
      if (before == "::") {
        const auto symbol = tooling::stdlib::Symbol::named("std::", word);
        if (symbol && symbol->header() &&
            text.WordBefore(text.TokenBefore(token.range.begin).begin) ==
                "std") {
          unit_.Annotate(at, NeedsInclude{symbol->header()->name().str()});
          continue;
        }
      }
      // Any call may be of a function that a skipped #include declares.
      if (text.WordAfter(token.range.end) == "(" &&
          files_with_skipped_includes_.count(span.file) > 0)
        unit_.Annotate(at, MayUseEntity{Entity{Entity::Kind::kSkippedIncludes,
                                               span.file}});
      const auto known = by_word_.find(word);
      if (known == by_word_.end()) continue;
      for (const auto& [entity, declared] : known->second) {
        unit_.Annotate(at, MayUseEntity{entity});
        unit_.AddDependency(at, declared);
      }
    }
  }

  // A condition may test a macro that only skipped code defines.
  void AnnotateConditions() {
    for (const auto& [path, file] : unit_.facts().files) {
      const SourceText& text = unit_.TextOf(path);
      for (const Branch& branch : text.Branches()) {
        for (const Range word :
             text.FreeIdentifiers(branch.directives.back())) {
          const auto known = by_word_.find(text.Text(word));
          if (known == by_word_.end()) continue;
          const auto macro = known->second.find(Entity::Macro(text.Text(word)));
          const SourceLocation at = unit_.LocationOf(path, word.begin);
          if (macro == known->second.end() ||
              !unit_.IsBefore(macro->second, at))
            continue;
          unit_.Annotate(at, UsesEntity{macro->first});
          unit_.AddDependency(at, macro->second);
        }
      }
    }
  }

  Unit& unit_;
  std::vector<const NamespaceDecl*> namespaces_;
  MacroDeclarations macros_;
  // By the last word of their names, entities with their first declarations.
  llvm::StringMap<std::map<Entity, SourceLocation>> by_word_;
  std::set<std::string> files_with_skipped_includes_;
};

}  // namespace

void ReadSkippedCode(Unit* unit) { const SkippedCodeReader reader(unit); }

}  // namespace fluid2phi
