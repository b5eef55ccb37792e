// Every name of fluid_names.txt has an answer: a port has it, or it is refused
// with advice.
#include "api/refusals.h"
#include "base/cuda_headers.h"
#include "base/runtime_paths.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Tooling/Tooling.h"
#include "frontend/dialect.h"
#include "frontend/parser.h"
#include "llvm/ADT/StringExtras.h"
#include "syntax/ast_queries.h"
#include "syntax/unit.h"
#include "workspace.h"

namespace fluid2phi::test {
namespace {

using llvm::dyn_cast;
using llvm::dyn_cast_or_null;
using llvm::isa_and_nonnull;

const std::string kFluidDir = kLegacyIncludeDir + "paddle/fluid/";

// By header.
std::map<std::string, std::vector<std::string>> ListedNames() {
  std::map<std::string, std::vector<std::string>> listed;
  const std::string text =
      ReadFile(kSourceDir / "refactor_tools/api/fluid_names.txt");
  for (const StringRef line : llvm::split(StringRef(text).trim(), '\n')) {
    const auto [header, rest] = line.split(':');
    llvm::SmallVector<StringRef> names;
    llvm::SplitString(rest, names);
    listed[header.str()].assign(names.begin(), names.end());
  }
  return listed;
}

// All of legacy's headers of fluid, as CUDA code sees them.
class Runtime {
 public:
  explicit Runtime(Dialect dialect) {
    std::vector<std::string> flags = LanguageFlags(Backend::kGpu);
    llvm::append_values(flags, "-I" + kLegacyIncludeDir, "-I" + kPhiIncludeDir,
                        "-include", kCudaStubDir + "prelude.h");
    for (const std::string& define : DefinesOfDialect(dialect))
      flags.push_back("-D" + define);
    std::string code;
    for (const auto& [header, names] : ListedNames()) {
      // 2.0 has other launch sizes under the same names.
      const bool is_dropped = dialect == Dialect::k2_2 &&
                              header == "platform/gpu_launch_param_config.h";
      if (fs::exists(kFluidDir + header) && !is_dropped)
        StrAppend(&code, "#include \"", kFluidDir, header, "\"\n");
    }
    parsed_ = clang::tooling::buildASTFromCodeWithArgs(code, flags, "all.cu");
    EXPECT_FALSE(parsed_->getDiagnostics().hasErrorOccurred());
    unit_.emplace(parsed_->getASTContext(), "port", no_fork_, &facts_);
  }

  // Whether code that uses the name compiles, and a port has it too.
  bool Ports(const std::string& name) {
    if (const clang::MacroInfo* macro = parsed_->getPreprocessor().getMacroInfo(
            &parsed_->getASTContext().Idents.get(name)))
      return unit_->OriginOf(macro->getDefinitionLoc()) != Origin::kLegacy ||
             HasRow(name);
    const clang::NamedDecl* found = Find("paddle::" + name);
    return found != nullptr &&
           (unit_->OriginOf(*found) != Origin::kLegacy ||
            HasRow(QualifiedName(*found)) || IsReadByPorter(*found));
  }

 private:
  static bool HasRow(StringRef name) {
    return llvm::any_of(
               BuiltInRules().Named(
                   name.contains("::") ? name.rsplit("::").second : name),
               [name](const Rule* row) { return row->from == name; }) ||
           BuiltInRules().FindRename(name) != nullptr;
  }

  // A use of one of these classes is a site, or is in a maker, which a port
  // reads and does not carry. Each has diagnostics of its own.
  static bool IsReadByPorter(const clang::NamedDecl& found) {
    return llvm::is_contained(
        {"AttrReader", "ExecutionContext", "GradOpDescMakerBase",
         "InferShapeContext", "OpKernel", "OpKernelBase",
         "OpProtoAndCheckerMaker", "SingleGradOpDescMaker", "SingleGradOpMaker",
         "TypedAttrChecker", "Variable"},
        StringRef(EntityOf(found).name).rsplit("::").second);
  }

  // What a using-declaration brings in, and not that declaration.
  static const clang::NamedDecl* Meant(
      clang::DeclContext::lookup_result found) {
    const auto meant =
        llvm::find_if_not(found, llvm::IsaPred<clang::UsingDecl>);
    return meant == found.end() ? nullptr : (*meant)->getUnderlyingDecl();
  }

  const clang::NamedDecl* Find(StringRef name) {
    if (const auto* found = Meant(LookUp(name, parsed_->getASTContext())))
      return found;
    const auto [owner, member] = name.rsplit("::");
    return member.empty() ? nullptr : MemberOf(Find(owner), member);
  }

  const clang::NamedDecl* MemberOf(const clang::NamedDecl* owner,
                                   StringRef member) {
    if (const auto* pattern = dyn_cast_or_null<clang::TemplateDecl>(owner))
      owner = pattern->getTemplatedDecl();
    if (const auto* alias = dyn_cast_or_null<clang::TypedefNameDecl>(owner))
      owner = DeclarationOf(alias->getUnderlyingType());
    if (isa_and_nonnull<clang::TemplateDecl>(owner))
      return MemberOf(owner, member);
    const auto* tag = dyn_cast_or_null<clang::TagDecl>(owner);
    tag = tag != nullptr ? tag->getDefinition() : nullptr;
    if (tag == nullptr) return nullptr;
    if (const auto* own =
            Meant(tag->lookup(&parsed_->getASTContext().Idents.get(member))))
      return own;
    if (const auto* record = dyn_cast<clang::CXXRecordDecl>(tag)) {
      for (const clang::CXXBaseSpecifier& base : record->bases()) {
        if (const auto* found = MemberOf(DeclarationOf(base.getType()), member))
          return found;
      }
    }
    return nullptr;
  }

  static const clang::NamedDecl* DeclarationOf(clang::QualType type) {
    const auto* special = type->getAs<clang::TemplateSpecializationType>();
    if (special != nullptr && !special->isTypeAlias())
      return special->getTemplateName().getAsTemplateDecl();
    return type->getAsTagDecl();
  }

  std::unique_ptr<clang::ASTUnit> parsed_;
  const Fork no_fork_;
  UnitFacts facts_;
  std::optional<Unit> unit_;
};

TEST(ApiNames, EachHeaderIsThereOrRefused) {
  std::vector<std::string> unanswered;
  for (const auto& [header, names] : ListedNames()) {
    if (!fs::exists(kFluidDir + header) &&
        WhyHeaderIsRefused("paddle/fluid/" + header).empty())
      unanswered.push_back(header);
  }
  EXPECT_EQ(StrJoin(unanswered, " "), "");
}

TEST(ApiNames, EachNameIsPortedOrRefused) {
  std::map<std::string, std::string> open;
  for (const auto& [header, names] : ListedNames()) {
    for (const std::string& name : names) {
      if (WhyNameIsRefused(name).empty()) open.emplace(name, header);
    }
  }
  ASSERT_GT(open.size(), 300U);
  for (const Dialect dialect : {Dialect::k2_2, Dialect::k1_8, Dialect::k1_6}) {
    Runtime runtime(dialect);
    EraseIf(&open,
            [&runtime](const auto& each) { return runtime.Ports(each.first); });
  }
  // cuDNN has no stand-in, and the runtime declares these only beside it.
  if (llvm::none_of(NvidiaIncludeDirs(), [](const fs::path& folder) {
        return fs::exists(folder / "cudnn.h");
      })) {
    EraseIf(&open, [](const auto& each) {
      return each.second == "platform/cudnn_helper.h" ||
             each.first == "platform::CudnnVersion";
    });
  }
  std::map<std::string, std::string> by_header;
  for (const auto& [name, header] : open) by_header[header] += " " + name;
  for (const auto& [header, names] : by_header)
    ADD_FAILURE() << header << " has no answer for" << names;
}

}  // namespace
}  // namespace fluid2phi::test
