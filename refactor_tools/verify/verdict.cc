#include "verify/verdict.h"

#include "base/files.h"
#include "base/json_file.h"
#include "base/quoting.h"
#include "llvm/Support/Regex.h"
#include "verify/shown_files.h"

namespace fluid2phi {
namespace {

// An error of the original ends in "(at FILE:LINE)", and the build knows the
// user's files by links.
std::string WithRealPath(const std::string& text, const fs::path& folder) {
  static const llvm::Regex place("\\(at (([^:]*/)?(links/[^:]*)):[0-9]+\\)");
  llvm::SmallVector<StringRef> match;
  if (!place.match(text, &match)) return text;
  // With ccache, the path is relative to one of the builds.
  std::error_code error;
  for (const fs::directory_entry& build :
       fs::directory_iterator(folder / ".fluid2phi", error)) {
    const fs::path real = fs::canonical(build.path() / match[3].str(), error);
    if (!error)
      return StrReplaceAll(text, {{match[1].str(), DisplayPath(real)}});
  }
  return text;
}

class VerdictWriter {
 public:
  VerdictWriter(const fs::path& folder, const CheckOptions& options,
                const ManifestOperator& op, Backend backend,
                CheckerResult* checked, Report* report)
      : folder_(folder),
        options_(options),
        op_(op),
        backend_(backend),
        is_mismatch_(checked->is_mismatch()),
        is_emulated_(options.IsEmulated(backend)),
        checked_(*checked),
        verdict_(checked->verdict),
        report_(*report) {}

  void Write(BackendResult* result) {
    const int64_t cases = verdict_.getInteger("cases").value_or(0);
    const double tolerance = verdict_.getNumber("tolerance").value_or(0);
    result->remark = StrCat(cases, cases == 1 ? " case agrees" : " cases agree",
                            tolerance > 0 ? StrCat(" within ", tolerance) : "");
    const json::Object* ran = verdict_.getObject("ran");
    if (ran != nullptr && ran->getString("paddle"))
      StrAppend(&result->remark, " in Paddle ", TextIn(*ran, "paddle"));
    if (is_emulated_) {
      result->remark += " on the emulated GPU";
    } else if (ran != nullptr && backend_ == Backend::kGpu &&
               ran->getBoolean("screened") != true) {
      result->remark += ", without compute-sanitizer";
    }
    if (verdict_.getInteger("cases_rounded_otherwise") > 0)
      result->remark += ", as phi rounds half types";
    if (cases > 0 && options_.replay.empty() && !is_mismatch_)
      AddCoverage(result);
    SayTests(result);
    if (const std::optional<double> ratio = verdict_.getNumber("time_ratio"))
      StrAppend(&result->remark, ", time x", *ratio);

    const std::vector<std::string> lacking = TextsIn(verdict_, "lacking");
    if (is_mismatch_) {
      *result = {Status::kMismatch,
                 StrCat(is_emulated_ ? "emulated; " : "", "case saved in ",
                        DisplayPath(SayMismatch()))};
    } else if (cases == 0 && backend_ == Backend::kCpu &&
               op_.result.cpu_only_throws) {
      result->remark = NameOf(Diag::kCpuStub);
      verdict_["lacking"] = json::Array();
    } else if (!lacking.empty()) {
      Say(checked_.decides_status ? Severity::kError : Severity::kWarning,
          Diag::kUnverified,
          "to be verified it still needs " +
              WithRealPath(StrJoin(lacking, "; "), folder_));
    } else if (cases > 0 && verdict_.getBoolean("has_infer_meta") != true) {
      // As the folder is now: an InferMeta may have been added or removed by
      // hand.
      result->status = Status::kPartial;
      result->remark += "; no InferMeta";
    } else if (options_.replay.empty() && result->status != Status::kHosted) {
      result->status = Status::kVerified;
    }
    verdict_["port_files"] = PortFiles(folder_, op_, backend_);
    if (verdict_.get("original_files") == nullptr)
      verdict_["original_files"] = RegisteringFiles(op_, backend_);
    SayOriginalFaults();
    SayWhatWasNotCompared(result->status);
    result->verification = std::move(verdict_);
  }

 private:
  const char* Where() const {
    return is_emulated_                ? "on the emulated GPU, "
           : backend_ == Backend::kGpu ? "on the GPU, "
                                       : "";
  }

  void Say(Severity severity, Diag id, const std::string& message) {
    report_.AddFor(op_.result, severity, id, Where() + message);
  }

  // A test that only the port fails is among what the verdict lacks.
  void SayTests(BackendResult* result) {
    const json::Object* tests = verdict_.getObject("tests");
    if (tests == nullptr) return;
    const auto say = [this](const json::Object& test, Severity severity,
                            Diag id, const char* what) {
      report_.Add({severity, id, TextIn(test, "file"), 0, 0,
                   StrCat(Where(), what, TextIn(test, "name"), ": ",
                          TextIn(test, "reason")),
                   op_.result.name});
    };
    const json::Array& failed = *tests->getArray("failed");
    const json::Array& skipped = *tests->getArray("skipped");
    for (const json::Value& test : failed) {
      if (TextIn(*test.getAsObject(), "side") == "original")
        say(*test.getAsObject(), Severity::kWarning, Diag::kOriginalFailsTest,
            "the original fails ");
    }
    for (const json::Value& test : skipped)
      say(*test.getAsObject(), Severity::kNote, Diag::kTestSkipped, "skipped ");
    const auto passed =
        static_cast<size_t>(tests->getInteger("passed").value_or(0));
    StrAppend(&result->remark, ", ", passed, " of ",
              passed + failed.size() + skipped.size(), " tests pass");
  }

  std::string ReplayCommand(const fs::path& saved) const {
    return StrCat(VerifyCommand(DisplayPath(folder_), options_), " --replay ",
                  ShellWord(DisplayPath(saved)));
  }

  // Puts the file's path in the place of the case.
  fs::path Save(const fs::path& folder, const std::string& suffix,
                json::Object* holder) const {
    fs::path saved = options_.replay;
    if (saved.empty()) {
      saved = folder /
              StrCat(op_.result.name, ".", NameOf(backend_), suffix, ".json");
      if (is_emulated_) (*holder->getObject("case"))[kWasEmulated] = true;
      WriteFile(saved, Pretty((*holder)["case"]));
    }
    (*holder)["case"] = ValidUtf8(saved.string());
    return saved;
  }

  void AddCoverage(BackendResult* result) {
    const LineCoverage& coverage = checked_.coverage;
    const auto lacks = [this](const std::string& what) {
      verdict_.getArray("lacking")->push_back(ValidUtf8(what));
    };
    if (coverage.original.empty() || !coverage.error.empty()) {
      return lacks("a count of the lines reached: " +
                   (coverage.error.empty() ? "no line of Compute was counted"
                                           : coverage.error));
    }
    verdict_["lines"] = LinesToJson(coverage.original);
    (*verdict_.getObject("lines"))["is_enough"] =
        !coverage.LacksOriginalLines();
    verdict_["original_files"] = OriginalFiles(coverage);
    verdict_["helper_lines"] = LinesToJson(coverage.helpers);
    const size_t percent =
        100 * CountReached(coverage.original) / coverage.original.size();
    StrAppend(&result->remark, ", ", percent, "% of lines");
    if (coverage.LacksOriginalLines()) {
      lacks(StrCat(kPercentOfLinesNeeded,
                   "% of the lines of Compute and its helpers (", percent,
                   "% reached; missed ", MissedLinesText(coverage.original),
                   ")"));
    }
    if (coverage.edited.empty()) return;
    verdict_["edited_lines"] = LinesToJson(coverage.edited);
    StrAppend(&result->remark, ", ", CountReached(coverage.edited), " of ",
              coverage.edited.size(), " edited");
    if (coverage.LacksEditedLines())
      lacks(StrCat("every line of the port that was edited by hand (missed ",
                   MissedLinesText(coverage.edited), ")"));
  }

  fs::path SayMismatch() {
    fs::path saved = Save(folder_ / kMismatchFolder, "", &verdict_);
    Say(Severity::kError, Diag::kMismatch,
        StrCat(TextIn(verdict_, "difference"), "; with ",
               TextIn(verdict_, "case_inputs"),
               "; run it again with: ", ReplayCommand(saved)));
    return saved;
  }

  // One warning for each kind, as an operator may have a fault for each input.
  void SayOriginalFaults() {
    json::Array* faults = verdict_.getArray("original_faults");
    if (faults == nullptr) return;
    std::map<std::string, std::vector<std::string>> by_kind;
    for (auto [index, each] : llvm::enumerate(*faults)) {
      json::Object& fault = *each.getAsObject();
      Save(folder_ / kWorkFolder / "original_faults", StrCat(".", index),
           &fault);
      by_kind[TextIn(fault, "kind")].push_back(
          StrCat(TextIn(fault, "message"), " (with ",
                 TextIn(fault, "case_inputs"), ")"));
    }
    for (const Diag kind :
         {Diag::kUnwrittenOutput, Diag::kOutOfBounds, Diag::kAbsentGradient,
          Diag::kOriginalCrash, Diag::kOriginalRace}) {
      if (by_kind.count(NameOf(kind)) > 0)
        Say(Severity::kWarning, kind,
            "the original " + StrJoin(by_kind[NameOf(kind)], ", and "));
    }
  }

  void SayWhatWasNotCompared(Status status) {
    for (const std::string& unused : TextsIn(verdict_, "unused_cases"))
      Say(Severity::kWarning, Diag::kUnusedCase, unused);
    if (status == Status::kHosted) return;
    if (op_.facts.getBoolean("sets_lod_level") == true &&
        verdict_.getBoolean("has_infer_meta") == true)
      Say(Severity::kNote, Diag::kLodLevel,
          "InferShape sets a LoD level, which an InferMeta cannot; levels at "
          "build time were not compared");
    if (verdict_.getBoolean("shape_in_kernel") == true)
      Say(Severity::kNote, Diag::kShapeInKernel,
          "its InferMeta was allowed to give -1, and to leave checks to the "
          "kernel");
    if (!options_.export_folder.empty() && checked_.exported.empty())
      Say(Severity::kError, Diag::kNotExported,
          status == Status::kMismatch
              ? "no cases were exported, as the port disagrees"
              : "no case was found that the port runs without the fluid "
                "operator, so none was exported");
  }

  const fs::path& folder_;
  const CheckOptions& options_;
  const ManifestOperator& op_;
  Backend backend_;
  bool is_mismatch_;
  bool is_emulated_;
  const CheckerResult& checked_;
  json::Object& verdict_;
  Report& report_;
};

}  // namespace

std::string VerifyCommand(const std::string& folder,
                          const CheckOptions& options) {
  std::string command = "fluid2phi verify " + ShellWord(folder);
  for (const std::string& path : options.originals)
    StrAppend(&command, " --original ", ShellWord(path));
  for (const std::string& path : options.inputs)
    StrAppend(&command, " --inputs ", ShellWord(path));
  return command;
}

void ReportVerdict(const fs::path& folder, const CheckOptions& options,
                   const ManifestOperator& op, Backend backend,
                   CheckerResult checked, BackendResult* result,
                   Report* report) {
  VerdictWriter(folder, options, op, backend, &checked, report).Write(result);
}

}  // namespace fluid2phi
