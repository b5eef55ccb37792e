#include "command/dialect.h"

#include "llvm/ADT/STLExtras.h"
#include "text/files.h"

namespace fluid2phi {
namespace {

constexpr char kOldDialect[] = "1.8";
constexpr char kHybridDialect[] = "hybrid";

bool SpellsHybrid(const std::string& path, SourceFiles* files) {
  if (files->HasWord(path, "PD_REGISTER_STRUCT_KERNEL")) return true;
  if (!files->HasWord(path, "KernelKey")) return false;
  const SourceText& text = files->Text(path);
  return llvm::any_of(text.Tokens(), [&text](const Token& token) {
    return text.Text(token) == "KernelKey" &&
           text.Text(text.TokenAfter(token.range.end)) ==
               "GetExpectedKernelType";
  });
}

}  // namespace

void CheckDialect(const std::string& name) {
  if (name != kOldDialect && name != kDefaultDialect && name != kHybridDialect)
    throw CannotRun("a dialect is 1.8, 2.2 or hybrid, not '" + name + "'");
}

std::vector<std::string> DefinesOfDialect(const std::string& name) {
  if (name == kDefaultDialect) return {};
  return {name == kOldDialect ? "FLUID2PHI_DIALECT_1_8"
                              : "FLUID2PHI_DIALECT_HYBRID"};
}

std::string DetectDialect(const std::vector<std::string>& sources,
                          const CompileSettings& settings, SourceFiles* files) {
  if (llvm::any_of(sources, [files](const std::string& path) {
        return SpellsHybrid(path, files);
      }))
    return kHybridDialect;

  std::vector<std::string> element_lists;
  for (const std::string& root : settings.include_dirs) {
    if (SpellsHybrid(root + "/paddle/fluid/framework/operator.h", files))
      return kHybridDialect;
    element_lists.push_back(root + "/paddle/fluid/framework/data_type.h");
    element_lists.push_back(root +
                            "/paddle/fluid/operators/math/math_function.cc");
  }
  for (const std::string& folder : settings.operator_dirs)
    element_lists.push_back(folder + "/math/math_function.cc");
  // Both name every element type, and complex numbers came with 2.0.
  for (const std::string& path : element_lists) {
    if (files->HasWord(path, "float16"))
      return llvm::StringRef(files->Bytes(path)).contains("complex")
                 ? kDefaultDialect
                 : kOldDialect;
  }
  return kDefaultDialect;
}

}  // namespace fluid2phi
