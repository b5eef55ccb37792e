#pragma once

#ifndef likely
#define likely(condition) __builtin_expect(static_cast<bool>(condition), true)
#endif
#ifndef unlikely
#define unlikely(condition) \
  __builtin_expect(static_cast<bool>(condition), false)
#endif
