#include "frontend/fork_api.h"

#include "base/runtime_paths.h"
#include "base/source_text.h"
#include "base/yaml_file.h"
#include "llvm/ADT/StringExtras.h"

namespace fluid2phi {
namespace {

// An entry of the YAML. Its lists are one string each, such as
// "(Tensor x, int[] axis = {})" and "Tensor(out), Tensor(xshape)".
struct ApiFunction {
  std::string name;
  std::string arguments;
  std::string outputs;
  std::string optional;
  std::string intermediate;
};

}  // namespace
}  // namespace fluid2phi

LLVM_YAML_IS_SEQUENCE_VECTOR(fluid2phi::ApiFunction)

template <>
struct llvm::yaml::MappingTraits<fluid2phi::ApiFunction> {
  static void mapping(IO& io, fluid2phi::ApiFunction& function) {
    io.setAllowUnknownKeys(true);
    // The key was `api` until 2.4.
    io.mapOptional("api", function.name);
    io.mapOptional("op", function.name);
    io.mapOptional("backward_op", function.name);
    io.mapOptional("args", function.arguments);
    io.mapOptional("output", function.outputs);
    io.mapOptional("optional", function.optional);
    io.mapOptional("intermediate", function.intermediate);
  }
};

namespace fluid2phi {
namespace {

constexpr const char* kEmptyHeaders[] = {
    "api/include/fused_api.h", "api/include/sparse_api.h",
    "api/include/strings_api.h", "kernels/declarations.h",
    "ops/compat/signatures.h"};

// Splits at the commas outside any brackets.
std::vector<std::string> Items(StringRef list) {
  std::vector<std::string> items(1);
  int depth = 0;
  for (const char c : list) {
    depth += BracketStep(StringRef(&c, 1));
    if (c == ',' && depth == 0) {
      items.emplace_back();
    } else if (c != ' ' || !items.back().empty()) {
      items.back() += c;
    }
  }
  llvm::erase(items, "");
  return items;
}

// "Scalar(int)" is a Scalar, and "Tensor[](out){x.size()}" a list of tensors.
std::string CppTypeOf(StringRef type) {
  type = type.take_until([](char c) { return c == '(' || c == '{'; }).trim();
  if (type.consume_back("[]")) return "std::vector<" + CppTypeOf(type) + ">";
  return type == "str" ? "std::string" : type.str();
}

std::vector<std::string> ParametersOf(const ApiFunction& function,
                                      bool with_defaults) {
  const std::vector<std::string> optional = Items(function.optional);
  std::vector<std::string> parameters;
  for (const StringRef argument :
       Items(StringRef(function.arguments).trim().drop_front().drop_back())) {
    const auto [declarator, fallback] = argument.split('=');
    const auto [type, name] = declarator.trim().rsplit(' ');
    const std::string cpp = llvm::is_contained(optional, name)
                                ? "paddle::optional<" + CppTypeOf(type) + ">"
                                : CppTypeOf(type);
    parameters.push_back(StrCat("const ", cpp, "&"));
    if (with_defaults && !fallback.empty())
      StrAppend(&parameters.back(), " = ", fallback.str());
  }
  return parameters;
}

std::string DeclarationOf(const ApiFunction& function) {
  const std::vector<std::string> intermediate = Items(function.intermediate);
  std::vector<std::string> results;
  for (const StringRef output : Items(function.outputs)) {
    if (!llvm::is_contained(intermediate,
                            output.split('(').second.split(')').first))
      results.push_back(CppTypeOf(output));
  }
  return StrCat(
      results.size() == 1 ? results[0]
                          : "std::tuple<" + StrJoin(results, ", ") + ">",
      " ", function.name, "(",
      StrJoin(ParametersOf(function, /*with_defaults=*/true), ", "), ");\n");
}

// It fills its outputs, which come last.
std::string DeclarationOfGradient(const ApiFunction& function) {
  std::vector<std::string> parameters =
      ParametersOf(function, /*with_defaults=*/false);
  for (const StringRef output : Items(function.outputs))
    parameters.emplace_back(
        CppTypeOf(output) == "Tensor" ? "Tensor*" : "std::vector<Tensor*>");
  return StrCat("void ", function.name, "(", StrJoin(parameters, ", "), ");\n");
}

std::vector<ApiFunction> ReadApi(const Fork& fork,
                                 std::initializer_list<const char*> files) {
  std::vector<ApiFunction> functions;
  for (const char* name : files) {
    const std::string path =
        fork.PathOf(StrCat("paddle/phi/api/yaml/", name, ".yaml"));
    if (fs::exists(path))
      llvm::append_range(functions, ReadYaml<std::vector<ApiFunction>>(path));
  }
  llvm::erase_if(functions, [](const ApiFunction& each) {
    return each.name.empty() || each.arguments.size() < 2;
  });
  return functions;
}

}  // namespace

std::map<std::string, std::string> GeneratedApiHeaders(const Fork& fork) {
  const std::string phi = StrCat("paddle/", fork.phi, "/");
  std::map<std::string, std::string> headers;
  for (const char* name : kEmptyHeaders) headers[phi + name] = "";
  std::string& api = headers[phi + "api/include/api.h"];
  std::string& backward_api = headers[phi + "api/backward/backward_api.h"];
  const std::vector<ApiFunction> functions =
      ReadApi(fork, {"api", "legacy_api", "ops", "legacy_ops"});
  if (functions.empty()) return headers;

  const std::string list = fork.PathOf("paddle/fluid/prim/api/api.yaml");
  const auto primitives = fs::exists(list)
                              ? ReadYaml<std::vector<std::string>>(list)
                              : std::vector<std::string>();
  std::string declared;
  std::string templates;
  for (const ApiFunction& function : functions) {
    declared += DeclarationOf(function);
    if (llvm::is_contained(primitives, function.name))
      templates += "template <typename T>\n" + DeclarationOf(function);
  }
  const auto header = [](const char* space, const std::string& declarations) {
    return FillIn("generated_api.h.in",
                  {{"@NAMESPACE@", space}, {"@DECLARATIONS@", declarations}});
  };
  api = header("experimental", declared);
  std::string gradients;
  for (const ApiFunction& function :
       ReadApi(fork, {"backward", "legacy_backward"}))
    gradients += DeclarationOfGradient(function);
  backward_api = header("experimental", gradients);
  headers["paddle/fluid/prim/api/generated_prim/prim_generated_api.h"] =
      header("prim", templates);
  return headers;
}

}  // namespace fluid2phi
