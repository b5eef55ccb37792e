#include "port/in_place/moved_halves.h"

namespace fluid2phi {

std::vector<MacroCall> CallsOf(llvm::StringRef macro, const SourceText& text) {
  std::vector<MacroCall> calls;
  for (const Token& token : text.Tokens()) {
    if (text.Text(token) != std::string_view(macro) ||
        text.Text(text.Directive(token.range.begin)).front() == '#')
      continue;
    MacroCall call{token.range};
    call.arguments = text.Arguments(token.range.end, &call.whole.end);
    if (!call.arguments.empty()) calls.push_back(std::move(call));
  }
  return calls;
}

MovedHalves FindMovedHalves(SourceTree* tree) {
  MovedHalves moved;
  for (const auto& [path, input] : tree->inputs()) {
    if (input.is_ignored) continue;
    const auto calls_of = [&, &path = path](const char* macro) {
      return tree->files().HasWord(path, macro)
                 ? CallsOf(macro, tree->files().Text(path))
                 : std::vector<MacroCall>();
    };
    for (const MacroCall& call : calls_of("PD_REGISTER_KERNEL")) {
      const SourceText& text = tree->files().Text(path);
      const std::string_view backend =
          call.arguments.size() > 1 ? text.Text(call.arguments[1]) : "";
      if (backend == "CPU" || backend == "GPU")
        moved.kernels[std::string(text.Text(call.arguments[0]))].insert(
            backend == "CPU" ? Backend::kCpu : Backend::kGpu);
    }
    for (const MacroCall& call : calls_of("DECLARE_INFER_SHAPE_FUNCTOR"))
      moved.infer_metas.emplace(
          tree->files().Text(path).Text(call.arguments[0]));
  }
  return moved;
}

}  // namespace fluid2phi
