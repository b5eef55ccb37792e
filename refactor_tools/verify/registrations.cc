#include "verify/registrations.h"

#include "base/files.h"

namespace fluid2phi {
namespace {

std::string PlainTypeName(StringRef type) {
  const size_t scope = type.substr(0, type.find('<')).rfind("::");
  const StringRef name =
      type.substr(scope == StringRef::npos ? 0 : scope + 2).trim();
  return name == "int32_t" ? "int" : name.str();
}

}  // namespace

std::vector<fs::path> PortSources(const fs::path& folder) {
  std::vector<fs::path> sources;
  const std::string originals = folder / kPackageFolder / "hosted";
  ForEachFile(folder, [&](const fs::path& path) {
    if (IsSource(path) && !IsInside(path.string(), originals))
      sources.push_back(path);
  });
  llvm::sort(sources);
  return sources;
}

Registrations::Registrations(const fs::path& folder) {
  for (const fs::path& file : PortSources(folder)) {
    const SourceText text(ReadFile(file));
    for (const auto& [macro, whole, arguments] :
         text.CallsOf({"PD_REGISTER_ARG_MAPPING_FN", "PD_REGISTER_KERNEL",
                       "PD_REGISTER_KERNEL_FOR_ALL_DTYPE",
                       "PD_REGISTER_KERNEL_FOR_ALL_BACKEND_DTYPE"})) {
      if (arguments.size() < 2) continue;
      const std::string name(text.Text(arguments[0]));
      if (macro == "PD_REGISTER_ARG_MAPPING_FN") {
        mappings_.insert(name);
        continue;
      }
      const bool is_plain = macro == "PD_REGISTER_KERNEL";
      std::set<std::string>& types =
          kernels_[name][is_plain ? std::string(text.Text(arguments[1]))
                                  : "ALL_BACKEND"];
      for (size_t i = 4; i < arguments.size(); ++i)
        types.insert(PlainTypeName(text.Text(arguments[i])));
    }
  }
}

bool Registrations::HasKernel(const std::string& op, Backend backend) const {
  const auto kernel = kernels_.find(op);
  return kernel != kernels_.end() &&
         (kernel->second.count(backend == Backend::kCpu ? "CPU" : "GPU") > 0 ||
          kernel->second.count("ALL_BACKEND") > 0);
}

std::string Registrations::GpuDifference(const ManifestOperator& op) const {
  const std::string& name = op.result.name;
  // A port that maps to kernels of other names cannot be followed in the text.
  if (!HasKernel(name) && op.is_hand_written) return "";
  if (!HasKernel(name, Backend::kGpu))
    return "registered devices: the original has a CUDA kernel, and the port "
           "registers none";
  const json::Array* listed = op.facts.getArray("gpu_types");
  const auto& backends = kernels_.at(name);
  if (listed == nullptr || backends.count("GPU") == 0) return "";
  std::set<std::string> original;
  for (const json::Value& type : *listed)
    original.insert(PlainTypeName(type.getAsString().value_or("")));
  // By count, since a type may go by another name.
  if (original.size() == backends.at("GPU").size()) return "";
  return StrCat("registered types: original ", StrJoin(original, ", "),
                "; port ", StrJoin(backends.at("GPU"), ", "));
}

}  // namespace fluid2phi
