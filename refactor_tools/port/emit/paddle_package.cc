#include "port/emit/paddle_package.h"

#include "absl/strings/match.h"
#include "base/files.h"
#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "frontend/compile_flags.h"
#include "llvm/ADT/StringExtras.h"
#include "port/emit/project_files.h"

namespace fluid2phi {
namespace {

void CopyFolder(const fs::path& from, const fs::path& to, Files* files) {
  if (!fs::is_directory(from))
    throw CannotRun(from.string() + " is missing; try `fluid2phi doctor`");
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(from)) {
    if (entry.is_regular_file() && entry.path().extension() != ".pyc")
      (*files)[to / entry.path().lexically_relative(from)] =
          ReadFile(entry.path());
  }
}

// Paddle's headers for the GPU and its funcs/ include Eigen too.
bool NeedsEigen(const Files& files) {
  return AnyFileHas(files, "Eigen") ||
         AnyFileHas(files, "paddle/phi/kernels/funcs/") ||
         llvm::any_of(files, [](const auto& file) {
           return absl::EndsWith(file.first, ".cu");
         });
}

std::string SourceList(const Files& files,
                       const std::vector<std::string>& defines,
                       const std::vector<std::string>& libraries) {
  std::string text = "# Relative to the port's folder.\nset(sources";
  for (const StringRef path : llvm::make_first_range(files)) {
    // The mappings in compat/ serve the bridge.
    if ((path.ends_with(".cc") || path.ends_with(".cu")) &&
        !path.starts_with("compat/"))
      StrAppend(&text, "\n  ", path.str());
  }
  return StrCat(text, ")\nset(defines ", kOpenBlasMacro,
                CMakeArguments(defines), ")\nset(libraries",
                HostLibrariesOf(files), CMakeArguments(libraries),
                ")\nset(cuda_libraries", CudaLibrariesOf(files), ")\n");
}

}  // namespace

// Paddle takes a name with _grad anywhere in it for a gradient's.
std::string CustomOpName(const std::string& package, const OperatorPlan& plan) {
  return StrReplaceAll(StrCat(package, "__", plan.name, "_op"),
                       {{"_grad", "_Grad"}});
}

void AddPaddlePackage(const std::string& package,
                      const std::vector<PaddleFunction>& functions,
                      const std::vector<std::string>& defines,
                      const std::vector<std::string>& libraries, Files* files) {
  const fs::path folder = kPackageFolder;
  Files added = {
      {folder / "sources.cmake", SourceList(*files, defines, libraries)},
      {folder / "operators.cc", OperatorTable(package, functions)},
      {folder / "python/__init__.py", PythonModule(package, functions)}};
  CopyFolder(kPaddlePackageDir, folder, &added);
  added["pyproject.toml"] =
      added.extract(folder / "pyproject.toml.in").mapped();
  added["setup.py"] = StrReplaceAll(added.extract(folder / "setup.py").mapped(),
                                    {{"@PACKAGE@", package}});
  if (NeedsEigen(*files))
    CopyFolder(kEigenIncludeDir, folder / "third_party/eigen", &added);
  files->merge(added);
}

}  // namespace fluid2phi
