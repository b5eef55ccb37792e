#include "api/refusals.h"

#include <fnmatch.h>

#include "base/files.h"
#include "base/runtime_paths.h"
#include "base/yaml_file.h"
#include "llvm/ADT/StringExtras.h"

namespace fluid2phi {
namespace {

struct RefusedPart {
  std::string part;
  std::string advice;
  // Shell patterns, below paddle/fluid.
  std::vector<std::string> headers;
  // Below the namespace paddle, with spaces between them.
  std::string names;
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

// The first of `names` that is `wanted`, or ends in it.
StringRef Among(StringRef names, StringRef wanted) {
  for (StringRef name : llvm::split(names, ' ')) {
    StringRef qualifier = name;
    if (qualifier.consume_back(wanted) &&
        (qualifier.empty() || qualifier.ends_with("::")))
      return name;
  }
  return "";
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
  return refused != nullptr ? Sentence(header, *refused) : "";
}

std::string WhyNameIsRefused(StringRef name) {
  name.consume_front("paddle::");
  if (name.empty()) return "";
  for (const RefusedPart& each : RefusedParts()) {
    if (const StringRef found = Among(each.names, name); !found.empty())
      return Sentence(found, each);
  }
  static const std::string by_header =
      ReadFile(DataPath("refactor_tools/api/fluid_names.txt"));
  for (const StringRef line : llvm::split(by_header, '\n')) {
    const auto [header, names] = line.split(": ");
    const StringRef found = Among(names, name);
    if (const RefusedPart* refused =
            found.empty() ? nullptr : PartWithHeader(header.str()))
      return Sentence(found, *refused);
  }
  return "";
}

}  // namespace fluid2phi
