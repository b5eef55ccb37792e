#include "cli/next_step.h"

#include "base/files.h"
#include "base/quoting.h"
#include "verify/manifest.h"
#include "verify/verdict.h"

namespace fluid2phi {
namespace {

std::string Advice(const std::string& purpose, const std::string& command) {
  return StrCat("next, ", purpose, ":\n  ", command, "\n");
}

// The command as it was typed, under another name and with more options. It
// lacks the options of `dropped`, each of which has a value.
std::string Retyped(ArrayRef<const char*> words, const std::string& command,
                    const std::string& more,
                    std::vector<StringRef> dropped = {}) {
  dropped.emplace_back("--report");
  std::string text = "fluid2phi " + command;
  words = words.drop_front();
  for (; !words.empty() && StringRef(words.front()) != "--";
       words = words.drop_front()) {
    const StringRef word = words.front();
    if (llvm::is_contained(dropped, word)) {
      words = words.drop_front();
    } else if (!llvm::is_contained(dropped, word.split('=').first) &&
               word != "--check") {
      StrAppend(&text, " ", ShellWord(word.str()));
    }
  }
  text += more;
  for (const char* flag : words) StrAppend(&text, " ", ShellWord(flag));
  return text;
}

bool HasAny(const Report& report, ArrayRef<Status> statuses) {
  return llvm::any_of(report.operators, [statuses](const OperatorResult& op) {
    return llvm::is_contained(statuses, op.status());
  });
}

std::string AfterScan(const CommandLine& line, ArrayRef<const char*> words,
                      const Report& report) {
  if (!HasAny(report, {Status::kPortable, Status::kPorted, Status::kHosted,
                       Status::kPartial}))
    return "";
  return Advice("to port and check them",
                Retyped(words, "port",
                        line.model.empty() ? " -o ported_ops --verify"
                                           : " -o model_ops --verify"));
}

std::string AfterCheck(const CommandLine& line, const std::string& folder,
                       const Report& report) {
  const std::string verify = VerifyCommand(folder, line.verify.check);
  for (const OperatorResult& op : report.operators) {
    for (const auto& [backend, result] : op.backends) {
      const std::optional<StringRef> saved =
          result.verification.getString("case");
      if (result.status == Status::kMismatch && saved)
        return Advice(
            "once the port of " + op.name + " is mended, to run its case again",
            StrCat(verify, " --replay ", ShellWord(DisplayPath(saved->str()))));
    }
  }
  for (const OperatorResult& op : report.operators) {
    if (op.obstacles.count(Diag::kBuildFailed) > 0)
      return Advice("to see whether the build lacks a tool or a library",
                    "fluid2phi doctor");
    if (op.obstacles.count(Diag::kUnverified) > 0 &&
        op.status() != Status::kVerified &&
        llvm::any_of(op.backends, [](const auto& each) {
          return !each.second.verification.empty();
        }))
      return Advice(
          "to give " + op.name +
              " the evidence that it lacks, from an OpTest or a cases.yaml of "
              "yours",
          StrCat(verify, " --op ", ShellWord(op.name), " --inputs FILE"));
  }
  return "";
}

std::string AfterPort(const CommandLine& line, ArrayRef<const char*> words,
                      const Report& report) {
  const bool is_port = line.command == Command::kPort;
  const std::string& folder = is_port ? line.output : line.tree.paths.front();
  const bool was_checked = !is_port || line.verifies_port;
  if (const std::string advice =
          was_checked ? AfterCheck(line, folder, report) : "";
      !advice.empty())
    return advice;
  if (is_port && !line.for_paddle && HasAny(report, {Status::kRefused}) &&
      llvm::none_of(report.files, [](const FileResult& file) {
        return file.outcome == Outcome::kFailed;
      }))
    return Advice(
        "to get a package for Paddle 3, in which refused operators can run as "
        "they are",
        Retyped(words, "port", " --target paddle -o ported_package",
                {"-o", "--target", "--export", "--pack"}));
  if (!HasAny(report, {Status::kPorted, Status::kVerified, Status::kHosted,
                       Status::kPartial}))
    return "";
  // Whoever has a model wants it to run.
  if (!was_checked && line.model.empty())
    return Advice("to check the port against the originals",
                  "fluid2phi verify " + ShellWord(folder));
  if (!line.verify.pack.empty() || !line.verify.check.export_folder.empty() ||
      !line.verify.check.replay.empty() || !line.verify.check.originals.empty())
    return "";
  const std::string package = ReadManifest(folder).package;
  return package.empty() ? Advice("to keep these checks as a test suite",
                                  StrCat("fluid2phi verify ", ShellWord(folder),
                                         " --export ported_tests"))
                         : Advice("to be able to import " + package,
                                  InstallCommand(folder));
}

}  // namespace

std::string InstallCommand(const std::string& folder) {
  // pip would look a bare name up in its index.
  return "pip install " + ShellWord(fs::absolute(folder).string());
}

std::string NextStep(const CommandLine& line, ArrayRef<const char*> words,
                     const Report& report) {
  if (line.command == Command::kScan) return AfterScan(line, words, report);
  if (line.command != Command::kRewrite)
    return line.in_place ? "" : AfterPort(line, words, report);
  return line.rewrite_mode != RewriteMode::kWrite && !report.changes.empty()
             ? Advice("to make these changes",
                      Retyped(words, "rewrite", " --write"))
             : "";
}

}  // namespace fluid2phi
