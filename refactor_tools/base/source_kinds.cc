#include "base/source_kinds.h"

#include "llvm/ADT/STLExtras.h"

namespace fluid2phi {
namespace {

bool EndsInAnyCase(llvm::StringRef name,
                   std::initializer_list<llvm::StringRef> endings) {
  return llvm::any_of(endings, [name](llvm::StringRef ending) {
    return name.ends_with_insensitive(ending);
  });
}

}  // namespace

bool IsSource(const std::filesystem::path& file) {
  const llvm::StringRef name = file.native();
  // In lower case, ".c" is C.
  return name.ends_with(".C") ||
         EndsInAnyCase(name, {".cc", ".cpp", ".cxx", ".c++", ".cp", ".cu"});
}

bool IsHeader(const std::filesystem::path& file) {
  return EndsInAnyCase(file.native(),
                       {".h", ".hh", ".hpp", ".hxx", ".h++", ".hp", ".cuh",
                        ".inl", ".ipp", ".tcc", ".tpp", ".txx", ".inc"});
}

bool IsCuda(llvm::StringRef file) {
  return EndsInAnyCase(file, {".cu", ".cu.cc", ".cu.h", ".cuh"});
}

}  // namespace fluid2phi
