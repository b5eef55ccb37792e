#include "port/in_place/fork_phi.h"

#include "base/files.h"
#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "port/emit/project_files.h"
#include "port/emit/registrations.h"
#include "port/in_place/cmake_sources.h"
#include "syntax/edited_text.h"
#include "syntax/includes.h"

namespace fluid2phi {
namespace {

// Whether a macro with REGISTER in its name is given the word first.
bool Registers(const SourceText& text, const std::string& word) {
  const ArrayRef<Token> tokens = text.Tokens();
  for (size_t i = 2; i < tokens.size(); ++i) {
    if (text.Text(tokens[i]) == word && text.Text(tokens[i - 1]) == "(" &&
        StringRef(text.Text(tokens[i - 2])).contains("REGISTER"))
      return true;
  }
  return false;
}

// The files that describe the C++ API of operators which keep their OpMaker,
// newest first, the word that starts an entry, and the script that reads one.
struct YamlFiles {
  const char* forward;
  const char* backward;
  const char* key;
  const char* reader;
  bool takes_list_defaults = true;
};
constexpr YamlFiles kYamlFiles[] = {
    {"paddle/phi/api/yaml/legacy_ops.yaml",
     "paddle/phi/api/yaml/legacy_backward.yaml", "op",
     "paddle/phi/api/yaml/generator/api_base.py"},
    {"paddle/phi/api/yaml/legacy_api.yaml",
     "paddle/phi/api/yaml/legacy_backward.yaml", "api",
     "paddle/phi/api/yaml/generator/api_base.py"},
    {"python/paddle/utils/code_gen/api.yaml",
     "python/paddle/utils/code_gen/backward.yaml", "api",
     "python/paddle/utils/code_gen/api_base.py", false}};

// The script passes over an argument that it does not understand in silence.
std::string WhyMisread(const OperatorPlan& plan, const YamlFiles& yaml,
                       StringRef reader) {
  for (const Parameter& each :
       plan.signature.OfKind(Argument::Kind::kAttribute)) {
    const std::string type = each.type.Yaml();
    if (!reader.empty() && !reader.contains("'" + type + "'"))
      return StrCat("the generators lack ", type, ", the type of ", each.name);
    if (!yaml.takes_list_defaults &&
        StringRef(each.default_value).contains(','))
      return "the generators would cut the default of " + each.name +
             " at its comma";
  }
  return "";
}

// Empty if the generators take its entry.
std::string WhyNoEntry(const OperatorPlan& plan) {
  if (!plan.HasPortedKernel() || !plan.infer_meta)
    return "only a part of " + plan.name + " moves";
  // The generators wrap such an InferMeta, under the operator's name.
  if (plan.forward == nullptr && !StringRef(plan.name).contains('_') &&
      plan.infer_meta->parameters.size() != plan.signature.parameters.size())
    return "the generators would make a second " + InferMetaName(plan);
  for (const Parameter& each : plan.signature.parameters) {
    if (each.is_output() && each.list)
      return "the generators need the length of the list " + each.name;
    if (plan.forward != nullptr && each.is_output() &&
        !StringRef(each.argument.name).ends_with("@GRAD"))
      return StrCat(each.name, " of ", plan.name, " is no gradient");
  }
  return "";
}

}  // namespace

// Early trees start these with PT_, and some misspell DECLARE.
std::string ForkPhi::SpelledMacro(std::string_view macro) const {
  std::string name(macro);
  for (const std::string& each :
       {name, StrReplaceAll(name, {{"PD_", "PT_"},
                                   {"DECLARE_INFER", "DELCARE_INFER"}})}) {
    for (const char* header : {"paddle/phi/core/kernel_registry.h",
                               "paddle/phi/core/infermeta_utils.h",
                               "paddle/phi/core/compat/op_utils.h",
                               "paddle/fluid/framework/infershape_utils.h"}) {
      const std::string own = fork_.HeaderFor(header);
      if (!own.empty() && files_.HasWord(fork_.PathOf(own), each)) return each;
    }
  }
  return name;
}

std::optional<ForkPhi::FluidsName> ForkPhi::StillInFluid(
    std::string_view name) const {
  const std::vector<Rule>& rules = tree_.rules();
  for (const Rule& row : rules) {
    if (row.kind != Rule::Kind::kRename || row.to != name ||
        !row.family.empty() || row.includes.empty())
      continue;
    const std::string own =
        fork_.HeaderFor(StringRef(row.includes.front()).trim('"'));
    if (!own.empty() && files_.HasWord(fork_.PathOf(own), row.name())) break;
    for (const Rule& header : rules) {
      if (header.kind == Rule::Kind::kHeader &&
          llvm::is_contained(header.names, row.name()) &&
          files_.HasWord(fork_.PathOf(header.from), row.name()))
        return FluidsName{row.from, header.from};
    }
  }
  return std::nullopt;
}

std::string ForkPhi::Spelled(const std::string& code) const {
  const SourceText text(code);
  std::vector<Edit> edits;
  std::set<std::string> fluids_headers;
  for (const Token& token : text.Tokens()) {
    const StringRef word = text.Text(token);
    const Range name{token.range.begin,
                     text.LastOfQualifiedName(token.range).end};
    const bool is_namespace = text.WordAfter(token.range.end) == "::" ||
                              text.WordBefore(token.range.begin) == "namespace";
    if (const auto old =
            word == "phi" ? StillInFluid(text.Text(name)) : std::nullopt) {
      edits.push_back({name, old->name});
      fluids_headers.insert(CppString(old->header));
    } else if (is_namespace && (word == "phi" || word == "common")) {
      edits.push_back({token.range, fork_.phi});
    } else if (word.starts_with("PD_") ||
               word == "DECLARE_INFER_SHAPE_FUNCTOR") {
      edits.push_back({token.range, SpelledMacro(word)});
    }
  }
  // If code needs a header that goes, the check says so.
  for (const IncludeLine& include : RealIncludes(text)) {
    const std::string own = fork_.HeaderFor(include.name);
    if (!own.empty()) {
      edits.push_back({include.name_range, own});
    } else if (fs::is_regular_file(kPhiIncludeDir + include.name)) {
      edits.push_back({text.Lines(include.name_range), ""});
    }
  }
  const SourceText spelled(Applied(text, edits));
  const uint32_t end = spelled.bytes().size();
  return Applied(spelled, AddIncludes(spelled, fluids_headers, {end, end}));
}

std::optional<Problem> ForkPhi::WhyNameIsTaken(const OperatorPlan& plan) const {
  const std::string phi = fork_.PathOf("paddle/" + fork_.phi);
  std::set<std::string> takers;
  ForEachFile(phi, [&](const fs::path& path) {
    if (IsSource(path) && !IsTest(path.filename()) &&
        files_.HasWord(path, plan.name) &&
        Registers(files_.Text(path), plan.name))
      takers.insert(path);
  });
  const std::string retired = phi + "/core/compat/op_utils.h";
  if (StringRef(files_.Bytes(retired)).contains('"' + plan.name + '"'))
    takers.insert(retired);
  if (takers.empty()) return std::nullopt;
  return Problem{plan.where, Diag::kNotInPlace,
                 StrCat("the tree's ", fork_.phi, " already uses the name ",
                        plan.name, ", in ", DisplayPath(*takers.begin()))};
}

std::string& ForkPhi::Planned(const std::string& path, TreeTexts* texts) const {
  return *texts->try_emplace(path, files_.Bytes(path)).first->second;
}

void ForkPhi::EditUsesInBuild(const OperatorPlan& plan, TreeTexts* texts,
                              Report* report) const {
  const bool keeps_a_kernel = llvm::any_of(
      plan.kernels, [](const auto& each) { return !each.second.function; });
  const std::string use = StrCat("USE_OP(", plan.name, ")");
  const std::string itself = StrCat("USE_OP_ITSELF(", plan.name, ")");
  std::set<std::string> lists = {fork_.PathOf("cmake/operators.cmake")};
  for (fs::path folder = fs::path(plan.where.file).parent_path();
       IsInside(folder.string(), fork_.root); folder = folder.parent_path())
    lists.insert(folder / "CMakeLists.txt");
  for (const std::string& list : lists) {
    if (!StringRef(files_.Bytes(list)).contains(use)) continue;
    std::string& text = Planned(list, texts);
    text = StrReplaceAll(text, {{use, itself}});
    if (keeps_a_kernel)
      report->Add({Severity::kWarning, Diag::kBuildChange, list, 0, 0,
                   StrCat("a kernel of ", plan.name,
                          " stays fluid's; write its USE_OP_DEVICE_KERNEL "
                          "after ",
                          itself)});
  }
}

void ForkPhi::EditBuild(const std::list<OperatorPlan>& plans,
                        const Sources& sources, const PhiFolder& folder,
                        TreeTexts* texts, Report* report) const {
  for (const OperatorPlan& plan : plans) {
    if (plan.HasPortedKernel()) EditUsesInBuild(plan, texts, report);
  }
  const std::string list = folder.PathOf("infermeta/CMakeLists.txt");
  for (const auto& [path, unit] : sources.units) {
    const fs::path place = path;
    std::optional<std::string> listed;
    if (place.parent_path() == "infermeta" && fs::exists(list))
      listed =
          AddBesideSource(Planned(list, texts), "unary.cc", {place.filename()});
    if (listed) {
      (*texts)[list] = listed;
    } else if (!llvm::is_contained({"kernels/cpu", "kernels/gpu"},
                                   place.parent_path())) {
      report->Add({Severity::kWarning, Diag::kBuildChange, folder.PathOf(path),
                   0, 0, "add this file to the library of the kernels"});
    }
  }
}

void ForkPhi::AddYaml(const std::list<OperatorPlan>& plans, TreeTexts* texts,
                      Report* report) const {
  const auto* yaml = llvm::find_if(kYamlFiles, [this](const YamlFiles& each) {
    return fs::exists(fork_.PathOf(each.forward)) &&
           fs::exists(fork_.PathOf(each.backward));
  });
  if (yaml == std::end(kYamlFiles)) return;
  const std::string key = yaml->key;
  const auto append = [&](const OperatorPlan& plan) {
    const bool is_forward = plan.forward == nullptr;
    const std::string path =
        fork_.PathOf(is_forward ? yaml->forward : yaml->backward);
    Planned(path, texts) += StrReplaceAll(
        "\n" + YamlEntry(plan),
        {{"\n- op :", StrCat(files_.Text(path).LineEnding(), "- ", key, " :")},
         {"- backward_op :", "- backward_" + key + " :"},
         {"\n", files_.Text(path).LineEnding()}});
    // The generated code includes these, and no others.
    std::string& header =
        Planned(fork_.PathOf(StrCat("paddle/", fork_.phi, "/infermeta/",
                                    is_forward ? "multiary.h" : "backward.h")),
                texts);
    const SourceText text(header);
    const uint32_t end = header.size();
    header = Applied(text, AddIncludes(text,
                                       {StrCat("\"paddle/", fork_.phi, "/",
                                               InferMetaStem(plan), ".h\"")},
                                       {end, end}));
  };
  for (const OperatorPlan& plan : plans) {
    if (plan.forward != nullptr || !plan.HasPortedKernel() || !plan.infer_meta)
      continue;
    const auto gradient = llvm::find_if(plans, [&](const OperatorPlan& each) {
      return each.name == plan.backward;
    });
    std::string why = WhyNoEntry(plan);
    if (why.empty())
      why = WhyMisread(plan, *yaml, files_.Bytes(fork_.PathOf(yaml->reader)));
    if (why.empty() && gradient != plans.end()) why = WhyNoEntry(*gradient);
    if (why.empty() && gradient != plans.end() && !gradient->backward.empty())
      why = "it has a gradient of higher order";
    if (why.empty() && gradient == plans.end() && plan.facts->has_gradient)
      why = "its gradient does not move";
    if (StringRef(files_.Bytes(fork_.PathOf(yaml->forward)))
            .contains(
                StrCat(" : ", plan.name,
                       files_.Text(fork_.PathOf(yaml->forward)).LineEnding())))
      why = "that has an entry of its name";
    if (!why.empty()) {
      report->Add(files_.Locate(
          Severity::kNote,
          {plan.where, Diag::kBuildChange,
           StrCat("it gets no entry in ", yaml->forward, ", as ", why)},
          plan.name));
      continue;
    }
    append(plan);
    if (gradient != plans.end()) append(*gradient);
  }
}

}  // namespace fluid2phi
