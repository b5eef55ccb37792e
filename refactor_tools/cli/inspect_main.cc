// fluid2phi-inspect shows a developer what passes between the steps.
//
//   facts FILE [DIR]...   what parsing the file finds, with DIRs as for -I
//   rows                  the built-in table
//   verdict FILE.json     the report for a verdict of the checker
#include <variant>

#include "base/quoting.h"
#include "base/serialize.h"
#include "frontend/parser.h"
#include "llvm/Support/TypeName.h"
#include "verify/verdict.h"

namespace fluid2phi {
namespace {

// The last word of a type as the compiler prints it, such as "kPlace" for an
// integral_constant.
template <typename Type>
std::string LastWordOf() {
  const StringRef name = llvm::getTypeName<Type>().rtrim('>');
  return name.substr(name.rfind(':') + 1).str();
}

template <typename Enum, size_t... kValues>
std::string EnumeratorOf(Enum value, std::index_sequence<kValues...> /*all*/) {
  return std::array{
      LastWordOf<std::integral_constant<Enum, static_cast<Enum>(kValues)>>()...}
      .at(static_cast<size_t>(value));
}

// Members that are empty or false are left out.
template <typename T>
json::Value ToJson(const T& value) {
  if constexpr (std::is_enum_v<T>) {
    return EnumeratorOf(value, std::make_index_sequence<64>());
  } else if constexpr (std::is_integral_v<T>) {
    return value;
  } else if constexpr (std::is_same_v<T, std::string>) {
    return ValidUtf8(value);
  } else if constexpr (std::is_same_v<T, Range>) {
    return llvm::formatv("{0}..{1}", value.begin, value.end);
  } else if constexpr (packing::kIsRecord<T>) {
    json::Object object;
    StringRef names = T::kFieldNames;
    const auto add = [&](const auto& field) {
      const auto [name, rest] = names.split(", ");
      names = rest;
      if (!(field == std::decay_t<decltype(field)>()) ||
          std::is_enum_v<std::decay_t<decltype(field)>>)
        object[name] = ToJson(field);
    };
    std::apply([&add](const auto&... fields) { (add(fields), ...); },
               value.Fields());
    return object;
  } else if constexpr (packing::kIsPair<T>) {
    return json::Array{ToJson(value.first), ToJson(value.second)};
  } else if constexpr (packing::kIsVariant<T>) {
    return std::visit(
        [](const auto& held) {
          return json::Object{
              {LastWordOf<std::decay_t<decltype(held)>>(), ToJson(held)}};
        },
        value);
  } else {
    json::Array list;
    for (const auto& element : value) list.push_back(ToJson(element));
    return list;
  }
}

void PrintFacts(const std::string& file,
                const std::vector<std::string>& include_dirs) {
  MustExist(file);
  SourceTree tree({{file}, {include_dirs}});
  const Source source{fs::canonical(file),
                      IsCuda(file) ? Backend::kGpu : Backend::kCpu};
  Parser({}, &tree).Parse(
      "parse", {source}, {"port", /*uses=*/true},
      [](const UnitFacts& facts) { llvm::outs() << Pretty(ToJson(facts)); });
}

// The file has the checker's "verdict", and "export" if that was asked for.
void PrintVerdict(const std::string& file) {
  json::Object given = ReadJsonObject(file);
  CheckOptions options;
  options.export_folder = given.getString("export").value_or("");
  const ManifestOperator op{
      {"demo", "demo_op.cc", 1, {{Backend::kCpu, {Status::kPorted}}}}};
  Report report;
  OperatorResult& result = report.operators.emplace_back(op.result);
  CheckerResult checked{std::move(*given["verdict"].getAsObject())};
  checked.coverage.original[{op.result.file, 1}] = true;
  ReportVerdict("out", options, op, Backend::kCpu, std::move(checked),
                &result.backends.begin()->second, &report);
  llvm::outs() << Pretty(report.ToJson());
}

}  // namespace
}  // namespace fluid2phi

int main(int argc, char** argv) {
  try {
    const std::string what = argc > 1 ? argv[1] : "";
    if (what == "rows") {
      llvm::outs() << fluid2phi::Pretty(
          fluid2phi::ToJson(fluid2phi::LoadRules({})));
    } else if (what == "facts" && argc > 2) {
      fluid2phi::PrintFacts(argv[2], {argv + 3, argv + argc});
    } else if (what == "verdict" && argc > 2) {
      fluid2phi::PrintVerdict(argv[2]);
    } else {
      throw fluid2phi::CannotRun(
          "usage: fluid2phi-inspect (facts FILE [DIR]... | rows | verdict "
          "FILE.json)");
    }
    return 0;
  } catch (const std::exception& error) {
    llvm::errs() << error.what() << '\n';
    return 2;
  }
}
