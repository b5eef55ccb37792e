#include "port/emit/paddle_package.h"

#include "absl/strings/match.h"
#include "base/files.h"
#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "frontend/compile_flags.h"
#include "llvm/ADT/StringExtras.h"
#include "port/emit/hosted_sources.h"
#include "port/emit/project_files.h"

namespace fluid2phi {
namespace {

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

void AddPaddlePackage(const Program& program, const std::string& name,
                      const Package& package, const CompileSettings& settings,
                      Files* files) {
  const fs::path folder = kPackageFolder;
  Files added = {
      {folder / "sources.cmake",
       SourceList(*files, settings.defines, settings.libraries)},
      {folder / "operators.cc", OperatorTable(program, name, package)},
      {folder / "python/__init__.py", PythonModule(package)}};
  AddHostedSources(program, name, package, settings, files);
  CopyFolder(kPaddlePackageDir, folder, &added);
  added["pyproject.toml"] =
      added.extract(folder / "pyproject.toml.in").mapped();
  added["setup.py"] = StrReplaceAll(added.extract(folder / "setup.py").mapped(),
                                    {{"@PACKAGE@", name}});
  if (NeedsEigen(*files))
    CopyFolder(kEigenIncludeDir, folder / "third_party/eigen", &added);
  files->merge(added);
}

}  // namespace fluid2phi
