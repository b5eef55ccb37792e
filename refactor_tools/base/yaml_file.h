// Reads a YAML file into a type that has llvm::yaml::MappingTraits.
#pragma once

#include <string>

#include "base/files.h"
#include "base/quoting.h"
#include "base/records.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLTraits.h"

namespace fluid2phi {

// A file without a version is of the first.
inline void MapVersion(llvm::yaml::IO& io, int newest) {
  int version = 1;
  io.mapOptional("version", version);
  if (version < 1 || version > newest)
    io.setError("format version " + llvm::Twine(version) +
                " needs a newer fluid2phi");
}

// Throws CannotRun, with the line of the first error.
template <typename T>
T ReadYaml(const std::string& path) {
  // Comments may be in any encoding.
  const std::string text = ValidUtf8(ReadFile(path));
  std::string error;
  llvm::yaml::Input in(
      text, nullptr,
      [](const llvm::SMDiagnostic& found, void* first) {
        auto& message = *static_cast<std::string*>(first);
        if (message.empty())
          message = std::to_string(found.getLineNo()) + ": " +
                    found.getMessage().str();
      },
      &error);
  T value;
  in >> value;
  if (in.error())
    throw CannotRun(path + ":" + (error.empty() ? " not YAML" : error));
  return value;
}

}  // namespace fluid2phi

// An enum that has FLUID2PHI_NAMES is written by those names.
template <typename Enum>
struct llvm::yaml::ScalarEnumerationTraits<
    Enum, std::void_t<decltype(NamesOf(Enum()))>> {
  static void enumeration(IO& io, Enum& value) {
    for (const auto [index, name] : llvm::enumerate(NamesOf(value)))
      io.enumCase(value, name, static_cast<Enum>(index));
  }
};
