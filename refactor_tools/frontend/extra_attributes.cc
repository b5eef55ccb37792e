#include "frontend/extra_attributes.h"

#include "base/runtime_paths.h"
#include "base/yaml_file.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace fluid2phi {
namespace {

struct Extras {
  std::vector<std::string> attributes;
};

struct CompatEntry {
  // Such as "reshape (reshape2)", where fluid has the second name.
  std::string names;
  Extras extras;
};

}  // namespace
}  // namespace fluid2phi

LLVM_YAML_IS_SEQUENCE_VECTOR(fluid2phi::CompatEntry)

template <>
struct llvm::yaml::MappingTraits<fluid2phi::Extras> {
  static void mapping(IO& io, fluid2phi::Extras& extras) {
    io.mapOptional("attrs", extras.attributes);
  }
};

template <>
struct llvm::yaml::MappingTraits<fluid2phi::CompatEntry> {
  static void mapping(IO& io, fluid2phi::CompatEntry& entry) {
    io.setAllowUnknownKeys(true);
    // The key was `api` at first.
    io.mapOptional("api", entry.names);
    io.mapOptional("op", entry.names);
    io.mapOptional("extra", entry.extras);
  }
};

namespace fluid2phi {
namespace {

std::string AddAttrText(const std::string& attribute, const std::string& file) {
  static const llvm::Regex form(
      R"(^(bool|int|int64_t|float|double|str)(\[\])? +([A-Za-z_0-9]+) *= *([^;]+)$)");
  llvm::SmallVector<StringRef> parts;
  if (!form.match(attribute, &parts))
    throw CannotRun(StrCat(DisplayPath(file), ": the attribute '", attribute,
                           "' is not of the form TYPE NAME = DEFAULT"));
  std::string type = parts[1] == "str" ? "std::string" : parts[1].str();
  if (!parts[2].empty()) type = "std::vector<" + type + ">";
  return StrCat("      AddAttr<", type, ">(\"", parts[3].str(),
                "\", \"\").SetDefault(", parts[4].str(), ").AsExtra();\n");
}

}  // namespace

std::map<std::string, std::string> ExtraAttributeHeaders(const Fork& fork) {
  std::map<std::string, std::string> headers;
  for (const char* name : {"op_compat.yaml", "api_compat.yaml"}) {
    const std::string file = fork.PathOf("paddle/phi/api/yaml/") + name;
    if (!fs::exists(file)) continue;
    for (const auto& [names, extras] :
         ReadYaml<std::vector<CompatEntry>>(file)) {
      std::string statements;
      for (const std::string& each : extras.attributes)
        statements += AddAttrText(each, file);
      if (statements.empty()) continue;
      for (const StringRef pair : llvm::split(names, ',')) {
        const auto [in_phi, in_fluid] = pair.split('(');
        const std::string op =
            (in_fluid.empty() ? in_phi : in_fluid).trim(" )").str();
        headers[op] = FillIn(
            "extra_attributes.h.in",
            {{"@OPERATOR@", CppString(op)}, {"@ATTRIBUTES@\n", statements}});
      }
    }
  }
  return headers;
}

}  // namespace fluid2phi
