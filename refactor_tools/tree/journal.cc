#include "tree/journal.h"

#include <sys/stat.h>

#include "base/files.h"

namespace fluid2phi {

namespace {

constexpr int64_t kJournalVersion = 1;
constexpr char kJournalHeading[] = "fluid2phi-journal";

void AppendNumber(std::string* text, const char* key, int64_t number) {
  StrAppend(text, key, " ", number, "\n");
}

// With its length in front, so that any bytes can stand as they are.
void AppendBytes(std::string* text, const char* key, const std::string& bytes) {
  StrAppend(text, key, " ", bytes.size(), ":", bytes, "\n");
}

class JournalReader {
 public:
  JournalReader(StringRef text, fs::path file)
      : rest_(text), file_(std::move(file)) {}

  bool NextIs(const std::string& key) const {
    return rest_.starts_with(key + " ");
  }

  int64_t Number(const std::string& key) { return NumberBefore(key, "\n"); }

  std::string Bytes(const std::string& key) {
    const size_t size = NumberBefore(key, ":");
    Require(size < rest_.size() && rest_[size] == '\n');
    std::string bytes = rest_.take_front(size).str();
    rest_ = rest_.drop_front(size + 1);
    return bytes;
  }

  fs::path Path(const std::string& key) {
    fs::path path = Bytes(key);
    if (!JournalMayName(path)) Refuse("it may not name " + path.string());
    return path;
  }

  void End() const { Require(rest_ == "end\n"); }

  [[noreturn]] void Refuse(const std::string& reason) const {
    throw CannotRun("cannot use the journal " + file_.string() + ": " + reason);
  }

 private:
  void Require(bool holds) const {
    if (!holds) Refuse("it is damaged");
  }

  int64_t NumberBefore(const std::string& key, StringRef end) {
    int64_t number = 0;
    Require(rest_.consume_front(key + " ") &&
            !rest_.consumeInteger(10, number) && rest_.consume_front(end));
    return number;
  }

  StringRef rest_;
  fs::path file_;
};

}  // namespace

bool JournalMayName(const fs::path& relative) {
  return !relative.empty() && relative.is_relative() &&
         !llvm::is_contained(relative.native(), '\0') &&
         llvm::none_of(relative, [](const fs::path& name) {
           return name.empty() || name == "." || name == ".." ||
                  name == ".git" || name == ".fluid2phi";
         });
}

std::string JournalText(const Journal& journal) {
  std::string text;
  AppendNumber(&text, kJournalHeading, kJournalVersion);
  AppendNumber(&text, "time", journal.time);
  AppendBytes(&text, "description", journal.description);
  for (const fs::path& folder : journal.new_folders)
    AppendBytes(&text, "folder", folder);
  for (const Journal::File& file : journal.files) {
    AppendBytes(&text, "file", file.path);
    if (file.permissions) {
      AppendNumber(&text, "mode", file.permissions->mode);
      AppendNumber(&text, "owner", file.permissions->owner);
      AppendNumber(&text, "group", file.permissions->group);
    }
    if (file.before) AppendBytes(&text, "before", *file.before);
    if (file.after) AppendBytes(&text, "after", *file.after);
  }
  text += "end\n";
  return text;
}

Journal ReadJournal(const fs::path& file) {
  const std::string text = ReadFile(file);
  JournalReader reader(text, file);
  if (const int64_t version = reader.Number(kJournalHeading);
      version > kJournalVersion) {
    reader.Refuse(StrCat("format ", version, " needs a newer fluid2phi"));
  }
  Journal journal;
  journal.time = reader.Number("time");
  journal.description = reader.Bytes("description");
  while (reader.NextIs("folder"))
    journal.new_folders.push_back(reader.Path("folder"));
  while (reader.NextIs("file")) {
    Journal::File& entry = journal.files.emplace_back();
    entry.path = reader.Path("file");
    if (reader.NextIs("mode")) {
      Permissions& permissions = entry.permissions.emplace();
      permissions.mode = reader.Number("mode") & ACCESSPERMS;
      permissions.owner = reader.Number("owner");
      permissions.group = reader.Number("group");
    }
    if (reader.NextIs("before")) entry.before = reader.Bytes("before");
    if (reader.NextIs("after")) entry.after = reader.Bytes("after");
  }
  reader.End();
  return journal;
}

}  // namespace fluid2phi
