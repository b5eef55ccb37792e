#include "frontend/dialect.h"

#include "base/files.h"
#include "frontend/source_files.h"

namespace fluid2phi {
namespace {

// Tokens that only one dialect has in a row. `word` is the rarest of them.
struct Sign {
  Dialect dialect;
  StringRef word;
  StringRef before;
  StringRef after;
};

// The first that any source shows decides. GradOpPtr stands for 1.8 and all
// later releases.
constexpr Sign kSigns[] = {
    {Dialect::kHybrid, "PD_REGISTER_STRUCT_KERNEL"},
    {Dialect::kHybrid, "KernelKey", "", "GetExpectedKernelType"},
    {Dialect::k1_8, "GradOpPtr"},
    {Dialect::k1_6, "EmptyGradOpMaker", "::", ")"},
    {Dialect::k1_6, "EmptyGradOpMaker", "::", ","},
    {Dialect::k1_6, "SingleGradOpDescMaker"},
    {Dialect::k1_6, "DefaultGradOpDescMaker"},
    {Dialect::k1_7, "GetInputOutputWithSameType", ">"},
    {Dialect::k1_7, "Apply", "unique_ptr < T >", "( ) const"},
    {Dialect::k1_7, "OpBase", "unique_ptr < imperative ::", ">>"},
    {Dialect::k1_7, "DECLARE_NO_NEED_BUFFER_VARS_INFERENCE"}};

bool Shows(const std::string& path, const Sign& sign, SourceFiles* files) {
  if (!files->HasWord(path, sign.word)) return false;
  const SourceText& text = files->Text(path);
  const std::string row =
      StrCat(sign.before.str(), " ", sign.word.str(), " ", sign.after.str());
  llvm::SmallVector<StringRef> words;
  StringRef(row).split(words, ' ', -1, /*KeepEmpty=*/false);
  return std::search(text.Tokens().begin(), text.Tokens().end(), words.begin(),
                     words.end(), [&text](const Token& token, StringRef word) {
                       return word == StringRef(text.Text(token));
                     }) != text.Tokens().end();
}

std::optional<Dialect> SpelledIn(const std::vector<std::string>& paths,
                                 SourceFiles* files) {
  for (const Sign& sign : kSigns) {
    if (llvm::any_of(paths, [&](const std::string& path) {
          return Shows(path, sign, files);
        }))
      return sign.dialect;
  }
  return std::nullopt;
}

}  // namespace

Dialect ParseDialect(const std::string& name) {
  if (const auto dialect = EnumNamed<Dialect>(name)) return *dialect;
  throw CannotRun("a dialect is 1.6, 1.7, 1.8, 2.2, 2.4 or hybrid, not '" +
                  name + "'");
}

std::vector<std::string> DefinesOfDialect(Dialect dialect) {
  if (dialect == Dialect::k2_2) return {};
  return {"FLUID2PHI_DIALECT_" +
          StringRef(StrReplaceAll(NameOf(dialect), {{".", "_"}})).upper()};
}

Dialect DetectDialect(const std::vector<std::string>& sources,
                      const CompileSettings& settings, SourceFiles* files) {
  // The tree's own framework counts too, as a few sources may show no sign.
  std::vector<std::string> paths = sources;
  std::vector<std::string> element_lists;
  for (const std::string& root : settings.include_dirs) {
    llvm::append_values(paths, root + "/paddle/fluid/framework/operator.h",
                        root + "/paddle/fluid/framework/grad_op_desc_maker.h");
    llvm::append_values(element_lists,
                        root + "/paddle/fluid/framework/data_type.h",
                        root + "/paddle/fluid/operators/math/math_function.cc");
  }
  const std::optional<Dialect> spelled = SpelledIn(paths, files);
  if (spelled && spelled != Dialect::k1_8) return *spelled;
  if (llvm::any_of(settings.include_dirs, [](const std::string& root) {
        // It came with phi, and our runtime has no such file.
        return fs::exists(root + "/paddle/phi/core/dense_tensor.inl");
      }))
    return Dialect::k2_4;

  for (const std::string& folder : settings.operator_dirs)
    element_lists.push_back(folder + "/math/math_function.cc");
  // Both name every element type, and complex numbers came with 2.0.
  for (const std::string& path : element_lists) {
    if (files->HasWord(path, "float16"))
      return StringRef(files->Bytes(path)).contains("complex") ? Dialect::k2_2
                                                               : Dialect::k1_8;
  }
  // 2.0 dropped these.
  const bool has_old_launches =
      llvm::any_of(sources, [files](const std::string& path) {
        return files->HasWord(path, "getGpuLaunchConfig") ||
               files->HasWord(path, "GpuLaunchParamConfig");
      });
  return has_old_launches ? Dialect::k1_8 : Dialect::k2_2;
}

}  // namespace fluid2phi
