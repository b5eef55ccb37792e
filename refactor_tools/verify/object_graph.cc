#include "verify/object_graph.h"

#include "base/files.h"
#include "llvm/Object/ObjectFile.h"

namespace fluid2phi {

void ObjectGraph::Add(const fs::path& object) {
  const auto checked = [&object](auto expected) {
    if (!expected)
      throw CannotRun("cannot read " + object.string() + ": " +
                      llvm::toString(expected.takeError()));
    return std::move(*expected);
  };
  const auto owner =
      checked(llvm::object::ObjectFile::createObjectFile(object.string()));
  const llvm::object::ObjectFile& file = *owner.getBinary();
  const size_t first = sections_.size();
  sections_.resize(first +
                   std::distance(file.section_begin(), file.section_end()));
  for (const llvm::object::SymbolRef& symbol : file.symbols()) {
    const auto home = checked(symbol.getSection());
    if (home == file.section_end()) continue;
    const StringRef name = checked(symbol.getName());
    sections_[first + home->getIndex()].defined.push_back(name.str());
    definitions_[name].push_back(first + home->getIndex());
  }
  for (const llvm::object::SectionRef& table : file.sections()) {
    const auto patched = checked(table.getRelocatedSection());
    if (patched == file.section_end()) continue;
    Section& from = sections_[first + patched->getIndex()];
    for (const llvm::object::RelocationRef& relocation : table.relocations()) {
      const auto symbol = relocation.getSymbol();
      if (symbol == file.symbol_end()) continue;
      if (const auto home = checked(symbol->getSection());
          home != file.section_end()) {
        from.sections.push_back(first + home->getIndex());
      } else if (std::string name = checked(symbol->getName()).str();
                 !StringRef(name).starts_with("__sanitizer_")) {
        from.symbols.push_back(std::move(name));
      }
    }
  }
}

Symbols ObjectGraph::From(const Symbols& roots) const {
  std::vector<size_t> pending;
  const auto follow = [&](const std::string& symbol) {
    if (const auto found = definitions_.find(symbol);
        found != definitions_.end())
      llvm::append_range(pending, found->second);
  };
  llvm::for_each(roots, follow);
  Symbols reached = roots;
  std::vector<bool> is_seen(sections_.size());
  while (!pending.empty()) {
    const size_t index = pending.back();
    pending.pop_back();
    if (is_seen[index]) continue;
    is_seen[index] = true;
    const Section& section = sections_[index];
    reached.insert(section.defined.begin(), section.defined.end());
    llvm::append_range(pending, section.sections);
    llvm::for_each(section.symbols, follow);
  }
  return reached;
}

}  // namespace fluid2phi
