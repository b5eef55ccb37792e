#include "report/obstacles.h"

namespace fluid2phi {
namespace {

// The diagnostic's own message has each operator's numbers, so it groups none.
std::string WhatEvidenceLacks(const OperatorResult& op) {
  for (const auto& [backend, result] : op.backends) {
    const json::Array* lacking = result.verification.getArray("lacking");
    if (lacking == nullptr || lacking->empty()) continue;
    if (result.verification.getInteger("cases") == 0)
      return "no case was found that the original accepts";
    const json::Object* lines = result.verification.getObject("lines");
    return lines != nullptr && lines->getBoolean("is_enough") == false
               ? "the cases reach too few of the original's lines"
               : "the cases are too few, or lack a type, a slot or a stable "
                 "result";
  }
  return "";
}

std::string CauseOf(const Diagnostic& error, const OperatorResult& op) {
  if (error.id == Diag::kMismatch)
    return "the port disagrees with the original";
  const std::string lacks =
      error.id == Diag::kUnverified ? WhatEvidenceLacks(op) : "";
  return lacks.empty() ? error.message : lacks;
}

}  // namespace

void Obstacles::Add(const Diagnostic& diagnostic, const std::string& cause,
                    OperatorResult* op) {
  if (op->HasRefusedCudaKernel() ||
      !llvm::is_contained(
          {Status::kPortable, Status::kPorted, Status::kMigrated},
          op->status()))
    AddAnyway(diagnostic, cause, op);
}

void Obstacles::AddAnyway(const Diagnostic& diagnostic,
                          const std::string& cause, OperatorResult* op) {
  by_cause_
      .try_emplace(
          {diagnostic.id, cause},
          Obstacle{diagnostic.id, cause, {}, diagnostic.file, diagnostic.line})
      .first->second.operators.insert(op->name);
  op->obstacles.insert(diagnostic.id);
}

std::vector<Obstacle> Obstacles::Ranked() const {
  const auto all = llvm::make_second_range(by_cause_);
  std::vector<Obstacle> ranked(all.begin(), all.end());
  llvm::stable_sort(ranked, [](const Obstacle& a, const Obstacle& b) {
    return a.operators.size() > b.operators.size();
  });
  return ranked;
}

void RankErrors(Report* report) {
  Obstacles obstacles;
  for (const Diagnostic& each : report->diagnostics) {
    OperatorResult* op =
        each.severity == Severity::kError ? report->Find(each.op) : nullptr;
    if (op != nullptr) obstacles.AddAnyway(each, CauseOf(each, *op), op);
  }
  // These errors belong to a file or a build, and name no operator.
  for (OperatorResult& op : report->operators) {
    for (const FileResult& file : report->files) {
      if (file.outcome == Outcome::kFailed && file.file == op.file)
        obstacles.Add({Severity::kError, Diag::kParseError, op.file, op.line},
                      file.detail, &op);
    }
    if (llvm::any_of(op.backends, [](const auto& each) {
          return each.second.failed_to_build;
        }))
      obstacles.AddAnyway(
          {Severity::kError, Diag::kBuildFailed, op.file, op.line},
          "the original or the port does not build", &op);
  }
  report->obstacles = obstacles.Ranked();
}

}  // namespace fluid2phi
