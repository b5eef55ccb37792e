#include "port/in_place/cmake_sources.h"

#include <set>

#include "base/quoting.h"
#include "port/in_place/cmake_commands.h"

namespace fluid2phi {
namespace {

using CMakeList = ArrayRef<CMakeArgument>;

// The arguments behind the name of the target or variable.
CMakeList SourceList(const CMakeCommand& command) {
  static const std::set<std::string> listing = {
      "add_executable", "add_library", "cc_library", "cc_test",
      "collect_srcs",   "nv_library",  "set",        "target_sources"};
  const CMakeList arguments = command.arguments;
  if (arguments.size() < 2) return {};
  if (command.name == "list" && arguments.front().value == "APPEND")
    return arguments.drop_front(2);
  return listing.count(command.name) > 0 ? arguments.drop_front() : CMakeList();
}

CMakeList LibraryList(const CMakeCommand& command) {
  if (command.name != "target_link_libraries" || command.arguments.empty())
    return {};
  return CMakeList(command.arguments).drop_front();
}

// The part of a listed path that only names the current folder.
std::string CurrentFolderPrefix(StringRef path) {
  for (const char* prefix :
       {"./", "${CMAKE_CURRENT_SOURCE_DIR}/", "${CMAKE_CURRENT_LIST_DIR}/"}) {
    if (path.starts_with(prefix)) return prefix;
  }
  return "";
}

std::string SpellSource(const std::string& source,
                        const CMakeArgument& neighbour, bool is_quoted) {
  const std::string path = SourceKey(source);
  const std::string prefix =
      fs::path(path).is_absolute() ? "" : CurrentFolderPrefix(neighbour.value);
  if (!is_quoted && PortablePath(path) == path) return prefix + path;
  return CMakeString(path).insert(1, prefix);
}

// A library may be a variable or a generator expression, so '$' stays.
std::string SpellLibrary(const std::string& library, const CMakeArgument&,
                         bool is_quoted) {
  if (library.find_first_of("\"\\;") != std::string::npos)
    return CMakeString(library);
  return is_quoted || library.find_first_of(" \t()#") != std::string::npos
             ? '"' + library + '"'
             : library;
}

// How one kind of list is found, compared and written.
struct ListKind {
  CMakeList (*list_of)(const CMakeCommand&);
  std::string (*key_of)(const std::string&);
  std::string (*spell)(const std::string& item, const CMakeArgument& neighbour,
                       bool is_quoted);
};

StringRef RestOfLine(StringRef text, size_t offset) {
  return text.slice(offset, text.find_first_of("\r\n", offset));
}

// The line ending and indent before an argument that has a line to itself.
std::optional<StringRef> OwnLineBreak(StringRef text,
                                      const CMakeArgument& argument) {
  StringRef before = text.take_front(argument.begin).rtrim(" \t");
  const StringRef after = RestOfLine(text, argument.end).ltrim();
  if (!before.consume_back("\n") ||
      !(after.empty() || after.front() == '#' || after.front() == ')')) {
    return std::nullopt;
  }
  before.consume_back("\r");
  return text.slice(before.size(), argument.begin);
}

struct ListGap {
  size_t offset;
  StringRef separator;
};

// Where and how items go in behind the first of `items`.
ListGap GapAfterFirst(StringRef text, CMakeList items) {
  const size_t end = items.front().end;
  const StringRef rest = RestOfLine(text, end);
  // A trailing comment stays with its item. A bracket comment may hide more.
  const bool ends_line =
      rest.ltrim().empty() ||
      (rest.ltrim().starts_with("#") && !rest.ltrim().starts_with("#["));
  std::optional<StringRef> line_break = OwnLineBreak(text, items.front());
  if (!line_break && ends_line && items.size() > 1)
    line_break = OwnLineBreak(text, items[1]);
  if (!line_break) return {end, " "};
  return {ends_line ? end + rest.size() : end, *line_break};
}

std::optional<std::string> AddToLists(const std::string& text,
                                      const ListKind& kind,
                                      const std::string& neighbour,
                                      ArrayRef<std::string> additions) {
  std::optional<std::string> edited;
  const std::vector<CMakeCommand> commands = ReadCMakeCommands(text);
  // From the end, so that the earlier offsets stay true.
  for (const CMakeCommand& command : llvm::reverse(commands)) {
    const CMakeList list = kind.list_of(command);
    const CMakeList from_neighbour =
        list.drop_until([&](const CMakeArgument& item) {
          return kind.key_of(item.value) == kind.key_of(neighbour);
        });
    if (from_neighbour.empty()) continue;
    const CMakeArgument& found = from_neighbour.front();
    std::set<std::string> listed;
    for (const CMakeArgument& item : list)
      listed.insert(kind.key_of(item.value));
    const ListGap gap = GapAfterFirst(text, from_neighbour);
    std::string inserted;
    for (const std::string& addition : additions) {
      if (!listed.insert(kind.key_of(addition)).second) continue;
      inserted += gap.separator;
      inserted += kind.spell(addition, found, text[found.begin] == '"');
    }
    if (!edited) edited = text;
    edited->insert(gap.offset, inserted);
  }
  return edited;
}

}  // namespace

std::string SourceKey(const std::string& path) {
  return fs::path(path.substr(CurrentFolderPrefix(path).size()))
      .lexically_normal();
}

std::optional<std::string> AddBesideSource(
    const std::string& cmake_text, const std::string& listed_source,
    const std::vector<std::string>& new_sources) {
  return AddToLists(cmake_text, {SourceList, SourceKey, SpellSource},
                    listed_source, new_sources);
}

std::optional<std::string> LinkBeside(const std::string& cmake_text,
                                      const std::string& linked,
                                      const std::string& library) {
  const auto as_written = [](const std::string& name) { return name; };
  return AddToLists(cmake_text, {LibraryList, as_written, SpellLibrary}, linked,
                    library);
}

}  // namespace fluid2phi
