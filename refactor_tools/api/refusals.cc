#include "api/refusals.h"

#include <fnmatch.h>

#include "base/files.h"
#include "base/runtime_paths.h"
#include "base/yaml_file.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace fluid2phi {
namespace {

struct RefusedPart {
  std::string part;
  std::string advice;
  // Shell patterns, below paddle/fluid.
  std::vector<std::string> headers;
  // Below the namespace paddle, with spaces between them.
  std::string names;
  bool stands_alone = false;
};

}  // namespace
}  // namespace fluid2phi

LLVM_YAML_IS_SEQUENCE_VECTOR(fluid2phi::RefusedPart)

template <>
struct llvm::yaml::MappingTraits<fluid2phi::RefusedPart> {
  static void mapping(IO& io, fluid2phi::RefusedPart& refused) {
    io.mapRequired("part", refused.part);
    io.mapRequired("advice", refused.advice);
    io.mapOptional("headers", refused.headers);
    io.mapOptional("names", refused.names);
    io.mapOptional("stands_alone", refused.stands_alone);
  }
};

namespace fluid2phi {
namespace {

const std::vector<RefusedPart>& RefusedParts() {
  static const auto parts = ReadYaml<std::vector<RefusedPart>>(
      DataPath("refactor_tools/api/refusals.yaml"));
  return parts;
}

const RefusedPart* PartWithHeader(const std::string& header) {
  const auto found =
      llvm::find_if(RefusedParts(), [&header](const RefusedPart& each) {
        return llvm::any_of(
            each.headers, [&header](const std::string& pattern) {
              return fnmatch(pattern.c_str(), header.c_str(), 0) == 0;
            });
      });
  return found == RefusedParts().end() ? nullptr : &*found;
}

bool IsAmong(StringRef wanted, StringRef names) {
  return llvm::is_contained(llvm::split(names, ' '), wanted);
}

// Null unless all headers that declare the name are refused.
const RefusedPart* PartWithHeadersOf(StringRef name) {
  static const std::string by_header =
      ReadFile(DataPath("refactor_tools/api/fluid_names.txt"));
  const RefusedPart* refused = nullptr;
  for (const StringRef line : llvm::split(by_header, '\n')) {
    const auto [header, names] = line.split(": ");
    if (!names.contains(name) || !IsAmong(name, names)) continue;
    refused = PartWithHeader(header.str());
    if (refused == nullptr) break;
  }
  return refused;
}

const RefusedPart* PartWithName(StringRef name) {
  for (const RefusedPart& each : RefusedParts()) {
    if (IsAmong(name, each.names)) return &each;
  }
  return PartWithHeadersOf(name);
}

std::string Sentence(StringRef subject, const RefusedPart& refused) {
  return StrCat(subject.str(), " belongs to ", refused.part,
                ", which is not ported; ", refused.advice);
}

}  // namespace

std::string WhyHeaderIsRefused(StringRef header) {
  const RefusedPart* refused = header.consume_front("paddle/fluid/")
                                   ? PartWithHeader(header.str())
                                   : nullptr;
  return refused != nullptr
             ? Sentence(header, *refused) +
                   ". If the file uses nothing from it, drop the #include"
             : "";
}

bool NeedsFluidsLibrary(StringRef header) {
  const RefusedPart* refused = header.consume_front("paddle/fluid/")
                                   ? PartWithHeader(header.str())
                                   : nullptr;
  return refused != nullptr && !refused->stands_alone;
}

std::string WhyNameIsRefused(StringRef name) {
  name.consume_front("paddle::");
  if (name.empty()) return "";
  // A file uses a few names many times, and each search reads both lists.
  thread_local llvm::StringMap<const RefusedPart*> known;
  const auto [entry, is_new] = known.try_emplace(name);
  if (is_new) entry->second = PartWithName(name);
  if (const RefusedPart* refused = entry->second)
    return Sentence(name, *refused);
  // A member goes with its class.
  return name.contains("::") ? WhyNameIsRefused(name.rsplit("::").first) : "";
}

}  // namespace fluid2phi
