#include "report/diagnostic.h"

namespace fluid2phi {

ArrayRef<const char*> NamesOf(Diag /*any*/) {
  static constexpr const char* kNames[] = {
#define DIAGNOSTIC(id, name, advice) name,
#include "report/diagnostics.def"
#undef DIAGNOSTIC
  };
  return kNames;
}

const char* AdviceFor(Diag id) {
  static constexpr const char* kAdvice[] = {
#define DIAGNOSTIC(id, name, advice) advice,
#include "report/diagnostics.def"
#undef DIAGNOSTIC
  };
  return kAdvice[static_cast<size_t>(id)];
}

}  // namespace fluid2phi
