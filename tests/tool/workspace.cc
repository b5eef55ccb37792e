#include "workspace.h"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>

#include "base/runtime_paths.h"

namespace fluid2phi::test {

std::string RuntimeIncludeFlags() {
  std::string flags = "-isystem " + ShellWord(kEigenIncludeDir);
  for (const std::string& folder : {kLegacyIncludeDir, kPhiIncludeDir,
                                    kBuiltinIncludeDir, kKernelsIncludeDir})
    flags += " -I" + ShellWord(folder);
  return flags;
}

const llvm::json::Object& Result::Backend(const std::string& op,
                                          const std::string& backend) const {
  for (const llvm::json::Value& each :
       *report.getAsObject()->getArray("operators")) {
    const llvm::json::Object* found =
        each.getAsObject()->getObject("backends")->getObject(backend);
    if (each.getAsObject()->getString("name") == op && found != nullptr)
      return *found;
  }
  throw std::out_of_range("the report has no " + backend + " entry for " + op);
}

Result Workspace::Shell(const std::string& command) const {
  const int status = std::system(("cd " + ShellWord(folder_.path().string()) +
                                  " && (" + command + ") >output.txt 2>&1")
                                     .c_str());
  return {WEXITSTATUS(status), Read("output.txt")};
}

Result Workspace::Run(const std::vector<std::string>& arguments,
                      const std::string& prefix) const {
  std::string command = prefix + " " + kCommand;
  for (const std::string& argument : arguments)
    command += " " + ShellWord(argument);
  fs::remove(*this / "report.json");
  Result result = Shell(command + " --report report.json");
  if (!fs::exists(*this / "report.json")) return result;
  result.report = llvm::cantFail(llvm::json::parse(Read("report.json")));
  const auto text = [](const llvm::json::Value& entry, const char* key) {
    return entry.getAsObject()->getString(key).value_or("").str();
  };
  for (const llvm::json::Value& op :
       *result.report.getAsObject()->getArray("operators")) {
    result.statuses[text(op, "name")] = text(op, "status");
  }
  for (const llvm::json::Value& diagnostic :
       *result.report.getAsObject()->getArray("diagnostics")) {
    result.diagnostics[text(diagnostic, "operator")].push_back(
        text(diagnostic, "id"));
  }
  if (const llvm::json::Array* files =
          result.report.getAsObject()->getArray("files")) {
    for (const llvm::json::Value& file : *files)
      result.outcomes[fs::path(text(file, "file")).filename()] =
          text(file, "outcome");
  }
  return result;
}

void Workspace::Copy(const fs::path& from, const std::string& to) const {
  fs::create_directories((*this / to).parent_path());
  fs::copy(from, *this / to,
           fs::copy_options::recursive | fs::copy_options::copy_symlinks);
}

std::map<std::string, std::string> Workspace::Snapshot(
    const std::string& folder) const {
  std::map<std::string, std::string> files;
  for (auto entry = fs::recursive_directory_iterator(*this / folder);
       entry != fs::end(entry); ++entry) {
    if (entry->path().filename() == ".fluid2phi")
      entry.disable_recursion_pending();
    if (entry->is_regular_file())
      files[entry->path().lexically_relative(*this / folder)] =
          ReadFile(entry->path());
  }
  return files;
}

HandEdit::HandEdit(fs::path file, const std::string& from,
                   const std::string& to)
    : file_(std::move(file)), original_(ReadFile(file_)) {
  const size_t at = original_.find(from);
  if (at == std::string::npos)
    throw std::invalid_argument(file_.string() + " does not hold " + from);
  WriteFile(file_, std::string(original_).replace(at, from.size(), to));
}

HandEdit::~HandEdit() { std::ofstream(file_, std::ios::binary) << original_; }

}  // namespace fluid2phi::test
