#include "base/source_kinds.h"

#include "llvm/Support/Regex.h"

namespace fluid2phi {
namespace {

bool EndsInAnyCase(StringRef name, std::initializer_list<StringRef> endings) {
  return llvm::any_of(endings, [name](StringRef ending) {
    return name.ends_with_insensitive(ending);
  });
}

}  // namespace

bool IsSource(const fs::path& file) {
  const StringRef name = file.native();
  // ".C" is C++, while ".c" is C.
  return name.ends_with(".C") ||
         EndsInAnyCase(name, {".cc", ".cpp", ".cxx", ".c++", ".cp", ".cu"});
}

bool IsHeader(const fs::path& file) {
  return EndsInAnyCase(file.native(),
                       {".h", ".hh", ".hpp", ".hxx", ".h++", ".hp", ".cuh",
                        ".inl", ".ipp", ".tcc", ".tpp", ".txx", ".inc"});
}

bool IsCuda(StringRef file) {
  return EndsInAnyCase(file, {".cu", ".cu.cc", ".cu.h", ".cuh"});
}

bool IsTest(const fs::path& relative) {
  static const llvm::Regex test(
      "(^|/)(tests?/|test_[^/]*$)|_test\\.[A-Za-z.+]+$");
  return test.match(relative.string());
}

void ForEachFile(const fs::path& folder,
                 const std::function<void(const fs::path&)>& visit) {
  for (auto entry = fs::recursive_directory_iterator(
           folder, fs::directory_options::skip_permission_denied);
       entry != fs::end(entry); ++entry) {
    const fs::path& path = entry->path();
    const bool is_hidden = path.filename().string().front() == '.';
    std::error_code unreadable;
    if (entry->is_directory(unreadable)) {
      if (is_hidden ||
          llvm::any_of(
              std::array{kManifestName, "CMakeCache.txt", "pyvenv.cfg"},
              [&](const char* sign) {
                return fs::exists(path / sign, unreadable);
              }))
        entry.disable_recursion_pending();
    } else if (!is_hidden && entry->is_regular_file(unreadable)) {
      visit(path);
    }
  }
}

}  // namespace fluid2phi
