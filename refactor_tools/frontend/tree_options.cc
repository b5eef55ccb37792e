#include "frontend/tree_options.h"

#include "base/yaml_file.h"

namespace fluid2phi {
namespace {

constexpr int kSettingsVersion = 1;

using InputsByOutput = std::map<std::string, std::string>;

struct SettingsFile {
  std::vector<std::string> include_dirs;
  std::vector<std::string> defines;
  std::vector<std::string> libraries;
  std::vector<std::string> devices;
  std::vector<std::string> rules;
  std::vector<std::string> exclude;
  std::string dialect;
  std::map<std::string, InputsByOutput> in_place;
};

}  // namespace
}  // namespace fluid2phi

LLVM_YAML_IS_STRING_MAP(std::string)
LLVM_YAML_IS_STRING_MAP(fluid2phi::InputsByOutput)

template <>
struct llvm::yaml::MappingTraits<fluid2phi::SettingsFile> {
  static void mapping(IO& io, fluid2phi::SettingsFile& file) {
    fluid2phi::MapVersion(io, fluid2phi::kSettingsVersion);
    io.mapOptional("include_dirs", file.include_dirs);
    io.mapOptional("defines", file.defines);
    io.mapOptional("link", file.libraries);
    io.mapOptional("devices", file.devices);
    io.mapOptional("rules", file.rules);
    io.mapOptional("exclude", file.exclude);
    io.mapOptional("dialect", file.dialect);
    io.mapOptional("in_place", file.in_place);
  }
};

namespace fluid2phi {

Devices ParseDevices(const std::vector<std::string>& names) {
  Devices devices;
  for (const std::string& name : names) {
    const std::optional<Device> device = EnumNamed<Device>(name);
    if (!device)
      throw CannotRun("a device is cpu, gpu, npu, mlu or xpu, not '" + name +
                      "'");
    devices.insert(*device);
  }
  return devices;
}

TreeOptions WithSettingsFile(TreeOptions options, std::string_view option) {
  for (const std::string& path : options.paths) MustExist(path, option);
  fs::path folder = fs::canonical(options.paths.front());
  while (!fs::is_regular_file(folder / kSettingsName)) {
    if (!folder.has_relative_path()) return options;
    folder = folder.parent_path();
  }
  const auto file = ReadYaml<SettingsFile>(folder / kSettingsName);
  CompileOptions& compile = options.compile;
  try {
    const Devices devices = ParseDevices(file.devices);
    if (options.devices.empty()) options.devices = devices;
    if (!file.dialect.empty())
      compile.dialect = compile.dialect.value_or(ParseDialect(file.dialect));
  } catch (const CannotRun& error) {
    throw CannotRun((folder / kSettingsName).string() + ": " + error.what());
  }
  options.project = folder.string();
  options.in_place_pairs = file.in_place;

  compile.defines.insert(compile.defines.begin(), file.defines.begin(),
                         file.defines.end());
  llvm::append_range(compile.libraries, file.libraries);
  for (const std::string& each : file.include_dirs)
    compile.include_dirs.push_back(folder / each);
  for (const std::string& each : llvm::reverse(file.rules))
    options.rule_files.insert(options.rule_files.begin(), folder / each);
  const fs::path literal =
      StrReplaceAll(folder.string(),
                    {{"\\", "\\\\"}, {"*", "\\*"}, {"?", "\\?"}, {"[", "\\["}});
  for (const StringRef each : file.exclude)
    options.excluded.push_back(
        (literal / each.rtrim('/').str()).lexically_normal());
  return options;
}

}  // namespace fluid2phi
