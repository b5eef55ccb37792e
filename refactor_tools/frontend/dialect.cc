#include "frontend/dialect.h"

#include "base/files.h"
#include "frontend/source_files.h"

namespace fluid2phi {
namespace {

bool SpellsHybrid(const std::string& path, SourceFiles* files) {
  if (files->HasWord(path, "PD_REGISTER_STRUCT_KERNEL")) return true;
  if (!files->HasWord(path, "KernelKey")) return false;
  const SourceText& text = files->Text(path);
  return llvm::any_of(text.Tokens(), [&text](const Token& token) {
    return text.Text(token) == "KernelKey" &&
           text.WordAfter(token.range.end) == "GetExpectedKernelType";
  });
}

}  // namespace

Dialect ParseDialect(const std::string& name) {
  if (const auto dialect = EnumNamed<Dialect>(name)) return *dialect;
  throw CannotRun("a dialect is 1.8, 2.2 or hybrid, not '" + name + "'");
}

std::vector<std::string> DefinesOfDialect(Dialect dialect) {
  if (dialect == Dialect::k2_2) return {};
  return {dialect == Dialect::k1_8 ? "FLUID2PHI_DIALECT_1_8"
                                   : "FLUID2PHI_DIALECT_HYBRID"};
}

Dialect DetectDialect(const std::vector<std::string>& sources,
                      const CompileSettings& settings, SourceFiles* files) {
  if (llvm::any_of(sources, [files](const std::string& path) {
        return SpellsHybrid(path, files);
      }))
    return Dialect::kHybrid;

  std::vector<std::string> element_lists;
  for (const std::string& root : settings.include_dirs) {
    if (SpellsHybrid(root + "/paddle/fluid/framework/operator.h", files))
      return Dialect::kHybrid;
    element_lists.push_back(root + "/paddle/fluid/framework/data_type.h");
    element_lists.push_back(root +
                            "/paddle/fluid/operators/math/math_function.cc");
  }
  for (const std::string& folder : settings.operator_dirs)
    element_lists.push_back(folder + "/math/math_function.cc");
  // Both name every element type, and complex numbers came with 2.0.
  for (const std::string& path : element_lists) {
    if (files->HasWord(path, "float16"))
      return StringRef(files->Bytes(path)).contains("complex") ? Dialect::k2_2
                                                               : Dialect::k1_8;
  }
  return Dialect::k2_2;
}

}  // namespace fluid2phi
