// The runtime of an original that is built with -fsanitize=kernel-address. An
// access next to a local array, a global variable or a block from operator new
// then ends the case, wherever the neighbours happen to lie.
//
// As in AddressSanitizer, one byte of shadow describes eight of memory: zero if
// all may be accessed, else how many at the start, or a negative number.
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,performance-no-int-to-ptr)
extern "C" {
// The checker's way out of a case.
void __ubsan_handle_out_of_bounds(void* site, void* index);
void* __real_memcpy(void* to, const void* from, size_t size);
void* __real_memmove(void* to, const void* from, size_t size);
void* __real_memset(void* to, int byte, size_t size);
void* __real___cxa_begin_catch(void* exception);
}

namespace {

constexpr uintptr_t kAddresses = uintptr_t{1} << 48;
constexpr uintptr_t kGranule = 8;
constexpr uintptr_t kPage = 4096;

constexpr uintptr_t RoundUp(uintptr_t value, uintptr_t unit) {
  return (value + unit - 1) / unit * unit;
}

int8_t* ShadowOf(uintptr_t address) {
  return reinterpret_cast<int8_t*>(address / kGranule + SHADOW_OFFSET);
}

// `end` is a multiple of the granule.
void Forbid(uintptr_t begin, uintptr_t end) {
  if (begin >= end) return;
  __real_memset(ShadowOf(begin), -1, ShadowOf(end) - ShadowOf(begin));
  if (begin % kGranule != 0)
    *ShadowOf(begin) = static_cast<int8_t>(begin % kGranule);
}

void Allow(uintptr_t begin, uintptr_t end) {
  if (begin < end)
    __real_memset(ShadowOf(begin), 0, ShadowOf(end) - ShadowOf(begin));
}

void Check(uintptr_t begin, size_t size) {
  // The processor or a guard page stops these.
  if (size == 0 || begin >= kAddresses || size > UINT32_MAX) return;
  const uintptr_t end = std::min(begin + size, kAddresses);
  for (uintptr_t at = begin - begin % kGranule; at < end; at += kGranule) {
    const int8_t allowed = *ShadowOf(at);
    if (allowed < 0 || (allowed > 0 && end > at + allowed))
      __ubsan_handle_out_of_bounds(nullptr, nullptr);
  }
}

void Check(const void* begin, size_t size) {
  Check(reinterpret_cast<uintptr_t>(begin), size);
}

// A frame that an exception or a jump leaves does not remove its redzones.
void ForgetFrames() {
  thread_local uintptr_t bottom = 0;
  thread_local size_t size = 0;
  if (pthread_attr_t attributes;
      size == 0 && pthread_getattr_np(pthread_self(), &attributes) == 0) {
    void* lowest = nullptr;
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
    bottom = reinterpret_cast<uintptr_t>(lowest);
  }
  constexpr size_t kDeepest = 8 << 20;
  Allow(bottom + size - std::min(size, kDeepest), bottom + size);
}

// The variables in the section that redzones.cmake spreads out.
void ForbidGapsBetweenVariables() {
  Dl_info self{};
  if (dladdr(reinterpret_cast<void*>(&ForgetFrames), &self) == 0) return;
  std::ifstream in(self.dli_fname, std::ios::binary);
  const std::string file(std::istreambuf_iterator<char>(in), {});
  if (file.empty()) return;
  const auto& header = *reinterpret_cast<const ElfW(Ehdr)*>(file.data());
  const auto* sections =
      reinterpret_cast<const ElfW(Shdr)*>(&file[header.e_shoff]);
  const char* names = &file[sections[header.e_shstrndx].sh_offset];
  for (int i = 0; i < header.e_shnum; ++i) {
    if (sections[i].sh_type != SHT_SYMTAB) continue;
    const auto* symbol =
        reinterpret_cast<const ElfW(Sym)*>(&file[sections[i].sh_offset]);
    for (size_t left = sections[i].sh_size / sizeof(*symbol); left > 0;
         --left, ++symbol) {
      if (ELF64_ST_TYPE(symbol->st_info) != STT_OBJECT ||
          symbol->st_shndx >= header.e_shnum || symbol->st_value % kPage != 0 ||
          std::string_view(names + sections[symbol->st_shndx].sh_name) !=
              ".spread")
        continue;
      const uintptr_t end = reinterpret_cast<uintptr_t>(self.dli_fbase) +
                            symbol->st_value + symbol->st_size;
      Forbid(end, RoundUp(end, kPage));
    }
  }
}

// Before the compiler's own constructors, which register the globals.
[[gnu::constructor(0)]] void MapShadow() {
  if (mmap(ShadowOf(0), kAddresses / kGranule, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) != ShadowOf(0)) {
    std::fputs("There is no room for the shadow of the memory.\n", stderr);
    std::_Exit(2);
  }
  ForbidGapsBetweenVariables();
}

struct Global {
  uintptr_t begin;
  size_t size;
  size_t size_with_redzone;
  const void* description[5];
};

}  // namespace

extern "C" {

// For the checker: bridge/checker/run/redzones.cc.
[[gnu::visibility("default")]] void fluid2phi_forbid(uintptr_t begin,
                                                     uintptr_t end) {
  Forbid(begin, end);
}
[[gnu::visibility("default")]] void fluid2phi_allow(uintptr_t begin,
                                                    uintptr_t end) {
  Allow(begin, end);
}
[[gnu::visibility("default")]] void fluid2phi_forget_frames() {
  ForgetFrames();
}

#define FLUID2PHI_CHECKS(size)                                        \
  void __asan_load##size##_noabort(uintptr_t at) { Check(at, size); } \
  void __asan_store##size##_noabort(uintptr_t at) { Check(at, size); }
FLUID2PHI_CHECKS(1)
FLUID2PHI_CHECKS(2)
FLUID2PHI_CHECKS(4)
FLUID2PHI_CHECKS(8)
FLUID2PHI_CHECKS(16)
#undef FLUID2PHI_CHECKS
void __asan_loadN_noabort(uintptr_t at, size_t size) { Check(at, size); }
void __asan_storeN_noabort(uintptr_t at, size_t size) { Check(at, size); }

// Clang calls this for a long stretch of a frame.
#define FLUID2PHI_SET_SHADOW(byte)                           \
  void __asan_set_shadow_##byte(void* shadow, size_t size) { \
    __real_memset(shadow, 0x##byte, size);                   \
  }
FLUID2PHI_SET_SHADOW(00)
FLUID2PHI_SET_SHADOW(f1)
FLUID2PHI_SET_SHADOW(f2)
FLUID2PHI_SET_SHADOW(f3)
#undef FLUID2PHI_SET_SHADOW

void __asan_register_globals(const Global* globals, size_t count) {
  std::for_each(globals, globals + count, [](const Global& each) {
    Forbid(each.begin + each.size, each.begin + each.size_with_redzone);
  });
}
void __asan_unregister_globals(const Global* /*globals*/, size_t /*count*/) {}
void __asan_before_dynamic_init(const char* /*file*/) {}
void __asan_after_dynamic_init() {}
void __asan_handle_no_return() { ForgetFrames(); }

void __asan_alloca_poison(uintptr_t begin, size_t size) {
  constexpr uintptr_t kRedzone = 32;
  Forbid(begin - kRedzone, begin);
  Forbid(begin + size, RoundUp(begin + size, kRedzone) + kRedzone);
}
void __asan_allocas_unpoison(uintptr_t top, uintptr_t bottom) {
  if (top != 0) Allow(top, bottom);
}

void* __wrap_memcpy(void* to, const void* from, size_t size) {
  Check(from, size);
  Check(to, size);
  return __real_memcpy(to, from, size);
}
void* __wrap_memmove(void* to, const void* from, size_t size) {
  Check(from, size);
  Check(to, size);
  return __real_memmove(to, from, size);
}
void* __wrap_memset(void* to, int byte, size_t size) {
  Check(to, size);
  return __real_memset(to, byte, size);
}
void* __wrap___cxa_begin_catch(void* exception) {
  ForgetFrames();
  return __real___cxa_begin_catch(exception);
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,performance-no-int-to-ptr)
