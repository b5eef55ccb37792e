// Rules of the project itself.
#include <regex>

#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "base/source_kinds.h"
#include "report/diagnostic.h"
#include "workspace.h"

namespace fluid2phi::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::vector<std::string> Captures(const std::string& text,
                                  const std::regex& pattern) {
  return {std::sregex_token_iterator(text.begin(), text.end(), pattern, 1),
          std::sregex_token_iterator()};
}

// The part that holds a header, or "llvm"; empty for other libraries.
std::string OwnerOf(const std::string& include) {
  if (include.rfind("llvm/", 0) == 0 || include.rfind("clang/", 0) == 0)
    return "llvm";
  // Its other headers have the names of CUDA's, which any part may include.
  if (include.rfind("fluid2phi/emulator", 0) == 0) return "emulator";
  for (const std::string part : {"phi", "legacy", "bridge", "refactor_tools"}) {
    // Each library of a part has include paths of its own.
    std::vector<fs::path> roots = {kSourceDir / part};
    for (const fs::directory_entry& library :
         fs::directory_iterator(roots.front()))
      roots.push_back(library.path());
    for (const fs::path& root : roots) {
      if (fs::exists(root / "include" / include) || fs::exists(root / include))
        return part;
    }
  }
  return "";
}

TEST(Project, EachPartIncludesOnlyWhatItMay) {
  const std::map<std::string, std::vector<std::string>> allowed = {
      {"emulator", {"", "emulator"}},
      {"phi", {"", "emulator", "phi"}},
      {"legacy", {"", "phi", "legacy"}},
      {"bridge", {"", "phi", "legacy", "bridge"}},
      {"refactor_tools", {"", "refactor_tools", "llvm"}}};
  const std::regex directive("#include [<\"]([^>\"]+)[>\"]\n");
  for (const auto& [part, owners] : allowed) {
    size_t own_includes = 0;
    for (const fs::directory_entry& file :
         fs::recursive_directory_iterator(kSourceDir / part)) {
      // These are text for a port, not code of the part.
      if (!file.is_regular_file() || file.path().extension() == ".in" ||
          IsInside(file.path().string(), kPaddlePackageDir) ||
          IsInside(file.path().string(), kHostedDir) ||
          IsInside(file.path().string(), kEmulatedDir))
        continue;
      for (const std::string& include :
           Captures(ReadFile(file.path()), directive)) {
        if (fs::exists(file.path().parent_path() / include)) continue;
        EXPECT_THAT(owners, testing::Contains(OwnerOf(include)))
            << file.path() << " includes " << include;
        own_includes += OwnerOf(include) == part ? 1 : 0;
      }
    }
    EXPECT_GT(own_includes, 0) << part;
  }
}

TEST(Project, TheCommandLinksNoRuntimeAndNoRuntimeLinksLlvm) {
  const std::string command =
      Workspace().Shell("ldd " + ShellWord(FLUID2PHI_COMMAND)).output;
  EXPECT_THAT(command, HasSubstr("libLLVM"));
  EXPECT_THAT(command, Not(HasSubstr("libfluid2phi")));
  const std::string checker =
      Workspace().Shell("ldd " + ShellWord(FLUID2PHI_COMMAND "-check")).output;
  EXPECT_THAT(checker, HasSubstr("libfluid2phi_bridge"));
  EXPECT_THAT(checker, Not(HasSubstr("libLLVM")));
}

TEST(Project, IncludesOfTheToolPointDown) {
  // A folder may include from those behind it.
  const std::vector<std::string> layers = {"cli",           "scan",
                                           "port/in_place", "port",
                                           "port/emit",     "port/plan",
                                           "port/analysis", "rewrite",
                                           "rewrite/plan",  "rewrite/analysis",
                                           "verify",        "frontend/worker",
                                           "frontend",      "differences",
                                           "syntax",        "facts",
                                           "api",           "report",
                                           "tree",          "base"};
  const auto layer_of = [&layers](const fs::path& file) {
    return llvm::find(layers, file.parent_path().string()) - layers.begin();
  };
  const fs::path tool = kSourceDir / "refactor_tools";
  size_t includes = 0;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(tool)) {
    const fs::path& file = entry.path();
    const fs::path name = file.lexically_relative(tool);
    if ((!IsSource(file) && !IsHeader(file)) || *name.begin() == "resources")
      continue;
    ASSERT_LT(layer_of(name), layers.size()) << name << " is in no layer";
    for (const std::string& include :
         Captures(ReadFile(file), std::regex("#include \"(.*)\"\n"))) {
      if (!fs::exists(tool / include)) continue;
      ++includes;
      EXPECT_LE(layer_of(name), layer_of(include))
          << name << " includes " << include;
    }
  }
  EXPECT_GT(includes, layers.size());
}

TEST(Project, EveryDiagnosticIsInTheManual) {
  const std::string manual = ReadFile(kSourceDir / "docs/diagnostics.md");
  const ArrayRef<const char*> names = NamesOf(Diag());
  EXPECT_THAT(Captures(manual, std::regex("\n\\| `([a-z-]+)` \\|")),
              testing::UnorderedElementsAreArray(names.begin(), names.end()));
}

}  // namespace
}  // namespace fluid2phi::test
