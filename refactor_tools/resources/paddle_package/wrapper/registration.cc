#include "wrapper/registration.h"

#include <dlfcn.h>

#include "paddle/phi/api/ext/op_meta_info.h"
#include "wrapper/python_values.h"

namespace wrapper {
namespace {

using MetaInfos =
    std::unordered_map<std::string, std::vector<paddle::OpMetaInfo>>;

MetaInfos& ForDynamicMode() {
  static auto& infos = *new MetaInfos;
  return infos;
}

// Calls paddle::framework::RegisterOperatorWithMetaInfoMap, which no header of
// the wheel declares, if it has this symbol.
template <typename Result>
bool RegisterAll(const char* symbol) {
  auto* function =
      reinterpret_cast<Result (*)(const paddle::OpMetaInfoMap&, void*)>(
          dlsym(RTLD_DEFAULT, symbol));
  if (function != nullptr) function(paddle::OpMetaInfoMap::Instance(), nullptr);
  return function != nullptr;
}

}  // namespace

void MakeKnownToPrograms() {
  if (!RegisterAll<MetaInfos>(
          "_ZN6paddle9framework31RegisterOperatorWithMetaInfoMap"
          "B5cxx11ERKNS_13OpMetaInfoMapEPv") &&
      !RegisterAll<void>("_ZN6paddle9framework31RegisterOperatorWithMetaInfoMap"
                         "ERKNS_13OpMetaInfoMapEPv"))
    PADDLE_THROW(common::errors::Unavailable(
        "This Paddle lets no package register operators for programs."));
}

void MakeKnownToDynamicMode(const std::string& name) {
  ForDynamicMode() = {{name, paddle::OpMetaInfoMap::Instance()[name]}};
  python::CallHelper("register_custom_operators", python::Tuple({}));
}

// Paddle asks a library for its operators by this symbol, and else finds its
// own, which gives all. It takes the result for an OpMetaInfoMap, which nobody
// else may construct, and whose only member is such a map.
static_assert(sizeof(MetaInfos) == sizeof(paddle::OpMetaInfoMap));
[[gnu::visibility("default")]] const MetaInfos& OperatorsOfLibrary() asm(
    "PD_GetOpMetaInfoMap");
const MetaInfos& OperatorsOfLibrary() { return ForDynamicMode(); }

}  // namespace wrapper
