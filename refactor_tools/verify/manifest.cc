#include "verify/manifest.h"

#include "base/files.h"
#include "base/package_name.h"
#include "base/runtime_paths.h"
#include "frontend/compile_database.h"
#include "frontend/dialect.h"
#include "llvm/ADT/StringExtras.h"

namespace fluid2phi {
namespace {

constexpr int64_t kEmbeddedVersion = 1;
// Adds "package". An older fluid2phi would verify the port outside Paddle.
constexpr int64_t kPackageVersion = 2;
// Adds "file_flags", with or without "package". An older fluid2phi would build
// the originals without them.
constexpr int64_t kFlagsVersion = 3;
// Adds the status "hosted", and gradients that are called by their slots.
constexpr int64_t kHostedVersion = 4;

// JSON holds only UTF-8, and a path may be any bytes.
json::Value PathToJson(const std::string& path) {
  if (json::isUTF8(path)) return path;
  return json::Object{{"hex", llvm::toHex(path)}};
}

json::Array PathsToJson(const std::vector<std::string>& paths) {
  return json::Array(llvm::map_range(paths, PathToJson));
}

// Reads members, and throws if one is missing or of another type.
class Reader {
 public:
  explicit Reader(fs::path file) : file_(std::move(file)) {}

  template <typename Found>
  auto Require(Found found, const char* what) const {
    if (!found)
      throw CannotRun(file_.string() + " is damaged: " + what +
                      " is missing or of the wrong kind");
    return *found;
  }
  const json::Value& Member(const json::Value& parent, const char* key) const {
    const json::Object* object = parent.getAsObject();
    const json::Value* member = object != nullptr ? object->get(key) : nullptr;
    Require(member != nullptr ? std::optional(true) : std::nullopt, key);
    return *member;
  }
  std::string String(const json::Value& value) const {
    if (value.getAsObject() != nullptr)
      return llvm::fromHex(String(Member(value, "hex")));
    return Require(value.getAsString(), "a text").str();
  }
  template <typename Enum>
  Enum Word(const json::Value& value) const {
    return Require(EnumNamed<Enum>(String(value)), "a backend or a status");
  }
  json::Array List(const json::Value& parent, const char* key) const {
    return Require(Member(parent, key).getAsArray(), key);
  }
  json::Object Map(const json::Value& parent, const char* key) const {
    return Require(Member(parent, key).getAsObject(), key);
  }
  std::vector<std::string> Strings(const json::Value& parent,
                                   const char* key) const {
    std::vector<std::string> strings;
    for (const json::Value& each : List(parent, key))
      strings.push_back(String(each));
    return strings;
  }

 private:
  fs::path file_;
};

void FollowMove(const fs::path& from, const fs::path& to, Manifest* manifest) {
  const auto moved = [&](const std::string& path) {
    return (to / fs::path(path).lexically_relative(from))
        .lexically_normal()
        .string();
  };
  if (from == to ||
      !llvm::all_of(manifest->operators, [&](const ManifestOperator& op) {
        return fs::exists(moved(op.result.file));
      }))
    return;
  const auto follow = [&](std::string& path) {
    if (fs::exists(moved(path))) path = moved(path);
  };
  for (ManifestOperator& op :
       llvm::concat<ManifestOperator>(manifest->operators, manifest->refused)) {
    follow(op.result.file);
    for (Source& source : op.sources) follow(source.path);
  }
  llvm::for_each(manifest->settings.include_dirs, follow);
  llvm::for_each(manifest->settings.operator_dirs, follow);
  std::map<std::string, Flags> file_flags;
  for (auto [listed, flags] : manifest->settings.file_flags) {
    for (std::string& flag : flags) {
      const std::string option = PathOptionOf(flag).str();
      std::string path = flag.substr(option.size());
      if (!option.empty() && fs::path(path).is_absolute()) follow(path);
      flag = option + path;
    }
    std::string file = listed;
    follow(file);
    file_flags[file] = std::move(flags);
  }
  manifest->settings.file_flags = std::move(file_flags);
}

// The definitions that the runtime supplies are taken from this installation,
// and not from the one that wrote the port.
void FollowSuppliedSources(const std::string& written_with,
                           Manifest* manifest) {
  for (ManifestOperator& op :
       llvm::concat<ManifestOperator>(manifest->operators, manifest->refused)) {
    for (Source& source : op.sources) {
      if (IsInside(source.path, written_with))
        source.path = kLegacyLibraryDir / fs::path(source.path).filename();
    }
  }
}

// They are part of the port, wherever that is now.
void FollowForkAdditions(const fs::path& folder, Manifest* manifest) {
  for (auto& [file, flags] : manifest->settings.file_flags) {
    for (std::string& flag : flags) {
      const std::string inner = PathInAdditions(flag);
      if (!inner.empty() && fs::exists(folder / inner))
        flag = PathOptionOf(flag).str() + (folder / inner).string();
    }
  }
}

// Of the originals that have any.
json::Array FileFlagsToJson(const Manifest& manifest) {
  std::set<std::string> files;
  for (const ManifestOperator& op : llvm::concat<const ManifestOperator>(
           manifest.operators, manifest.refused)) {
    for (const Source& source : op.sources) files.insert(source.path);
  }
  json::Array all;
  for (const std::string& file : files) {
    const Flags& flags = FlagsOf(manifest.settings.file_flags, file);
    if (!flags.empty())
      all.push_back(json::Object{{"path", PathToJson(file)},
                                 {"flags", PathsToJson(flags)}});
  }
  return all;
}

json::Array OperatorsToJson(const std::vector<ManifestOperator>& all) {
  json::Array operators;
  for (const ManifestOperator& op : all) {
    const OperatorResult& result = op.result;
    json::Array sources;
    for (const Source& source : op.sources) {
      sources.push_back(json::Object{{"path", PathToJson(source.path)},
                                     {"backend", NameOf(source.backend)}});
    }
    json::Object backends;
    for (const auto& [backend, entry] : result.backends)
      backends[NameOf(backend)] = NameOf(entry.status);
    operators.push_back(json::Object{{"name", result.name},
                                     {"file", PathToJson(result.file)},
                                     {"line", result.line},
                                     {"backends", std::move(backends)},
                                     {"sources", std::move(sources)},
                                     {"facts", json::Object(op.facts)}});
  }
  return operators;
}

std::vector<ManifestOperator> ReadOperators(const Reader& in,
                                            const json::Array& list) {
  std::vector<ManifestOperator> operators;
  for (const json::Value& op : list) {
    std::vector<Source> sources;
    for (const json::Value& source : in.List(op, "sources")) {
      sources.push_back({in.String(in.Member(source, "path")),
                         in.Word<Backend>(in.Member(source, "backend"))});
    }
    OperatorResult result{in.String(in.Member(op, "name")),
                          in.String(in.Member(op, "file")),
                          static_cast<uint32_t>(in.Require(
                              in.Member(op, "line").getAsInteger(), "line"))};
    for (const auto& backend : in.Map(op, "backends"))
      result.backends[in.Word<Backend>(backend.first.str())] = {
          in.Word<Status>(backend.second)};
    operators.push_back(
        {std::move(result), in.Map(op, "facts"), std::move(sources)});
  }
  return operators;
}

}  // namespace

bool ManifestOperator::IsOrDerivesFrom(const std::string& name) const {
  for (const json::Object* each = &facts; each != nullptr;
       each = each->getObject("forward")) {
    if (each->getString("name") == name) return true;
  }
  return false;
}

std::string ManifestText(const Manifest& manifest, const fs::path& folder) {
  json::Object files;
  for (const auto& [path, fingerprint] : manifest.files)
    files[path] = fingerprint;
  const CompileSettings& settings = manifest.settings;
  json::Object root{{"version", kEmbeddedVersion},
                    {"name", manifest.name},
                    {"folder", PathToJson(folder.string())},
                    {"supplied_dir", PathToJson(kLegacyLibraryDir)},
                    {"include_dirs", PathsToJson(settings.include_dirs)},
                    {"operator_dirs", PathsToJson(settings.operator_dirs)},
                    {"defines", PathsToJson(settings.defines)},
                    {"libraries", PathsToJson(settings.libraries)},
                    {"dialect", NameOf(settings.dialect)},
                    {"operators", OperatorsToJson(manifest.operators)},
                    {"refused", OperatorsToJson(manifest.refused)},
                    {"files", std::move(files)}};
  json::Object statements;
  for (const auto& [path, prints] : manifest.statements)
    statements[path] = prints;
  root["statements"] = std::move(statements);
  if (json::Array flags = FileFlagsToJson(manifest); !flags.empty()) {
    root["version"] = kFlagsVersion;
    root["file_flags"] = std::move(flags);
  }
  if (!manifest.package.empty()) {
    root["version"] = kHostedVersion;
    root["package"] = manifest.package;
  }
  return Pretty(std::move(root));
}

Manifest ReadManifest(const fs::path& folder) {
  const fs::path file = folder / kManifestName;
  if (!fs::is_directory(folder))
    throw CannotRun(folder.string() + ": no such folder");
  if (!fs::exists(file))
    throw CannotRun(
        folder.string() + " is not a port: it has no " + kManifestName +
        ". For a port written by hand, name the fluid sources with --original");
  const json::Value root = ReadJsonObject(file, "is damaged");
  const Reader in(file);
  const int64_t version =
      in.Require(in.Member(root, "version").getAsInteger(), "version");
  if (version < kEmbeddedVersion || version > kHostedVersion) {
    throw CannotRun(file.string() + " has format version " +
                    std::to_string(version) + "; it needs a newer fluid2phi");
  }

  Manifest manifest{
      in.String(in.Member(root, "name")),
      {in.Strings(root, "include_dirs"), in.Strings(root, "operator_dirs"),
       in.Strings(root, "defines"), in.Strings(root, "libraries")}};
  if (root.getAsObject()->get("dialect") != nullptr)
    manifest.settings.dialect =
        ParseDialect(in.String(in.Member(root, "dialect")));
  for (const json::Value& file :
       root.getAsObject()->get("file_flags") != nullptr ||
               version == kFlagsVersion
           ? in.List(root, "file_flags")
           : json::Array())
    manifest.settings.file_flags[in.String(in.Member(file, "path"))] =
        in.Strings(file, "flags");
  if (version == kPackageVersion || version == kHostedVersion ||
      (version == kFlagsVersion &&
       root.getAsObject()->get("package") != nullptr))
    manifest.package = PackageName(in.String(in.Member(root, "package")));
  manifest.operators = ReadOperators(in, in.List(root, "operators"));
  if (root.getAsObject()->get("refused") != nullptr)
    manifest.refused = ReadOperators(in, in.List(root, "refused"));
  for (const auto& entry : in.Map(root, "files"))
    manifest.files[entry.first.str()] = in.String(entry.second);
  if (const json::Object* statements =
          root.getAsObject()->getObject("statements")) {
    for (const auto& entry : *statements)
      manifest.statements[entry.first.str()] = in.String(entry.second);
  }
  if (const json::Value* supplied = root.getAsObject()->get("supplied_dir"))
    FollowSuppliedSources(in.String(*supplied), &manifest);
  FollowMove(in.String(in.Member(root, "folder")), fs::canonical(folder),
             &manifest);
  FollowForkAdditions(fs::canonical(folder), &manifest);
  return manifest;
}

void RequireFinishedPort(const fs::path& folder) {
  if (fs::exists(StagingOf(folder) / kManifestName))
    throw CannotRun("the port in " + DisplayPath(folder) +
                    " was interrupted; run the same `fluid2phi port` again");
}

void AddCompileOptions(const CompileOptions& options,
                       CompileSettings* settings) {
  llvm::append_range(settings->defines, options.defines);
  for (auto& [file, flags] : settings->file_flags)
    Overrule(options.defines, &flags);
  llvm::append_range(settings->libraries, options.libraries);
  settings->dialect = options.dialect.value_or(settings->dialect);
  for (const std::string& each : options.include_dirs)
    settings->include_dirs.push_back(fs::absolute(each));
}

}  // namespace fluid2phi
