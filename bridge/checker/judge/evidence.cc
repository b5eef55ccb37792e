#include "checker/judge/evidence.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "cases/numbers.h"
#include "checker/run/wire.h"

namespace fluid2phi::checker {
namespace {

std::string Presence(const char* side, const SlotFacts& slot, bool present) {
  return absl::StrCat("a case ", present ? "with " : "without ", side, " ",
                      slot.name);
}

const char* WayOf(const Case& call) {
  if (call.build_time) return "build_time";
  if (call.damaged) return "damaged";
  for (const auto& slot : call.inputs) {
    for (const TensorData& tensor : slot.second) {
      if (!tensor.place.empty() || call.device != 0) return "other_device";
    }
  }
  return call.in_place.empty() ? "used_outputs" : "in_place";
}

bool AddBlocks(const Trace& trace, std::unordered_set<uint32_t>* blocks) {
  bool is_new = false;
  for (const Site& site : trace.sites)
    is_new |=
        site.kind == Site::Kind::kBlock && blocks->insert(site.offset).second;
  return is_new;
}

}  // namespace

void Evidence::CoverPort(const Case& call, const Finding& finding) {
  const bool agrees = finding.kind == Finding::Kind::kAgree ||
                      finding.kind == Finding::Kind::kBothReject;
  // Inside Paddle there is no trace to tell which cases matter.
  if (counts_port_ && agrees &&
      (subject_.paddle || AddBlocks(finding.port.trace, &port_blocks_)))
    covering_port_.push_back(call);
}

void Evidence::NoteRounding(const Finding& finding) {
  if (!finding.original.rounded_otherwise) return;
  const Outcome& original = finding.original.outcome;
  ++tally_.rounded_otherwise;
  tally_.half_rounding =
      std::max(tally_.half_rounding,
               HasType(original.inputs, phi::DataType::BFLOAT16) ||
                       HasType(original.outputs, phi::DataType::BFLOAT16)
                   ? 0x1p-7
                   : 0x1p-10);
}

bool Evidence::Cover(const Case& call, const Finding& finding,
                     int* kept_anyway) {
  const bool is_new = AddBlocks(finding.original.trace, &blocks_);
  if (--*kept_anyway >= 0 || is_new) covering_.push_back(call);
  return is_new;
}

bool Evidence::AddCase(const Case& call, const Finding& finding) {
  constexpr size_t kTimed = 8;
  tally_.rejected += finding.kind == Finding::Kind::kBothReject ? 1 : 0;
  tally_.original_crashes +=
      finding.kind == Finding::Kind::kOriginalFaults ? 1 : 0;
  tally_.unstable += finding.kind == Finding::Kind::kUnstable ? 1 : 0;
  const Outcome& original = finding.original.outcome;
  if (original.end == Outcome::End::kCrashed && original.failure.kind.empty())
    ++tally_.original_deaths;
  CoverPort(call, finding);
  if (finding.kind != Finding::Kind::kAgree) return false;

  // A package runs no operator without one.
  tally_.has_infer_meta |=
      subject_.paddle || !finding.port.outcome.inferred.empty();
  tally_.tolerance = std::max(tally_.tolerance, finding.tolerance);
  if (call.build_time) return false;
  tally_.kernels.insert(finding.port.outcome.kernel.name);
  const Reference reference(original, finding.again);
  // Another seed makes another case only if the result changes with it.
  const size_t identity = std::hash<std::string>()(
      wire::Bytes(call.inputs) + wire::Bytes(original.attrs) +
      wire::Bytes(original.outputs));
  if (reference.has_substance() && distinct_.insert(identity).second) {
    ++tally_.cases;
    tally_.with_unwritten_output +=
        reference.unwritten_output().empty() ? 0 : 1;
    tally_.dtypes.insert(phi::DataTypeToString(original.kernel.dtype));
    NotePresence(call);
    NoteRounding(finding);
    heaviest_.emplace(finding.original.trace.steps +
                          static_cast<int64_t>(CountBytes(call.inputs)),
                      call);
    if (heaviest_.size() > kTimed) heaviest_.erase(heaviest_.begin());
  }
  return Cover(call, finding, &cases_kept_anyway_);
}

bool Evidence::AddVariant(const Case& call, const Finding& finding) {
  if (finding.kind != Finding::Kind::kAgree &&
      finding.kind != Finding::Kind::kBothReject)
    return false;
  ++tally_.variants[WayOf(call)];
  CoverPort(call, finding);
  tally_.tolerance = std::max(tally_.tolerance, finding.tolerance);
  return finding.is_sound && Cover(call, finding, &variants_kept_anyway_);
}

void Evidence::NotePresence(const Case& call) {
  for (const SlotFacts& slot : subject_.op.inputs)
    presence_.insert(Presence(
        "input", slot,
        !paddle::framework::SlotEntries(call.inputs, slot.name).empty()));
  for (const SlotFacts& slot : subject_.op.outputs) {
    const auto& wanted =
        paddle::framework::SlotEntries(call.outputs, slot.name);
    presence_.insert(
        Presence("output", slot,
                 !wanted.empty() &&
                     std::count(wanted.begin(), wanted.end(), false) == 0));
  }
}

std::vector<std::string> Evidence::Lacking() const {
  std::vector<std::string> lacking;
  if (tally_.cases < kMinimumCases)
    lacking.push_back(
        absl::StrCat(kMinimumCases, " cases (", tally_.cases, " agreed)"));
  if (tally_.cases == 0) return lacking;
  const OperatorFacts& op = subject_.op;
  for (const phi::DataType dtype : RegisteredTypes(op.name, subject_.place)) {
    const std::string name = phi::DataTypeToString(dtype);
    if (tally_.dtypes.count(name) == 0)
      lacking.push_back("a case of type " + name);
  }
  for (const auto& [side, slots] :
       {std::pair("input", &op.inputs), std::pair("output", &op.outputs)}) {
    for (const SlotFacts& slot : *slots) {
      for (const bool present : {true, false}) {
        const std::string wanted = Presence(side, slot, present);
        if (slot.optional && presence_.count(wanted) == 0)
          lacking.push_back(wanted);
      }
    }
  }
  return lacking;
}

}  // namespace fluid2phi::checker
