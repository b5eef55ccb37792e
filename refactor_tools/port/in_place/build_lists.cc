#include "port/in_place/build_lists.h"

#include "base/quoting.h"
#include "llvm/ADT/StringExtras.h"
#include "port/in_place/cmake_commands.h"
#include "port/in_place/cmake_sources.h"

namespace fluid2phi {
namespace {

// The flags that a CMakeLists.txt gives `original` alone hold for the sources
// that take its code too.
std::string WithSourceProperties(std::string text, const std::string& original,
                                 const std::vector<std::string>& added) {
  const std::vector<CMakeCommand> commands = ReadCMakeCommands(text);
  // From the end, so that the earlier offsets stay true.
  for (const CMakeCommand& command : llvm::reverse(commands)) {
    const auto find = [&](const std::string& path) {
      return llvm::find_if(command.arguments, [&](const CMakeArgument& each) {
        return SourceKey(each.value) == path;
      });
    };
    const auto listed = find(original);
    if (listed == command.arguments.end() ||
        (command.name != "set_source_files_properties" &&
         (command.name != "set_property" ||
          command.arguments.front().value != "SOURCE")))
      continue;
    for (const std::string& path : llvm::reverse(added)) {
      if (find(path) == command.arguments.end())
        text.insert(
            listed->end,
            " " + (PortablePath(path) == path ? path : CMakeString(path)));
    }
  }
  return text;
}

}  // namespace

void EditBuildLists(const std::map<std::string, std::set<std::string>>& beside,
                    SourceTree* tree, TreeTexts* texts, Report* report) {
  constexpr char kBridge[] = "fluid2phi::bridge";
  const auto say = [report](const std::string& file,
                            const std::string& message) {
    report->Add({Severity::kNote, Diag::kBuildChange, file, 0, 0, message});
  };
  for (const auto& [source, added] : beside) {
    bool is_listed = false;
    bool is_linked = false;
    for (fs::path folder = fs::path(source).parent_path();
         tree->IsGiven(folder) && folder.has_relative_path();
         folder = folder.parent_path()) {
      if (!fs::is_regular_file(folder / "CMakeLists.txt")) continue;
      const std::string list = fs::canonical(folder / "CMakeLists.txt");
      if (!tree->IsGiven(list)) continue;
      const std::string before =
          texts->count(list) > 0 ? *texts->at(list) : tree->files().Bytes(list);
      std::vector<std::string> relative;
      for (const fs::path each : added)
        relative.push_back(each.lexically_relative(folder));
      const std::optional<std::string> listed = AddBesideSource(
          before, fs::path(source).lexically_relative(folder), relative);
      const std::string with_sources = WithSourceProperties(
          listed.value_or(before), fs::path(source).lexically_relative(folder),
          relative);
      const std::optional<std::string> linked =
          LinkBeside(with_sources, "fluid2phi::legacy", kBridge);
      if (with_sources != before)
        say(list, "added " + llvm::join(relative, ", "));
      if (linked && *linked != with_sources)
        say(list, std::string("added ") + kBridge);
      is_listed |= listed.has_value();
      is_linked |= linked.has_value() || StringRef(before).contains(kBridge);
      if (linked.value_or(with_sources) != before)
        (*texts)[list] = linked.value_or(with_sources);
    }
    if (!is_listed)
      say(source, "build these wherever this file is built, with its flags: " +
                      llvm::join(llvm::map_range(added, DisplayPath), ", "));
    if (!is_linked)
      say(source,
          std::string("link ") + kBridge + " wherever this file is built");
  }
}

}  // namespace fluid2phi
