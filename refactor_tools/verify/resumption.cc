#include "verify/resumption.h"

#include "absl/strings/str_cat.h"
#include "base/files.h"
#include "base/processes.h"
#include "base/runtime_paths.h"
#include "base/serialize.h"
#include "frontend/cache.h"

namespace fluid2phi {
namespace {

struct KeptResult {
  std::string verdict;
  LineCoverage coverage;
  std::string exported;
  FLUID2PHI_FIELDS(KeptResult, verdict, coverage, exported)
};

}  // namespace

Resumption::Resumption(const DualBuild& build, const CheckOptions& options)
    : build_(build),
      folder_(build.originals.begin()->second.path.parent_path() / "results"),
      stamp_(Fingerprint(absl::StrCat(
          options.seed, " ", options.cases, " ", options.export_folder.empty(),
          StampOf(build.in_paddle ? build.port.path.parent_path()
                                  : build.port.path),
          StampOf(OwnExecutable().parent_path()), StampOf(LibraryDir())))) {}

CheckerResult Resumption::RecallOr(
    const ManifestOperator& op,
    const std::function<CheckerResult()>& check) const {
  const std::filesystem::path file =
      folder_ / Fingerprint(stamp_ + StampOf(build_.originals.at(&op).path) +
                            Pretty(llvm::json::Object(op.facts)));
  if (KeptResult kept;
      std::filesystem::exists(file) && Deserialize(ReadFile(file), &kept)) {
    if (auto verdict =
            llvm::expectedToOptional(llvm::json::parse(kept.verdict))) {
      return {std::move(*verdict->getAsObject()), kept.coverage, kept.exported};
    }
  }
  CheckerResult result = check();
  // Without a count of cases, the checker itself was stopped.
  if (result.verdict.getInteger("cases")) {
    WriteFile(file,
              Serialize(KeptResult{Pretty(llvm::json::Object(result.verdict)),
                                   result.coverage, result.exported}));
  }
  return result;
}

void Resumption::Finish() const { std::filesystem::remove_all(folder_); }

}  // namespace fluid2phi
