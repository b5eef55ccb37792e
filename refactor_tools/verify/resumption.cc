#include "verify/resumption.h"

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
      stamp_(Fingerprint(StrCat(
          options.seed, " ", options.cases, " ", options.export_folder.empty(),
          StampOf(build.in_paddle ? build.port.path.parent_path()
                                  : build.port.path),
          StampOf(OwnExecutable().parent_path()), StampOf(LibraryDir())))) {}

CheckerResult Resumption::RecallOr(
    const ManifestOperator& op,
    const std::function<CheckerResult()>& check) const {
  const fs::path file =
      folder_ / Fingerprint(stamp_ + StampOf(build_.originals.at(&op).path) +
                            Pretty(json::Object(op.facts)));
  if (KeptResult kept; fs::exists(file) && Deserialize(ReadFile(file), &kept)) {
    if (auto verdict = llvm::expectedToOptional(json::parse(kept.verdict))) {
      return {std::move(*verdict->getAsObject()), kept.coverage, kept.exported};
    }
  }
  CheckerResult result = check();
  // Without a count of cases, the checker itself was stopped.
  if (result.verdict.getInteger("cases")) {
    WriteFile(file, Serialize(KeptResult{Pretty(json::Object(result.verdict)),
                                         result.coverage, result.exported}));
  }
  return result;
}

void Resumption::Finish() const { fs::remove_all(folder_); }

}  // namespace fluid2phi
