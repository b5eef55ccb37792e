#include "port/in_place/phi_files.h"

#include "base/yaml_file.h"
#include "port/emit/project_files.h"
#include "port/emit/registrations.h"

namespace fluid2phi {
namespace {

constexpr int kTypesVersion = 1;

struct NotedOutput {
  std::string slot;
  SlotType::Kind kind = SlotType::Kind::kKernelType;
  std::vector<std::string> names;
  std::map<std::string, std::string> cases;
};

struct TypesNote {
  int version = kTypesVersion;
  std::vector<NotedOutput> outputs;
};

}  // namespace
}  // namespace fluid2phi

LLVM_YAML_IS_SEQUENCE_VECTOR(fluid2phi::NotedOutput)
LLVM_YAML_IS_STRING_MAP(std::string)

namespace llvm::yaml {

template <>
struct MappingTraits<fluid2phi::NotedOutput> {
  static void mapping(IO& io, fluid2phi::NotedOutput& output) {
    io.mapRequired("slot", output.slot);
    io.mapRequired("type", output.kind);
    io.mapOptional("names", output.names);
    if (!io.outputting() || !output.cases.empty())
      io.mapOptional("cases", output.cases);
    using Kind = fluid2phi::SlotType::Kind;
    if (output.kind >= Kind::kFixed &&
        output.kind != Kind::kWidenedKernelType &&
        output.kind != Kind::kByKernelType && output.names.size() != 1)
      io.setError("this type needs one name");
    if (output.kind == Kind::kByFlag &&
        output.cases.count("true") + output.cases.count("false") != 2)
      io.setError("this type needs the cases true and false");
  }
};

template <>
struct MappingTraits<fluid2phi::TypesNote> {
  static void mapping(IO& io, fluid2phi::TypesNote& note) {
    if (io.outputting()) {
      io.mapRequired("version", note.version);
    } else {
      fluid2phi::MapVersion(io, fluid2phi::kTypesVersion);
    }
    io.mapOptional("outputs", note.outputs);
  }
};

}  // namespace llvm::yaml

namespace fluid2phi {

PhiFolder::PhiFolder(const fs::path& root, const Fork& fork, std::string name,
                     SourceFiles* files)
    : fork_(fork),
      folder_(fork ? fs::path(fork.PathOf("paddle/" + fork.phi))
                   : root / "phi"),
      name_(std::move(name)),
      files_(*files) {}

fs::path PhiFolder::PathOf(const std::string& port_path) const {
  StringRef helper = port_path;
  if (fork_ && helper.starts_with("compat/"))
    return folder_ / "ops" / port_path;
  return helper.consume_front("kernels/funcs/")
             ? folder_ / "kernels/funcs" / name_ / helper.str()
             : folder_ / port_path;
}

std::string PhiFolder::IncludeOf(const std::string& port_path,
                                 const fs::path& includer) const {
  return PathOf(port_path).lexically_relative(fork_ ? fs::path(fork_.root)
                                                    : includer.parent_path());
}

std::string PhiFolder::WithTreesIncludes(const std::string& port_path,
                                         const Files& files) const {
  std::string text = files.at(port_path);
  const std::vector<IncludeLine> includes = IncludeLines(text);
  for (const IncludeLine& include : llvm::reverse(includes)) {
    if (files.count(include.name) > 0)
      text.replace(include.name_range.begin, include.name.size(),
                   IncludeOf(include.name, PathOf(port_path)));
  }
  return text;
}

void PhiFolder::JoinMappings(const std::list<OperatorPlan>& plans,
                             Files* files) const {
  for (const OperatorPlan& plan : plans) {
    const auto mapping = files->find(MappingPath(plan));
    const fs::path path = PathOf(MappingPath(plan));
    if (fork_ || mapping == files->end() || !fs::exists(path)) continue;
    std::string text =
        StrReplaceAll(files_.Bytes(path), {{"& /*ctx*/) {", "& ctx) {"}});
    const size_t opening = text.find("ArgumentMappingContext& ctx) {");
    if (opening == std::string::npos ||
        (plan.infer_meta && !plan.infer_meta_alone))
      throw CannotRun(DisplayPath(path) +
                      " is in the way, and is not a mapping that can be "
                      "extended; nothing was written");
    const std::string branch = FormatCpp(
        std::string("void f() {\nif (") + (plan.infer_meta_alone ? "" : "!") +
        "ctx.IsForInferShape()) {\n" +
        (plan.infer_meta_alone
             ? KernelSignature(plan.name, plan.infer_meta->parameters)
             : KernelMapping(plan)) +
        "}\n}");
    const StringRef statement =
        StringRef(branch).split('\n').second.drop_back(sizeof("}"));
    mapping->second =
        text.insert(text.find('\n', opening) + 1,
                    StrReplaceAll(statement.str(),
                                  {{"\n", files_.Text(path).LineEnding()}}));
  }
}

void PhiFolder::Add(const std::list<OperatorPlan>& plans, Files files,
                    TreeTexts* texts) const {
  JoinMappings(plans, &files);
  for (const auto& [port_path, text] : files) {
    const fs::path path = PathOf(port_path);
    if (fs::exists(path) &&
        (fork_ || !StringRef(port_path).starts_with("compat/")))
      throw CannotRun(DisplayPath(path) +
                      " is in the way; nothing was written");
    (*texts)[path] = WithTreesIncludes(port_path, files);
  }
  if (fork_) return;
  Files lists;
  AddYamlFiles(plans, &lists);
  for (const auto& [name, entries] : lists) {
    if (entries == "[]\n") continue;
    const fs::path path = PathOf(name);
    const char* ending = files_.Text(path).LineEnding();
    const std::string& earlier = files_.Bytes(path);
    const std::string gap = earlier.empty()          ? ""
                            : earlier.back() == '\n' ? "\n"
                                                     : "\n\n";
    (*texts)[path] = earlier + StrReplaceAll(gap + entries, {{"\n", ending}});
  }
}

fs::path PhiFolder::NotePath(const OperatorPlan& plan) const {
  return PathOf("infermeta/" + plan.name + "_types.yaml");
}

void PhiFolder::Remember(const OperatorPlan& plan, const OutputTypes& types,
                         TreeTexts* texts) const {
  TypesNote note;
  for (const auto& [output, type] : types)
    note.outputs.push_back({output.name,
                            type.kind,
                            {type.names.begin(), type.names.end()},
                            type.cases});
  std::string text =
      "# The types that the kernel gives its outputs, until the InferMeta is "
      "ported.\n";
  llvm::raw_string_ostream stream(text);
  llvm::yaml::Output out(stream);
  out << note;
  (*texts)[NotePath(plan)] = text;
}

void PhiFolder::Forget(const OperatorPlan& plan, TreeTexts* texts) const {
  if (fs::exists(NotePath(plan))) (*texts)[NotePath(plan)] = std::nullopt;
}

std::optional<OutputTypes> PhiFolder::Recall(const OperatorPlan& plan) const {
  if (!fs::exists(NotePath(plan))) return std::nullopt;
  OutputTypes types;
  for (const auto& [slot, kind, names, cases] :
       ReadYaml<TypesNote>(NotePath(plan)).outputs)
    types[{Argument::Kind::kOutput, slot}] = {
        kind, {names.begin(), names.end()}, cases};
  return types;
}

}  // namespace fluid2phi
