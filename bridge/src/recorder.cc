#include <glog/logging.h>

#include <atomic>
#include <cstdlib>
#include <mutex>
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "cases/case_file.h"
#include "cases/variables.h"
#include "fluid2phi/shadow.h"
#include "live_checks.h"

namespace fluid2phi {
namespace {

struct Recorder {
  Recorder() {
    if (const char* text = std::getenv("FLUID2PHI_RECORD")) folder = text;
    is_on = !folder.empty();
  }

  std::atomic<bool> is_on;
  std::mutex mutex;
  std::string folder;
  std::map<std::string, std::set<std::string>> outlines_by_op;
};

Recorder& TheRecorder() {
  static auto* const recorder = new Recorder;
  return *recorder;
}

// Tells calls apart without reading their elements.
std::string Outline(const KernelRun& run, size_t* bytes) {
  std::string outline =
      checker::JsonText(checker::Case{"", {}, run.op().Attrs()});
  for (const auto& [slot, variables] : run.variables().inputs) {
    for (const auto* variable : variables) {
      const phi::DenseTensor* tensor = checker::AllocatedTensorIn(variable);
      if (tensor == nullptr) continue;
      *bytes += tensor->numel() * phi::SizeOf(tensor->dtype());
      absl::StrAppend(&outline, slot, tensor->dims().to_str(),
                      phi::DataTypeToString(tensor->dtype()),
                      tensor->lod().size());
    }
  }
  return outline;
}

}  // namespace

void RecordCases(const std::string& folder) {
  Recorder& recorder = TheRecorder();
  const std::lock_guard lock(recorder.mutex);
  recorder.folder = folder;
  recorder.outlines_by_op.clear();
  recorder.is_on = !folder.empty();
}

void RecordIfAsked(const KernelRun& run) {
  constexpr size_t kCallsOfEach = 20;
  constexpr size_t kMaxInputBytes = 16 << 20;
  Recorder& recorder = TheRecorder();
  if (!recorder.is_on) return;
  const std::lock_guard lock(recorder.mutex);
  std::set<std::string>& outlines = recorder.outlines_by_op[run.op().Type()];
  if (outlines.size() >= kCallsOfEach) return;
  try {
    size_t bytes = 0;
    if (!outlines.insert(Outline(run, &bytes)).second) return;
    PADDLE_ENFORCE(
        bytes <= kMaxInputBytes,
        common::errors::ResourceExhausted("Its inputs have more than 16 MiB."));
    const phi::Place& place = run.key().place_;
    checker::SaveCaseIn(recorder.folder,
                        checker::Capture(run.op(), run.variables(), place),
                        place, "");
  } catch (const std::exception& error) {
    LOG_FIRST_N(WARNING, 20) << "fluid2phi: a call of " << run.op().Type()
                             << " was not recorded: " << error.what();
  }
}

}  // namespace fluid2phi
