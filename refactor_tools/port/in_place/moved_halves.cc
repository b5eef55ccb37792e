#include "port/in_place/moved_halves.h"

namespace fluid2phi {

MovedHalves FindMovedHalves(SourceTree* tree) {
  constexpr char kKernel[] = "PD_REGISTER_KERNEL";
  constexpr char kFunctor[] = "DECLARE_INFER_SHAPE_FUNCTOR";
  MovedHalves moved;
  for (const auto& [path, input] : tree->inputs()) {
    if (input.is_ignored || !(tree->files().HasWord(path, kKernel) ||
                              tree->files().HasWord(path, kFunctor)))
      continue;
    const SourceText& text = tree->files().Text(path);
    for (const auto& [macro, whole, arguments] :
         text.CallsOf({kKernel, kFunctor})) {
      const std::string op(text.Text(arguments[0]));
      const std::string_view backend =
          arguments.size() > 1 ? text.Text(arguments[1]) : "";
      if (macro == kFunctor) moved.infer_metas.insert(op);
      if (macro == kKernel && (backend == "CPU" || backend == "GPU"))
        moved.kernels[op].insert(backend == "CPU" ? Backend::kCpu
                                                  : Backend::kGpu);
    }
  }
  return moved;
}

}  // namespace fluid2phi
