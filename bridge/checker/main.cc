// The process that `fluid2phi verify` starts for each operator and backend:
//
//   fluid2phi-check REQUEST.json RESULT.json
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <new>
#include <nlohmann/json.hpp>

#include "checker/check.h"
#include "checker/worker.h"

// Slack behind every heap block, which malloc fills with the poison: a kernel
// that reads past a std::vector then disagrees with itself, and not with its
// port.
[[gnu::noinline]] void* operator new(size_t size) {
  constexpr size_t kSlack = 256;
  void* block = size + kSlack > size ? std::malloc(size + kSlack) : nullptr;
  if (block == nullptr) throw std::bad_alloc();
  return block;
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
  std::free(block);
}
[[gnu::noinline]] void operator delete(void* block, size_t /*size*/) noexcept {
  std::free(block);
}

namespace fluid2phi::checker {
namespace {

using nlohmann::json;

constexpr int kRequestVersion = 1;
constexpr int kCaseVersion = 1;

Case ReadSavedCase(const json& saved) {
  PADDLE_ENFORCE(saved.at("version") == kCaseVersion,
                 common::errors::InvalidArgument(
                     "The case has format version %s; this fluid2phi reads %d.",
                     saved.at("version"), kCaseVersion));
  return saved;
}

json Answer(const json& request) {
  PADDLE_ENFORCE(request.at("version") == kRequestVersion,
                 common::errors::InvalidArgument(
                     "The request is of another version of fluid2phi."));
  const CheckOptions options{
      request.at("original_library"), request.at("port_library"),
      request.at("backend") == "gpu" ? phi::Place(phi::GPUPlace())
                                     : phi::CPUPlace(),
      request.at("seed"), request.at("cases")};
  const OperatorFacts op = ReadOperatorFacts(request.at("operator"));
  LoadLibrary(options.original_library);
  const Verdict verdict =
      request.contains("replay")
          ? Replay(op, ReadSavedCase(request.at("replay")), options)
          : Check(op, options);

  json result = {{"cases", verdict.cases},
                 {"dtypes", verdict.dtypes},
                 {"rejected_by_both", verdict.rejected},
                 {"original_crashes", verdict.original_crashes},
                 {"original_unstable", verdict.unstable},
                 {"cases_with_unwritten_output", verdict.with_unwritten_output},
                 {"tolerance", verdict.tolerance},
                 {"has_infer_meta", verdict.has_infer_meta},
                 {"lacking", verdict.lacking},
                 {"difference", verdict.difference}};
  if (verdict.cases > 0) {
    // Each counted case was traced to these.
    result["ran"] = {{"original", options.original_library},
                     {"port", options.port_library},
                     {"place", options.place.DebugString()}};
  }
  if (verdict.smallest_failure) {
    result["case"] = *verdict.smallest_failure;
    result["case"]["version"] = kCaseVersion;
    result["case"]["backend"] = request.at("backend");
  }
  return result;
}

}  // namespace
}  // namespace fluid2phi::checker

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "fluid2phi-check is run by `fluid2phi verify`.\n";
    return 2;
  }
  try {
    const auto result = fluid2phi::checker::Answer(
        nlohmann::json::parse(std::ifstream(argv[1])));
    std::ofstream out(argv[2]);
    out << result.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)
        << std::flush;
    return out ? 0 : 2;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
