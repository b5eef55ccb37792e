#include "verify/user_inputs.h"

#include <set>

#include "base/files.h"
#include "base/json_file.h"
#include "base/quoting.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

namespace fluid2phi {
namespace {

namespace yaml = llvm::yaml;

constexpr char kInputsVersion[] = "1";

// Every scalar becomes a text: only the checker knows an attribute's type.
class YamlAsJson {
 public:
  explicit YamlAsJson(const fs::path& file)
      : file_(file), text_(ValidUtf8(ReadFile(file))) {}

  json::Value Read() {
    sources_.setDiagHandler(
        [](const llvm::SMDiagnostic& found, void* first) {
          auto& error = *static_cast<std::string*>(first);
          if (error.empty())
            error = StrCat(found.getLineNo(), ": ", found.getMessage().str());
        },
        &error_);
    yaml::Stream stream(text_, sources_);
    json::Value value = Convert(stream.begin()->getRoot(), 0);
    if (stream.failed() || !error_.empty())
      throw CannotRun(DisplayPath(file_) + ":" + error_);
    return value;
  }

 private:
  void Refuse(const yaml::Node& node, const std::string& why) {
    throw CannotRun(StrCat(
        DisplayPath(file_), ":",
        error_.empty()
            ? StrCat(sources_.FindLineNumber(node.getSourceRange().Start), ": ",
                     why)
            : error_));
  }

  json::Value Convert(yaml::Node* node, int depth) {
    constexpr int kMaxDepth = 16;
    if (node == nullptr || llvm::isa<yaml::NullNode>(node)) return nullptr;
    if (depth > kMaxDepth) Refuse(*node, "this is nested too deeply");
    llvm::SmallString<64> storage;
    if (auto* scalar = llvm::dyn_cast<yaml::ScalarNode>(node))
      return ValidUtf8(scalar->getValue(storage));
    if (auto* block = llvm::dyn_cast<yaml::BlockScalarNode>(node))
      return block->getValue().str();
    if (auto* sequence = llvm::dyn_cast<yaml::SequenceNode>(node)) {
      json::Array items;
      for (yaml::Node& item : *sequence)
        items.push_back(Convert(&item, depth + 1));
      return items;
    }
    if (!llvm::isa<yaml::MappingNode>(node))
      Refuse(*node, "aliases are not supported; write the value out");
    json::Object entries;
    for (yaml::KeyValueNode& entry : *llvm::cast<yaml::MappingNode>(node)) {
      const std::string key =
          Convert(entry.getKey(), depth + 1).getAsString().value_or("").str();
      if (entries.get(key) != nullptr)
        Refuse(entry.getKey() != nullptr ? *entry.getKey() : *node,
               "'" + key + "' is given twice");
      entries[key] = Convert(entry.getValue(), depth + 1);
    }
    return entries;
  }

  fs::path file_;
  std::string text_;
  llvm::SourceMgr sources_;
  std::string error_;
};

json::Object OperatorsInYaml(const fs::path& file, const Manifest& manifest) {
  const auto require = [&file](bool holds, const std::string& what) {
    if (!holds) throw CannotRun(DisplayPath(file) + ": " + what);
  };
  const json::Value root = YamlAsJson(file).Read();
  if (root.getAsNull()) return {};
  require(root.getAsObject() != nullptr,
          "this must be a map with the keys version and operators");
  const json::Object& top = *root.getAsObject();
  const std::string version =
      top.getString("version").value_or(kInputsVersion).str();
  require(version == kInputsVersion,
          "format version " + version + " needs a newer fluid2phi");
  for (const auto& entry : top)
    require(entry.first == "version" || entry.first == "operators",
            "there is no '" + entry.first.str() +
                "' here, only: version, operators");
  const json::Value* operators = top.get("operators");
  if (operators == nullptr || operators->getAsNull()) return {};
  require(operators->getAsObject() != nullptr,
          "operators must be a map, by their names");
  for (const auto& entry : *operators->getAsObject()) {
    const auto is_it = [&entry](const ManifestOperator& op) {
      return op.IsOrDerivesFrom(entry.first.str());
    };
    require(llvm::any_of(manifest.operators, is_it) ||
                llvm::any_of(manifest.refused, is_it),
            "the port has no operator " + entry.first.str());
  }
  return *operators->getAsObject();
}

bool IsYaml(const fs::path& file) {
  return file.extension() == ".yaml" || file.extension() == ".yml";
}

}  // namespace

UserInputs::UserInputs(const fs::path& folder, const Manifest& manifest,
                       const std::vector<std::string>& paths) {
  if (fs::exists(folder / kCasesName)) Add(folder / kCasesName, manifest);
  for (const std::string& path : paths) {
    MustExist(path, "--inputs ");
    if (!fs::is_directory(path)) {
      Add(path, manifest);
      continue;
    }
    std::set<fs::path> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
      if (IsYaml(entry.path()) || entry.path().extension() == ".json")
        files.insert(entry.path());
    }
    const std::vector<fs::path> tests = FindOpTests(path);
    if (files.empty() && tests.empty())
      throw CannotRun("--inputs " + path +
                      " holds no .yaml or .json file, and no test_*.py that "
                      "imports op_test");
    for (const fs::path& file : tests) tests_.Add(file, /*is_named=*/false);
    for (const fs::path& file : files) Add(file, manifest);
  }
}

void UserInputs::Add(const fs::path& file, const Manifest& manifest) {
  constexpr uintmax_t kMaxBytes = 128 << 20;
  const fs::path path = fs::canonical(file);
  if (llvm::any_of(files_,
                   [&path](const File& each) { return each.path == path; }))
    return;
  if (fs::file_size(path) > kMaxBytes)
    throw CannotRun(DisplayPath(path) + " has more than 128 MiB");
  if (file.extension() == ".py") return tests_.Add(path, /*is_named=*/true);
  if (IsYaml(file))
    return files_.push_back({path, OperatorsInYaml(path, manifest)});
  if (file.extension() != ".json")
    throw CannotRun("--inputs " + file.string() +
                    ": this takes a .yaml file, a saved case in .json, "
                    "OpTests in .py, or a folder of those");
  const json::Object saved = ReadJsonObject(path);
  if (!saved.getString("op"))
    throw CannotRun(DisplayPath(path) + " is not a saved case");
  files_.push_back({path,
                    {},
                    saved.getString("op")->str(),
                    saved.getString("backend").value_or("cpu").str()});
}

json::Array UserInputs::For(const ManifestOperator& op, Backend backend,
                            const fs::path& scratch) const {
  json::Array sources;
  for (const File& file : files_) {
    const bool is_saved = !file.op.empty();
    if (is_saved &&
        (!op.IsOrDerivesFrom(file.op) || file.backend != NameOf(backend)))
      continue;
    const fs::path link = scratch / StrCat("inputs_", sources.size());
    fs::create_symlink(is_saved ? file.path : file.path.parent_path(), link);
    json::Object source{{"label", ValidUtf8(DisplayPath(file.path))},
                        {is_saved ? "saved" : "folder", link.string()}};
    if (!is_saved) source["operators"] = json::Object(file.operators);
    sources.push_back(std::move(source));
  }
  tests_.AddSources(op, scratch, &sources);
  return sources;
}

}  // namespace fluid2phi
