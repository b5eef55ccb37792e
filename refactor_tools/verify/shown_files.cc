#include "verify/shown_files.h"

#include "base/files.h"
#include "base/quoting.h"
#include "base/source_text.h"
#include "verify/build_steps.h"

namespace fluid2phi {
namespace {

json::Object Entry(const fs::path& file, uint32_t line = 1) {
  return json::Object{{"file", ValidUtf8(file.string())}, {"line", line}};
}

}  // namespace

json::Array OriginalFiles(const LineCoverage& coverage) {
  json::Array files;
  std::set<std::string> listed;
  for (const bool of_helpers : {false, true}) {
    for (const auto& [place, is_reached] : coverage.original) {
      if ((coverage.helpers.count(place) > 0) == of_helpers &&
          listed.insert(place.first).second)
        files.push_back(Entry(place.first, place.second));
    }
  }
  return files;
}

json::Array RegisteringFiles(const ManifestOperator& op, Backend backend) {
  json::Array files;
  const fs::path beside =
      fs::path(op.result.file)
          .replace_extension(backend == Backend::kGpu ? ".cu" : ".h");
  if (fs::exists(beside)) files.push_back(Entry(beside));
  files.push_back(Entry(op.result.file, op.result.line));
  return files;
}

json::Array PortFiles(const fs::path& folder, const ManifestOperator& op,
                      Backend backend) {
  const std::string kernels = StrCat("kernels/", NameOf(backend), "/");
  std::vector<std::string> paths;
  for (const std::string& source : PortSourcesOf(op)) {
    if (StringRef(source).starts_with("infermeta/")) paths.push_back(source);
    if (!StringRef(source).starts_with(kernels) || !fs::exists(folder / source))
      continue;
    paths.insert(paths.begin(), source);
    for (const IncludeLine& include : IncludeLines(ReadFile(folder / source))) {
      // Such a header has the body of the kernels for both backends.
      if (StringRef(include.name).starts_with("kernels/impl/"))
        paths.insert(paths.begin(), include.name);
      if (StringRef(include.name).starts_with("kernels/funcs/"))
        paths.push_back(include.name);
    }
  }
  json::Array files;
  for (const std::string& path : paths) files.push_back(Entry(folder / path));
  return files;
}

}  // namespace fluid2phi
