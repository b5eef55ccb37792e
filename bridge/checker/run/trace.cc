#include "checker/run/trace.h"

#include <link.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace fluid2phi::checker {
namespace {

constexpr int64_t kNoStepLimit = std::numeric_limits<int64_t>::max();

// Of fixed size, so that a kernel's threads can garble a trace but no memory.
struct Tracer {
  int64_t steps = 0;
  int64_t limit = kNoStepLimit;
  void (*on_limit)() = nullptr;
  uintptr_t start = 0;
  size_t size = 0;
  // Zero while no sites are recorded.
  size_t traced_size = 0;
  // By offset / 4, as no two calls are closer: an index into `sites`, or zero.
  uint16_t* index = nullptr;
  uint16_t count = 0;
} tracer;
std::array<Site, UINT16_MAX + 1> traced_sites;

inline Site* SiteAt(void* address, Site::Kind kind) {
  const uintptr_t offset = reinterpret_cast<uintptr_t>(address) - tracer.start;
  if (offset >= tracer.traced_size) return nullptr;
  uint16_t& index = tracer.index[offset / 4];
  if (index == 0) {
    if (tracer.count == UINT16_MAX) return nullptr;
    index = ++tracer.count;
    traced_sites[index] = {static_cast<uint32_t>(offset), kind};
  }
  return &traced_sites[index];
}

inline void Compared(void* address, Site::Kind kind, double left,
                     double right) {
  // Addresses differ from run to run.
  constexpr double kAddresses = 0x1p32;
  if (kind != Site::Kind::kReals &&
      std::max(std::abs(left), std::abs(right)) > kAddresses)
    return;
  Site* site = SiteAt(address, kind);
  if (site == nullptr) return;
  if (site->seen == 0 ||
      std::abs(left - right) < std::abs(site->left - site->right)) {
    site->left = left;
    site->right = right;
  }
  site->seen |= left < right    ? Site::kLess
                : left > right  ? Site::kGreater
                : left == right ? Site::kEqual
                                : Site::kOther;
}

}  // namespace

void TraceLibrary(const std::string& path) {
  dl_iterate_phdr(
      [](dl_phdr_info* library, size_t /*size*/, void* wanted) {
        if (*static_cast<const std::string*>(wanted) != library->dlpi_name)
          return 0;
        tracer.start = library->dlpi_addr;
        for (int i = 0; i < library->dlpi_phnum; ++i) {
          const auto& segment = library->dlpi_phdr[i];
          if ((segment.p_flags & PF_X) != 0)
            tracer.size = segment.p_vaddr + segment.p_memsz;
        }
        return 1;
      },
      const_cast<std::string*>(&path));
  tracer.index = static_cast<uint16_t*>(
      std::calloc(tracer.size / 4 + 1, sizeof(uint16_t)));
}

void StartTrace(bool with_sites, int64_t limit, void (*on_limit)()) {
  tracer.steps = 0;
  tracer.limit = limit;
  tracer.on_limit = on_limit;
  tracer.traced_size = with_sites ? tracer.size : 0;
}

Trace FinishTrace() {
  tracer.traced_size = 0;
  tracer.limit = kNoStepLimit;
  Trace trace{
      {traced_sites.begin() + 1, traced_sites.begin() + 1 + tracer.count},
      tracer.steps};
  for (const Site& site : trace.sites) tracer.index[site.offset / 4] = 0;
  tracer.count = 0;
  return trace;
}

// The functions that the compiler's probes call.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,bugprone-macro-parentheses)
extern "C" {

void __sanitizer_cov_trace_pc() {
  if (++tracer.steps == tracer.limit) tracer.on_limit();
  if (Site* site = SiteAt(__builtin_return_address(0), Site::Kind::kBlock))
    site->seen = Site::kOther;
}

#define FLUID2PHI_PROBE(name, T, kind)                               \
  void __sanitizer_cov_trace_##name(T left, T right) {               \
    if (tracer.traced_size == 0) return;                             \
    Compared(__builtin_return_address(0), Site::Kind::kind,          \
             static_cast<double>(left), static_cast<double>(right)); \
  }
FLUID2PHI_PROBE(cmp1, int8_t, kIntegers)
FLUID2PHI_PROBE(cmp2, int16_t, kIntegers)
FLUID2PHI_PROBE(cmp4, int32_t, kIntegers)
FLUID2PHI_PROBE(cmp8, int64_t, kIntegers)
FLUID2PHI_PROBE(const_cmp1, int8_t, kConstantAndInteger)
FLUID2PHI_PROBE(const_cmp2, int16_t, kConstantAndInteger)
FLUID2PHI_PROBE(const_cmp4, int32_t, kConstantAndInteger)
FLUID2PHI_PROBE(const_cmp8, int64_t, kConstantAndInteger)
FLUID2PHI_PROBE(cmpf, float, kReals)
FLUID2PHI_PROBE(cmpd, double, kReals)
#undef FLUID2PHI_PROBE

// `labels` holds their count, their width in bits, and then each of them.
void __sanitizer_cov_trace_switch(int64_t value, const int64_t* labels) {
  if (labels[0] == 0) return;
  Compared(__builtin_return_address(0), Site::Kind::kConstantAndInteger,
           static_cast<double>(labels[2 + tracer.steps % labels[0]]),
           static_cast<double>(value));
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,bugprone-macro-parentheses)

}  // namespace fluid2phi::checker
