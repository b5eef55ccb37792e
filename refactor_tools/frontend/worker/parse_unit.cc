#include "frontend/worker/parse_unit.h"

#include "base/runtime_paths.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Tooling/Tooling.h"
#include "frontend/worker/overlay.h"
#include "syntax/ast_queries.h"

namespace fluid2phi {
namespace {

class ErrorCollector : public clang::DiagnosticConsumer {
 public:
  ErrorCollector(const ParseRequest& request, const ParseHooks& hooks,
                 UnitFacts* facts)
      : request_(request), hooks_(hooks), facts_(*facts) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    // The CUDA stand-in makes every function a host function, also a kernel,
    // and defines none.
    if (request_.backend == Backend::kGpu &&
        (diagnostic.getID() == clang::diag::err_attributes_are_not_compatible ||
         diagnostic.getID() == clang::diag::err_undefined_internal_type))
      return;
    const bool is_error = level >= clang::DiagnosticsEngine::Error;
    if (is_error) {
      llvm::SmallString<128> message;
      diagnostic.FormatDiagnostic(message);
      facts_.errors.push_back({"", 0, 0, message.str().str()});
    }
    if (facts_.errors.empty() || (!is_error && !request_.wanted.all_errors))
      return;
    if (diagnostic.hasSourceManager() && diagnostic.getLocation().isValid())
      Locate(diagnostic, is_error, &facts_.errors.back());
    if (!request_.wanted.all_errors) hooks_.finish(facts_);
  }

 private:
  static void Locate(const clang::Diagnostic& diagnostic, bool is_error,
                     ParseError* error) {
    const clang::SourceManager& sources = diagnostic.getSourceManager();
    const clang::SourceLocation at =
        sources.getFileLoc(diagnostic.getLocation());
    if (is_error) {
      error->file = RealPathOf(sources, sources.getFileID(at));
      error->line = sources.getSpellingLineNumber(at);
      error->column = sources.getSpellingColumnNumber(at);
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
class BodySkipper : public clang::ASTConsumer {
 public:
  BodySkipper(clang::CompilerInstance& compiler, const Wanted& wanted,
              UnitFacts* facts)
      : unit_(compiler.getASTContext(), wanted.port_namespace, facts),
        eigen_alone_(wanted.trusts_eigen) {
    compiler.getFrontendOpts().SkipFunctionBodies = true;
  }

  bool shouldSkipFunctionBody(clang::Decl* function) override {
    const clang::SourceLocation at =
        unit_.sources().getExpansionLoc(function->getLocation());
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
  FactConsumer(clang::CompilerInstance& compiler, const Wanted& wanted,
               const ParseHooks& hooks, UnitFacts* facts)
      : BodySkipper(compiler, wanted, facts), hooks_(hooks) {
    hooks.watch(compiler.getPreprocessor(), &unit_);
  }

  void HandleTranslationUnit(clang::ASTContext& /*ast*/) override {
    if (unit_.facts().errors.empty()) hooks_.analyse(&unit_);
    hooks_.finish(unit_.facts());
  }

 private:
  const ParseHooks& hooks_;
};

class ParseAction : public clang::ASTFrontendAction {
 public:
  ParseAction(const Wanted& wanted, const ParseHooks& hooks, UnitFacts* facts)
      : wanted_(wanted), hooks_(hooks), facts_(facts) {}

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(
      clang::CompilerInstance& compiler, llvm::StringRef /*file*/) override {
    if (wanted_.trusts_eigen)
      return std::make_unique<BodySkipper>(compiler, wanted_, facts_);
    if (wanted_.port_namespace.empty() && !wanted_.bindings)
      return std::make_unique<clang::ASTConsumer>();
    return std::make_unique<FactConsumer>(compiler, wanted_, hooks_, facts_);
  }

 private:
  const Wanted& wanted_;
  const ParseHooks& hooks_;
  UnitFacts* facts_;
};

class PrecompileAction : public clang::GeneratePCHAction {
 public:
  PrecompileAction(const ParseRequest& request, UnitFacts* facts)
      : request_(request), facts_(facts) {}

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(
      clang::CompilerInstance& compiler, llvm::StringRef file) override {
    compiler.getFrontendOpts().OutputFile = request_.precompile_to;
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(GeneratePCHAction::CreateASTConsumer(compiler, file));
    if (!consumers.back()) return nullptr;
    consumers.push_back(
        std::make_unique<BodySkipper>(compiler, request_.wanted, facts_));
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
      "clang++", "-fsyntax-only", "-fno-caret-diagnostics", "-ferror-limit=40"};
  command.insert(command.end(), request.flags.begin(), request.flags.end());
  command.push_back(request.source);
  const auto files = llvm::makeIntrusiveRefCnt<clang::FileManager>(
      clang::FileSystemOptions(),
      llvm::makeIntrusiveRefCnt<Overlay>(request.overlay));
  std::unique_ptr<clang::FrontendAction> action;
  if (request.precompile_to.empty()) {
    action = std::make_unique<ParseAction>(request.wanted, hooks, &facts);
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
