#include "checker/judge/original_faults.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace fluid2phi::checker {
namespace {

// A case that looks like real use persuades most: no tensor of it is empty.
auto Oddness(const Case& call) {
  bool has_empty = false;
  for (const auto& slot : call.inputs) {
    for (const TensorData& tensor : slot.second)
      has_empty |= tensor.has_memory && tensor.bytes.empty();
  }
  return std::pair(has_empty, CountBytes(call.inputs));
}

std::string AbsentOutput(const OperatorFacts& op, const Case& call) {
  for (const SlotFacts& slot : op.outputs) {
    const std::vector<bool>& wanted =
        paddle::framework::SlotEntries(call.outputs, slot.name);
    if (wanted.empty() || std::count(wanted.begin(), wanted.end(), false) > 0)
      return slot.name;
  }
  return "";
}

// The emulated GPU names the thread and the offset of each fault.
std::string WithoutDigits(std::string message) {
  message.erase(
      std::remove_if(message.begin(), message.end(),
                     [](char c) { return c == '-' || (c >= '0' && c <= '9'); }),
      message.end());
  return message;
}

}  // namespace

void OriginalFaults::Consider(const OperatorFacts& op, const Case& call,
                              const Finding& finding) {
  const Outcome& outcome = finding.original.outcome;
  if (finding.races)
    Add("original-race", "",
        "gives another result when its threads run in another order, so the "
        "port was compared under one fixed order",
        call);
  if (finding.is_sound) {
    const Reference reference(outcome, finding.again);
    if (reference.unwritten_output().empty()) return;
    const std::string output =
        absl::StrCat(phi::DataTypeToString(outcome.kernel.dtype),
                     " kernel's output ", reference.unwritten_output());
    Add("unwritten-output", output,
        absl::StrCat("leaves ", std::ceil(reference.unwritten_share() * 100),
                     "% of its ", output, " unwritten"),
        call);
  }
  if (outcome.end != Outcome::End::kCrashed) return;
  const std::string& message = outcome.failure.message;
  const std::string absent = op.forward && outcome.failure.kind == kNullPointer
                                 ? AbsentOutput(op, call)
                                 : "";
  if (outcome.failure.kind == kOutOfBounds) {
    Add("out-of-bounds", WithoutDigits(message),
        std::string(absl::StripPrefix(message, "it ")), call);
  } else if (!absent.empty()) {
    Add("absent-gradient", absent,
        "crashes when " + absent + " is not asked for", call);
  } else {
    Add("original-crash", WithoutDigits(message), "crashes: " + message, call);
  }
}

void OriginalFaults::Add(const std::string& kind, const std::string& key,
                         const std::string& message, const Case& call) {
  OriginalFault& fault = faults_[kind + key];
  if (fault.cases == 0 || Oddness(call) < Oddness(fault.example))
    fault = {kind, message, fault.cases, call};
  ++fault.cases;
}

std::vector<OriginalFault> OriginalFaults::All() const {
  std::vector<OriginalFault> all;
  all.reserve(faults_.size());
  for (const auto& entry : faults_) all.push_back(entry.second);
  return all;
}

}  // namespace fluid2phi::checker
