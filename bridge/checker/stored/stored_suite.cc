#include "checker/stored/stored_suite.h"

#include <fstream>
#include <nlohmann/json.hpp>

#include "cases/case_file.h"
#include "cases/numbers.h"
#include "fluid2phi/stored_cases.h"

namespace fluid2phi::checker {
namespace {

constexpr int kSuiteVersion = 1;

std::string StoredDifference(const StoredCase& stored, const Outcome& port,
                             const Leniency& leniency) {
  if (stored.call.build_time)
    return BuildTimeDifference(stored.first, port, leniency);
  std::string difference = EndingDifference(stored.first, port);
  if (!difference.empty() || !port.finished()) return difference;
  return Reference(stored.first, stored.second ? *stored.second : stored.first)
      .Difference(port, leniency)
      .text;
}

// A suite without "rounds_as_phi" holds bfloat16 numbers that were truncated,
// where phi rounds them.
Leniency ForTruncatedBfloat16(const StoredCase& stored, Leniency leniency) {
  constexpr double kSeveralRoundings = 5e-2;
  if (HasType(stored.call.inputs, phi::DataType::BFLOAT16) ||
      HasType(stored.first.outputs, phi::DataType::BFLOAT16))
    leniency.tolerance = std::max(leniency.tolerance, kSeveralRoundings);
  return leniency;
}

// Spells out what the fluid operator adds: defaults, the kernel's type, and
// which outputs are SelectedRows.
Case SelfContained(const Subject& subject, Case call, const Outcome& original) {
  call.attrs = original.attrs;
  const std::vector<TensorData>& typed =
      paddle::framework::SlotEntries(call.inputs, subject.op.data_type);
  call.kernel_type = original.kernel.dtype;
  if (call.kernel_type == phi::DataType::UNDEFINED)
    call.kernel_type =
        typed.empty() ? phi::DataType::FLOAT32 : typed.front().dtype;
  for (const auto& [slot, tensors] : original.outputs) {
    if (tensors.front().is_sparse())
      call.held.try_emplace(slot, tensors.size(), EmptySelectedRows());
  }
  return call;
}

}  // namespace

std::vector<StoredCase> StoreCases(const Subject& subject,
                                   const std::vector<Case>& cases,
                                   TwoPaths* paths) {
  // The files are meant for version control.
  constexpr size_t kMaxBytes = 16 << 10;
  std::vector<StoredCase> all;
  for (const Case& call : cases) {
    if (call.moved_by_registration || call.device != 0) continue;
    const Finding finding = paths->Examine(call);
    const Outcome& original = finding.original.outcome;
    if (finding.kind != Finding::Kind::kAgree &&
        finding.kind != Finding::Kind::kBothReject)
      continue;
    if (!original.attrs_are_valid ||
        CountBytes(call.inputs) + CountBytes(original.outputs) > kMaxBytes)
      continue;
    StoredCase stored{SelfContained(subject, call, original), original};
    if (finding.is_sound &&
        !Reference(original, finding.again).unwritten_output().empty())
      stored.second = finding.again;
    Leniency leniency = subject.leniency;
    leniency.tolerance = finding.tolerance;
    // What is read past a heap block would be different in the suite's process.
    RunSettings settings = paths->SettingsFor(call);
    settings.memory.loud_heap_slack = true;
    const Outcome port = paths->RunPort(stored.call, settings).outcome;
    if (StoredDifference(stored, port, leniency).empty())
      all.push_back(std::move(stored));
  }
  return all;
}

nlohmann::json SuiteToJson(const Subject& subject, double tolerance,
                           const std::vector<StoredCase>& cases) {
  nlohmann::json suite = {
      {"version", kSuiteVersion},
      {"op", subject.op.name},
      {"backend", subject.place == phi::CPUPlace() ? "cpu" : "gpu"},
      {"tolerance", tolerance},
      {"rounds_as_phi", true},
      {"shape_in_kernel", subject.leniency.shape_in_kernel},
      {"any_lod_level", subject.leniency.any_lod_level}};
  for (const StoredCase& stored : cases) {
    nlohmann::json& entry = suite["cases"].emplace_back(
        nlohmann::json{{"call", stored.call}, {"result", stored.first}});
    if (stored.second) entry["second_result"] = *stored.second;
  }
  return suite;
}

}  // namespace fluid2phi::checker

namespace fluid2phi {

StoredCasesResult RunStoredCases(const std::string& file, double tolerance) {
  StoredCasesResult result;
  try {
    const auto suite = nlohmann::json::parse(std::ifstream(file));
    PADDLE_ENFORCE(suite.at("version") == checker::kSuiteVersion,
                   common::errors::InvalidArgument(
                       "%s has format version %s; this fluid2phi reads %d.",
                       file, suite.at("version"), checker::kSuiteVersion));
    const checker::Leniency leniency{
        std::max<double>(tolerance, suite.at("tolerance")),
        suite.at("shape_in_kernel"), suite.at("any_lod_level")};
    checker::Worker port(Route::kPhi,
                         suite.at("backend") == "gpu"
                             ? phi::Place(phi::GPUPlace())
                             : phi::CPUPlace(),
                         "");
    checker::RunSettings settings;
    settings.memory.max_tensor_bytes *= 64;
    settings.processor_seconds = 20;
    for (const nlohmann::json& entry : suite.at("cases")) {
      checker::StoredCase stored{entry.at("call"), entry.at("result")};
      if (entry.contains("second_result"))
        stored.second = entry.at("second_result").get<checker::Outcome>();
      const checker::Outcome outcome =
          port.Execute(stored.call, settings).outcome;
      const std::string difference = checker::StoredDifference(
          stored, outcome,
          suite.contains("rounds_as_phi")
              ? leniency
              : checker::ForTruncatedBfloat16(stored, leniency));
      if (!difference.empty())
        result.failures.push_back("case " + std::to_string(result.cases) +
                                  " (" + checker::InputsText(stored.call) +
                                  "): " + difference);
      ++result.cases;
      if (outcome.end == checker::Outcome::End::kHung) break;
    }
  } catch (const nlohmann::json::exception& error) {
    PADDLE_THROW(common::errors::InvalidArgument("%s is missing or damaged: %s",
                                                 file, error.what()));
  }
  return result;
}

}  // namespace fluid2phi
