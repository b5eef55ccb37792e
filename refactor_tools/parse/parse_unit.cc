#include "parse/parse_unit.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Tooling/Tooling.h"
#include "parse/ast_queries.h"
#include "parse/passes.h"

namespace fluid2phi {
namespace {

class ErrorCollector : public clang::DiagnosticConsumer {
 public:
  explicit ErrorCollector(std::vector<ParseError>* errors) : errors_(errors) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    if (level < clang::DiagnosticsEngine::Error || !errors_->empty()) return;
    llvm::SmallString<128> message;
    diagnostic.FormatDiagnostic(message);
    ParseError& error =
        errors_->emplace_back(ParseError{"", 0, 0, message.str().str()});
    if (!diagnostic.hasSourceManager() || diagnostic.getLocation().isInvalid())
      return;
    const clang::SourceManager& sources = diagnostic.getSourceManager();
    const clang::SourceLocation at =
        sources.getFileLoc(diagnostic.getLocation());
    error.file = RealPathOf(sources, sources.getFileID(at));
    error.line = sources.getSpellingLineNumber(at);
    error.column = sources.getSpellingColumnNumber(at);
  }

 private:
  std::vector<ParseError>* errors_;
};

class FactConsumer : public clang::ASTConsumer {
 public:
  FactConsumer(clang::CompilerInstance& compiler, const ParseRequest& request,
               UnitFacts* facts)
      : unit_(compiler.getASTContext(), request.port_namespace, facts) {
    WatchPreprocessor(compiler.getPreprocessor(), &unit_);
  }

  // Most of a parse is Eigen's templates, and no fact comes from inside them.
  bool shouldSkipFunctionBody(clang::Decl* function) override {
    return unit_.OriginOf(function->getLocation()) == Origin::kExternal;
  }

  void HandleTranslationUnit(clang::ASTContext& /*ast*/) override {
    if (!unit_.facts().errors.empty()) return;
    const std::vector<clang::Decl*> declarations = CollectChunks(&unit_);
    CollectReferences(declarations, &unit_);
    CollectRegistrations(declarations, &unit_);
  }

 private:
  Unit unit_;
};

class ParseAction : public clang::ASTFrontendAction {
 public:
  ParseAction(const ParseRequest& request, UnitFacts* facts)
      : request_(request), facts_(facts) {}

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(
      clang::CompilerInstance& compiler, llvm::StringRef /*file*/) override {
    if (request_.port_namespace.empty())
      return std::make_unique<clang::ASTConsumer>();
    compiler.getFrontendOpts().SkipFunctionBodies = true;
    return std::make_unique<FactConsumer>(compiler, request_, facts_);
  }

 private:
  const ParseRequest& request_;
  UnitFacts* facts_;
};

}  // namespace

UnitFacts ParseUnit(const ParseRequest& request) {
  UnitFacts facts{request.source, request.backend};
  std::vector<std::string> command = {
      "clang++", "-fsyntax-only", "-fno-caret-diagnostics", "-Wfatal-errors"};
  command.insert(command.end(), request.flags.begin(), request.flags.end());
  command.push_back(request.source);

  const auto files =
      llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions());
  clang::tooling::ToolInvocation invocation(
      command, std::make_unique<ParseAction>(request, &facts), files.get());
  ErrorCollector errors(&facts.errors);
  invocation.setDiagnosticConsumer(&errors);
  if (!invocation.run() && facts.errors.empty())
    facts.errors.push_back({request.source, 1, 1, "Clang gave up"});
  return facts;
}

}  // namespace fluid2phi
