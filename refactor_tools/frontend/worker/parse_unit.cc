#include "frontend/worker/parse_unit.h"

#include "base/runtime_paths.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Tooling/Tooling.h"
#include "frontend/worker/instance_sampler.h"
#include "frontend/worker/overlay.h"
#include "llvm/Support/Regex.h"
#include "syntax/ast_queries.h"

namespace fluid2phi {
namespace {

ParseError::Kind KindOfError(unsigned id) {
  using namespace clang::diag;
  if (llvm::is_contained<unsigned>(
          {err_redefinition, err_redefinition_different_kind,
           err_redefinition_different_type, err_redefinition_different_typedef,
           err_redefinition_different_namespace_alias,
           err_redefinition_of_enumerator, err_ambiguous_reference,
           err_ovl_ambiguous_call, err_ovl_ambiguous_oper_binary,
           err_ovl_ambiguous_init, err_using_decl_conflict,
           err_using_decl_conflict_reverse, err_tag_definition_of_typedef},
          id))
    return ParseError::Kind::kCollision;
  if (id == err_constexpr_var_requires_const_init)
    return ParseError::Kind::kNotConstant;
  if (id == err_variable_object_no_init)
    return ParseError::Kind::kInitialisedVariableArray;
  return llvm::is_contained<unsigned>(
             {err_pp_file_not_found,
              err_undeclared_var_use,
              err_undeclared_var_use_suggest,
              err_undeclared_use,
              err_undeclared_use_suggest,
              err_unknown_typename,
              err_unknown_typename_suggest,
              err_no_template,
              err_no_template_suggest,
              err_template_instantiate_undefined,
              err_incomplete_type,
              err_incomplete_member_access,
              err_incomplete_nested_name_spec,
              err_incomplete_base_class,
              err_typecheck_decl_incomplete_type,
              err_invalid_incomplete_type_use,
              err_call_incomplete_return,
              err_call_incomplete_argument,
              err_field_incomplete_or_sizeless,
              err_sizeof_alignof_incomplete_or_sizeless_type},
             id)
             ? ParseError::Kind::kUndeclared
             : ParseError::Kind::kOther;
}

// The Y of "no member named X in Y". Null for any other error.
const clang::DeclContext* ScopeOf(const clang::Diagnostic& diagnostic) {
  return diagnostic.getNumArgs() > 1 &&
                 diagnostic.getArgKind(1) ==
                     clang::DiagnosticsEngine::ak_declcontext
             ? llvm::bit_cast<const clang::DeclContext*>(
                   diagnostic.getRawArg(1))
             : nullptr;
}

bool IsAboutNamespace(const clang::Diagnostic& diagnostic) {
  const clang::DeclContext* scope = ScopeOf(diagnostic);
  return scope != nullptr && scope->isNamespace();
}

std::string ScopeArgumentOf(const clang::Diagnostic& diagnostic) {
  const auto* instance =
      llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(
          ScopeOf(diagnostic));
  if (instance == nullptr || instance->getTemplateArgs().size() != 1) return "";
  const clang::TemplateArgument& argument = instance->getTemplateArgs()[0];
  const clang::TagDecl* tag =
      argument.getKind() == clang::TemplateArgument::Type
          ? argument.getAsType()->getAsTagDecl()
          : nullptr;
  if (tag == nullptr) return "";
  const clang::TypedefNameDecl* alias = tag->getTypedefNameForAnonDecl();
  return (alias != nullptr ? alias->getName() : tag->getName()).str();
}

// The `Traits` of `Traits<A, B, C>`, given the text up to one of its arguments.
StringRef TemplateNameAtEndOf(StringRef text) {
  for (int depth = 0; !text.empty() && depth >= 0; text = text.drop_back())
    depth += (text.back() == '>') - (text.back() == '<');
  text = text.rtrim();
  size_t start = text.size();
  while (start > 0 && clang::isAsciiIdentifierContinue(text[start - 1]))
    --start;
  return text.substr(start);
}

// The header that is missing, the template that got a wrong kind of argument,
// or else the name at which the error is.
std::string SubjectOf(const clang::Diagnostic& diagnostic) {
  if (diagnostic.getID() == clang::diag::err_pp_file_not_found)
    return diagnostic.getArgStdStr(0);
  const clang::SourceManager& sources = diagnostic.getSourceManager();
  const auto [file, offset] =
      sources.getDecomposedSpellingLoc(diagnostic.getLocation());
  const StringRef text = sources.getBufferData(file);
  if (diagnostic.getID() == clang::diag::err_template_arg_must_be_type)
    return TemplateNameAtEndOf(text.take_front(offset)).str();
  const std::string word = text.substr(offset)
                               .take_while([](char c) {
                                 return clang::isAsciiIdentifierContinue(c);
                               })
                               .str();
  const auto* scope =
      llvm::dyn_cast_or_null<clang::NamedDecl>(ScopeOf(diagnostic));
  return scope != nullptr && !scope->isInStdNamespace()
             ? QualifiedName(*scope) + "::" + word
             : word;
}

// Whether it is at a constraint that follows an operand, as the second "r" in
// `"r"(a) "r"(b)`.
bool IsAtOperandOfAsm(const clang::Diagnostic& diagnostic) {
  static const llvm::Regex operand(
      "\"[=+]?[a-z]\" *\\([^;\"]*\\)[[:space:]]*$");
  const clang::SourceManager& sources = diagnostic.getSourceManager();
  const auto [file, offset] =
      sources.getDecomposedSpellingLoc(diagnostic.getLocation());
  const StringRef text = sources.getBufferData(file);
  constexpr size_t kLongestOperand = 200;
  return text.substr(offset).ltrim().starts_with("\"") &&
         operand.match(text.take_front(offset).take_back(kLongestOperand));
}

class ErrorCollector : public clang::DiagnosticConsumer {
 public:
  ErrorCollector(const ParseRequest& request, const ParseHooks& hooks,
                 UnitFacts* facts)
      : request_(request), hooks_(hooks), facts_(*facts) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    if (IsMootInCuda(diagnostic) || IsMootInFork(level, diagnostic)) return;
    const bool is_error = level >= clang::DiagnosticsEngine::Error;
    if (is_error) {
      llvm::SmallString<128> message;
      diagnostic.FormatDiagnostic(message);
      facts_.errors.push_back({"",
                               0,
                               0,
                               message.str().str(),
                               {},
                               IsAboutNamespace(diagnostic)
                                   ? ParseError::Kind::kUndeclared
                                   : KindOfError(diagnostic.getID())});
    }
    if (facts_.errors.empty() || (!is_error && !request_.wanted.all_errors))
      return;
    if (diagnostic.hasSourceManager() && diagnostic.getLocation().isValid())
      Locate(diagnostic, is_error, &facts_.errors.back());
    // Clang's own limit would count the moot errors too.
    constexpr size_t kMostErrors = 40;
    if (!request_.wanted.all_errors ||
        (facts_.errors.size() > kMostErrors && !request_.fork.only_lends_phi))
      hooks_.finish(facts_);
  }

 private:
  bool IsMootInCuda(const clang::Diagnostic& diagnostic) const {
    if (request_.backend != Backend::kGpu) return false;
    switch (diagnostic.getID()) {
      // The CUDA stand-in makes every function a host function, also a kernel,
      // and defines none.
      case clang::diag::err_attributes_are_not_compatible:
      case clang::diag::err_undefined_internal_type:
      // nvcc passes over a `#pragma unroll` that no loop follows.
      case clang::diag::err_pragma_loop_precedes_nonloop:
        return true;
      // nvcc needs no comma between the operands of an `asm`.
      case clang::diag::err_expected:
        return IsAtOperandOfAsm(diagnostic);
      // A fork's PADDLE_ENFORCE only throws in the pass for the host, in which
      // nvcc does not read a kernel.
      case clang::diag::err_cuda_device_exceptions:
        return request_.fork && diagnostic.getLocation().isMacroID();
      default:
        return false;
    }
  }

  // A borrowed header need not suit our runtime, and there fluid's Tensor is
  // phi's. What is written gets its check with the fork's own headers.
  bool IsMootInFork(clang::DiagnosticsEngine::Level level,
                    const clang::Diagnostic& diagnostic) const {
    if (!request_.fork.only_lends_phi ||
        level != clang::DiagnosticsEngine::Error ||
        diagnostic.getLocation().isInvalid())
      return false;
    const clang::SourceManager& sources = diagnostic.getSourceManager();
    llvm::SmallString<128> message;
    diagnostic.FormatDiagnostic(message);
    return request_.fork.IsFramework(RealPathOf(
               sources, sources.getFileID(
                            sources.getFileLoc(diagnostic.getLocation())))) ||
           (diagnostic.getID() ==
                clang::diag::err_typecheck_convert_incompatible_pointer &&
            message.str().contains("DenseTensor *"));
  }

  static void Locate(const clang::Diagnostic& diagnostic, bool is_error,
                     ParseError* error) {
    const clang::SourceManager& sources = diagnostic.getSourceManager();
    const clang::SourceLocation at =
        sources.getFileLoc(diagnostic.getLocation());
    if (is_error) {
      error->file = RealPathOf(sources, sources.getFileID(at));
      error->line = sources.getSpellingLineNumber(at);
      error->column = sources.getSpellingColumnNumber(at);
      error->lacks_header =
          diagnostic.getID() == clang::diag::err_pp_file_not_found;
      error->subject = SubjectOf(diagnostic);
      error->scope_argument = ScopeArgumentOf(diagnostic);
    }
    for (const clang::SourceLocation each :
         {sources.getSpellingLoc(diagnostic.getLocation()), at}) {
      const uint32_t offset = sources.getFileOffset(each);
      error->trail.push_back(
          {RealPathOf(sources, sources.getFileID(each)), {offset, offset}});
    }
  }

  const ParseRequest& request_;
  const ParseHooks& hooks_;
  UnitFacts& facts_;
};

// Most of a parse is Eigen's templates, and no fact comes from inside them.
class BodySkipper : public clang::SemaConsumer {
 public:
  BodySkipper(clang::CompilerInstance& compiler, const ParseRequest& request,
              UnitFacts* facts)
      : unit_(compiler.getASTContext(), request.wanted.port_namespace,
              request.fork, facts),
        eigen_alone_(request.wanted.trusts_eigen) {
    compiler.getFrontendOpts().SkipFunctionBodies = true;
  }

  bool shouldSkipFunctionBody(clang::Decl* function) override {
    const clang::SourceLocation at =
        unit_.sources().getExpansionLoc(function->getLocation());
    if (unit_.fork().only_lends_phi &&
        unit_.fork().IsFramework(
            RealPathOf(unit_.sources(), unit_.sources().getFileID(at))))
      return true;
    return unit_.OriginOf(at) == Origin::kExternal &&
           (!eigen_alone_ ||
            unit_.sources().getFilename(at).starts_with(kEigenIncludeDir));
  }

 protected:
  Unit unit_;

 private:
  bool eigen_alone_;
};

class FactConsumer : public BodySkipper {
 public:
  FactConsumer(clang::CompilerInstance& compiler, const ParseRequest& request,
               const ParseHooks& hooks, UnitFacts* facts)
      : BodySkipper(compiler, request, facts),
        hooks_(hooks),
        samples_(request.wanted.samples_instances) {
    hooks.watch(compiler.getPreprocessor(), &unit_);
  }

  void InitializeSema(clang::Sema& sema) override {
    if (samples_)
      sema.TemplateInstCallbacks.push_back(std::make_unique<InstanceSampler>());
  }

  void HandleTranslationUnit(clang::ASTContext& /*ast*/) override {
    if (unit_.facts().errors.empty()) hooks_.analyse(&unit_);
    hooks_.finish(unit_.facts());
  }

 private:
  const ParseHooks& hooks_;
  bool samples_;
};

class ParseAction : public clang::ASTFrontendAction {
 public:
  ParseAction(const ParseRequest& request, const ParseHooks& hooks,
              UnitFacts* facts)
      : request_(request), hooks_(hooks), facts_(facts) {}

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(
      clang::CompilerInstance& compiler, StringRef /*file*/) override {
    const WantedFacts& wanted = request_.wanted;
    if (wanted.trusts_eigen)
      return std::make_unique<BodySkipper>(compiler, request_, facts_);
    if (wanted.port_namespace.empty() && !wanted.bindings &&
        !wanted.old_api_uses && wanted.names.empty())
      return std::make_unique<clang::ASTConsumer>();
    return std::make_unique<FactConsumer>(compiler, request_, hooks_, facts_);
  }

 private:
  const ParseRequest& request_;
  const ParseHooks& hooks_;
  UnitFacts* facts_;
};

class PrecompileAction : public clang::GeneratePCHAction {
 public:
  PrecompileAction(const ParseRequest& request, UnitFacts* facts)
      : request_(request), facts_(facts) {}

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(
      clang::CompilerInstance& compiler, StringRef file) override {
    compiler.getFrontendOpts().OutputFile = request_.precompile_to;
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(GeneratePCHAction::CreateASTConsumer(compiler, file));
    if (!consumers.back()) return nullptr;
    consumers.push_back(
        std::make_unique<BodySkipper>(compiler, request_, facts_));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

 private:
  const ParseRequest& request_;
  UnitFacts* facts_;
};

}  // namespace

void ParseUnit(const ParseRequest& request, const ParseHooks& hooks) {
  UnitFacts facts{request.source, request.backend};
  std::vector<std::string> command = {
      "clang++", "-fsyntax-only", "-fno-caret-diagnostics", "-ferror-limit=0"};
  command.insert(command.end(), request.flags.begin(), request.flags.end());
  command.push_back(request.source);
  const auto files = llvm::makeIntrusiveRefCnt<clang::FileManager>(
      clang::FileSystemOptions(),
      llvm::makeIntrusiveRefCnt<Overlay>(request.overlay));
  std::unique_ptr<clang::FrontendAction> action;
  if (request.precompile_to.empty()) {
    action = std::make_unique<ParseAction>(request, hooks, &facts);
  } else {
    action = std::make_unique<PrecompileAction>(request, &facts);
  }
  clang::tooling::ToolInvocation invocation(command, std::move(action),
                                            files.get());
  ErrorCollector errors(request, hooks, &facts);
  invocation.setDiagnosticConsumer(&errors);
  if (!invocation.run() && facts.errors.empty())
    facts.errors.push_back({request.source, 1, 1, "Clang gave up"});
  hooks.finish(facts);
}

}  // namespace fluid2phi
