// The process that `fluid2phi verify` starts for each operator and backend:
//
//   fluid2phi-check REQUEST.json RESULT.json
#include <unistd.h>

#include <cmath>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iostream>
#include <new>
#include <nlohmann/json.hpp>

#include "cases/case_file.h"
#include "cases/numbers.h"
#include "checker/check.h"
#include "checker/run/redzones.h"

// Slack behind every heap block, which malloc fills with the poison: a kernel
// that reads past a std::vector then disagrees with itself, and not with its
// port. An absurd size fails at once, before it is filled.
[[gnu::noinline]] void* operator new(size_t size) {
  constexpr int kLoudByte = 0x4b;
  const bool loud = fluid2phi::checker::CurrentMemorySettings().loud_heap_slack;
  const size_t slack = loud ? 4096 : 256;
  void* block = size <= fluid2phi::checker::MaxHeapBlockBytes()
                    ? std::malloc(size + slack)
                    : nullptr;
  if (block == nullptr) throw std::bad_alloc();
  if (loud) std::memset(static_cast<char*>(block) + size, kLoudByte, slack);
  fluid2phi::checker::AddRedzones(block, size);
  return block;
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
  fluid2phi::checker::RemoveRedzones(block);
  std::free(block);
}
[[gnu::noinline]] void operator delete(void* block, size_t /*size*/) noexcept {
  operator delete(block);
}

namespace fluid2phi::checker {
namespace {

using nlohmann::json;

constexpr int kRequestVersion = 2;
// The exit status for what the user gave, as opposed to a failure of the check.
constexpr int kBadInput = 3;

json TestsToJson(const TestResults& results) {
  using Kind = TestResult::Kind;
  json tests = {
      {"passed", 0}, {"failed", json::array()}, {"skipped", json::array()}};
  for (const auto& [test, result] : results) {
    json entry = {
        {"file", test.first}, {"name", test.second}, {"reason", result.reason}};
    if (result.kind == Kind::kPasses) {
      tests["passed"] = tests["passed"].get<int>() + 1;
    } else if (result.kind == Kind::kSkipped) {
      tests["skipped"].push_back(std::move(entry));
    } else {
      entry["side"] = result.kind == Kind::kPortFails ? "port" : "original";
      tests["failed"].push_back(std::move(entry));
    }
  }
  return tests;
}

json VerdictToJson(const Verdict& verdict, const Subject& subject,
                   const std::string& backend) {
  const Tally& tally = verdict.tally;
  json result = {{"cases", tally.cases},
                 {"dtypes", tally.dtypes},
                 {"rejected_by_both", tally.rejected},
                 {"original_crashes", tally.original_crashes},
                 {"original_unstable", tally.unstable},
                 {"cases_with_unwritten_output", tally.with_unwritten_output},
                 {"variants", tally.variants},
                 {"tolerance", std::max(tally.tolerance, tally.half_rounding)},
                 {"cases_rounded_otherwise", tally.rounded_otherwise},
                 {"original_deaths", tally.original_deaths},
                 {"has_infer_meta", tally.has_infer_meta},
                 {"shape_in_kernel", subject.leniency.shape_in_kernel},
                 {"lacking", verdict.lacking},
                 {"unused_cases", verdict.unused_cases},
                 {"original_faults", json::array()},
                 {"difference",
                  verdict.mismatch ? verdict.mismatch->difference.text : ""}};
  if (!verdict.tests.empty()) result["tests"] = TestsToJson(verdict.tests);
  if (verdict.time_ratio > 0)
    result["time_ratio"] = std::round(verdict.time_ratio * 100) / 100;
  if (tally.cases > 0) {
    // Each counted case was traced to these.
    result["ran"] = {{"original", subject.original_library},
                     {"port", subject.port_library},
                     {"kernels", tally.kernels},
                     {"place", subject.place.DebugString()}};
    if (subject.is_emulated) result["ran"]["emulated"] = true;
  }
  if (const CpuComparison& cpu = verdict.against_cpu; cpu.cases > 0) {
    result["against_cpu"] = {{"cases", cpu.cases},
                             {"differing", cpu.differing},
                             {"difference", cpu.difference},
                             {"case_inputs", InputsText(cpu.example)}};
  }
  if (verdict.mismatch) {
    result["case"] = SavedCase(verdict.mismatch->call, backend);
    result["case_inputs"] = InputsText(verdict.mismatch->call);
    result["case_values"] = ValuesText(verdict.mismatch->call);
    result["case_attributes"] =
        result["case"].value("attrs", nlohmann::json::object());
    if (!verdict.passed_over_kernel.empty())
      result["case"]["kernel"] = verdict.passed_over_kernel;
  }
  for (const OriginalFault& fault : verdict.original_faults) {
    result["original_faults"].push_back(
        {{"kind", fault.kind},
         {"message", fault.message},
         {"cases", fault.cases},
         {"case_inputs", InputsText(fault.example)},
         {"case", SavedCase(fault.example, backend)}});
  }
  return result;
}

void WriteJson(const std::string& file, const json& value) {
  PADDLE_ENFORCE(
      static_cast<bool>(std::ofstream(file) << JsonText(value) << '\n'
                                            << std::flush),
      common::errors::Unavailable("Cannot write %s.", file));
}

json Answer(const json& request) {
  PADDLE_ENFORCE(request.at("version") == kRequestVersion,
                 common::errors::InvalidArgument(
                     "The request is of another version of fluid2phi."));
  const std::string backend = request.at("backend");
  const std::string counts = request.at("counts_folder");
  // Paddle's process takes it from here.
  setenv("GCOV_PREFIX", (counts + kPortCounts).c_str(), 1);
  unsetenv("GCOV_PREFIX_STRIP");
  LoadLibrary(request.at("original_library"));
  if (!request.contains("in_paddle") && !CanLoad(request.at("port_library")))
    throw std::runtime_error("The port's library does not load.");
  Subject subject{
      ReadOperatorFacts(request.at("operator")), request.at("original_library"),
      request.at("port_library"),
      backend == "gpu" ? phi::Place(phi::GPUPlace()) : phi::CPUPlace()};
  subject.is_emulated = request.value("emulated", false);
  if (request.contains("in_paddle"))
    subject.paddle = {request.at("in_paddle"),
                      request.at("operator").at("python").dump()};
  const CheckOptions options{request.at("seed"),
                             request.at("cases"),
                             ReadUserInputs(request.at("inputs"), subject.op),
                             request.contains("export"),
                             counts,
                             request.value("counts_port", false),
                             request.value("thorough", false)};
  subject.leniency = options.given.leniency;
  subject.leniency.any_lod_level = request.at("any_lod_level");
  subject.leniency.shape_in_kernel |= request.value("shape_in_kernel", false);
  if (request.contains("replay")) {
    const json saved =
        json::parse(std::ifstream(request.at("replay").get<std::string>()));
    return VerdictToJson(Replay(subject, ReadSavedCase(saved),
                                saved.value("kernel", ""), /*is_users=*/true),
                         subject, backend);
  }
  Verdict replayed;
  if (const auto known = request.find("known_mismatch");
      known != request.end()) {
    replayed = Replay(subject, ReadSavedCase(*known),
                      known->value("kernel", ""), /*is_users=*/false);
    if (replayed.mismatch) return {{"lacking", json::array()}};
  }
  Verdict verdict = Check(subject, options);
  if (verdict.original_faults.empty())
    verdict.original_faults = std::move(replayed.original_faults);
  json result = VerdictToJson(verdict, subject, backend);
  if (options.exports) result["exported_cases"] = verdict.stored.size();
  if (!verdict.stored.empty())
    WriteJson(request.at("export"),
              SuiteToJson(subject, verdict.tally.tolerance, verdict.stored));
  return result;
}

// Blocks from malloc's thread cache are not filled with the poison, and the
// cache can only be turned off as a process starts.
void RestartWithoutThreadCache(char** argv) {
  constexpr char kName[] = "GLIBC_TUNABLES";
  const std::string no_cache = "glibc.malloc.tcache_count=0";
  if (const char* value = std::getenv(kName);
      value != nullptr && value == no_cache)
    return;
  setenv(kName, no_cache.c_str(), 1);
  execv(argv[0], argv);
}

}  // namespace
}  // namespace fluid2phi::checker

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "fluid2phi-check is run by `fluid2phi verify`.\n";
    return 2;
  }
  fluid2phi::checker::RestartWithoutThreadCache(argv);
  // One seed gives one result only if no library starts threads.
  for (const char* threads : {"OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"})
    setenv(threads, "1", 1);
  int status = 0;
  try {
    fluid2phi::checker::WriteJson(
        argv[2], fluid2phi::checker::Answer(
                     nlohmann::json::parse(std::ifstream(argv[1]))));
  } catch (const std::invalid_argument& error) {
    std::cerr << error.what() << '\n';
    status = fluid2phi::checker::kBadInput;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    status = 2;
  }
  // Or gcov would add what ran as the original was loaded to the cases' counts.
  std::_Exit(status);
}
