#include "tree/journal_stack.h"

#include <sys/stat.h>
#include <unistd.h>

#include <set>

#include "base/files.h"

namespace fluid2phi {

namespace {

// By JournalStack::State.
constexpr llvm::StringLiteral kStateSuffixes[] = {".draft", ".writing", ".done",
                                                  ".undoing"};

// Empty for what cannot be listed.
std::vector<fs::directory_entry> Children(const fs::path& folder) {
  std::vector<fs::directory_entry> children;
  std::error_code error;
  for (fs::directory_iterator each(folder, error);
       !error && each != fs::directory_iterator(); each.increment(error)) {
    children.push_back(*each);
  }
  return children;
}

void FindRootsBelow(const fs::path& folder, std::set<fs::path>* roots) {
  for (const fs::directory_entry& child : Children(folder)) {
    std::error_code error;
    if (child.is_symlink(error) || !child.is_directory(error)) continue;
    const std::string name = child.path().filename();
    if (name == ".fluid2phi") roots->insert(folder);
    if (name.front() != '.') FindRootsBelow(child, roots);
  }
}

}  // namespace

std::vector<JournalStack> JournalStack::Around(
    const std::vector<fs::path>& paths) {
  std::set<fs::path> roots;
  for (const fs::path& path : paths) {
    for (const fs::path& ancestor : Ancestors(path)) roots.insert(ancestor);
    FindRootsBelow(path, &roots);
  }
  std::vector<JournalStack> stacks;
  for (const fs::path& root : roots) {
    if (JournalStack(root).IsTrusted()) stacks.emplace_back(root);
  }
  return stacks;
}

std::vector<JournalStack::Entry> JournalStack::Entries() const {
  std::vector<Entry> entries;
  if (!IsTrusted()) return entries;
  for (const fs::directory_entry& child : Children(Folder())) {
    const std::string name = child.path().filename();
    StringRef suffix = name;
    Entry entry;
    if (suffix.consumeInteger(10, entry.number)) continue;
    const auto* found = llvm::find(kStateSuffixes, suffix);
    if (found == std::end(kStateSuffixes)) continue;
    entry.state = static_cast<State>(found - kStateSuffixes);
    if (FileOf(entry) == child.path()) entries.push_back(entry);
  }
  llvm::sort(entries, [](Entry a, Entry b) { return a.number > b.number; });
  return entries;
}

bool JournalStack::HasUnfinished() const {
  return llvm::any_of(Entries(),
                      [](Entry entry) { return entry.state != State::kDone; });
}

JournalStack::Entry JournalStack::Push(const Journal& journal) const {
  MakeFolder(Folder().parent_path());
  if (!fs::is_symlink(Folder().parent_path())) MakeFolder(Folder());
  if (!IsTrusted()) {
    throw CannotRun("cannot keep a journal in " + Folder().string() +
                    ": it is behind a symlink, or belongs to another user");
  }
  Entry entry{1, State::kDraft};
  for (const fs::directory_entry& child : Children(Folder())) {
    uint64_t taken = 0;
    if (!StringRef(child.path().stem().native()).getAsInteger(10, taken))
      entry.number = std::max(entry.number, taken + 1);
  }
  // The journal holds copies of the files, and must not show more than they do.
  std::optional<Permissions> permissions;
  for (const Journal::File& file : journal.files) {
    if (file.permissions && (file.permissions->mode & S_IROTH) == 0)
      permissions = {S_IRUSR | S_IWUSR, geteuid(), getegid()};
  }
  try {
    const fs::path ignore_list = Folder() / ".gitignore";
    if (ReadIfPresent(ignore_list) != "*\n") CreateFile(ignore_list, "*\n");
    CreateFile(FileOf(entry), JournalText(journal), permissions);
    SyncFolder(Folder().parent_path());
    SyncFolder(root_);
    return Move(entry, State::kWriting);
  } catch (const CannotRun&) {
    Drop(entry);
    throw;
  }
}

JournalStack::Entry JournalStack::Move(Entry entry, State state) const {
  const Entry moved{entry.number, state};
  RenameFile(FileOf(entry), FileOf(moved));
  SyncFolder(Folder());
  return moved;
}

void JournalStack::Drop(Entry entry) const {
  RemoveFile(FileOf(entry));
  SyncFolder(Folder());
  if (Children(Folder()).size() > 1) return;
  RemoveFile(Folder() / ".gitignore");
  RemoveFolderIfEmpty(Folder());
  RemoveFolderIfEmpty(Folder().parent_path());
}

fs::path JournalStack::Keep(Entry entry, const fs::path& relative,
                            const std::string& bytes) const {
  fs::path copy = Folder() / StrCat(entry.number, ".kept") / relative;
  if (!IsPlainFileOrAbsent(copy))
    throw CannotRun("cannot write " + copy.string() + ": not a plain file");
  for (const fs::path& folder : Ancestors(copy)) {
    if (IsInside(folder.native(), Folder().native())) MakeFolder(folder);
  }
  CreateFile(copy, bytes, PermissionsOf(FileOf(entry)));
  return copy;
}

fs::path JournalStack::FileOf(Entry entry) const {
  return Folder() / (std::to_string(entry.number) +
                     kStateSuffixes[static_cast<int>(entry.state)].str());
}

bool JournalStack::IsTrusted() const {
  std::error_code error;
  if (fs::canonical(Folder(), error) != Folder()) return false;
  // In a folder like /tmp, anyone could leave a journal that names our files.
  const std::optional<Permissions> root = PermissionsOf(root_);
  const std::optional<Permissions> own = PermissionsOf(Folder().parent_path());
  return root && own &&
         ((root->mode & S_ISVTX) == 0 || own->owner == geteuid());
}

}  // namespace fluid2phi
