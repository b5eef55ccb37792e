#pragma once

#define DISABLE_COPY_AND_ASSIGN(Class)     \
 private:                                  \
  Class(const Class&) = delete;            \
  Class(Class&&) = delete;                 \
  Class& operator=(const Class&) = delete; \
  Class& operator=(Class&&) = delete

#define UNUSED __attribute__((unused))
#define UNLIKELY(condition) __builtin_expect(static_cast<bool>(condition), 0)
#define LIKELY(condition) __builtin_expect(static_cast<bool>(condition), 1)

#ifdef FLUID2PHI_NO_KEEP_ALIVE
// For building one file on its own, without the operators that it names.
#define FLUID2PHI_KEEP_ALIVE(flag) extern const bool flag
#else
// Refers to a registration's flag, so that the linker keeps its object file.
#define FLUID2PHI_KEEP_ALIVE(flag) \
  extern const bool flag;          \
  __attribute__((used)) static const bool* const f2p_keep_##flag = &flag
#endif
