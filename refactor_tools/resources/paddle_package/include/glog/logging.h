// The part of glog that operators use. Paddle's wheel has no headers for it.
// A failed check throws, where glog would end the process.
#pragma once

#include <cstring>
#include <exception>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace wrapper::log {

enum Severity { kINFO, kWARNING, kERROR, kFATAL, kDFATAL = kERROR };

class Message {
 public:
  Message(Severity severity, const char* file, int line) : severity_(severity) {
    text_ << file << ':' << line << "] ";
  }
  Message(const Message&) = delete;
  // NOLINTNEXTLINE(bugprone-exception-escape)
  ~Message() noexcept(false) {
    if (severity_ == kFATAL && std::uncaught_exceptions() == 0)
      throw std::runtime_error(text_.str());
    std::cerr << text_.str() << '\n';
  }
  std::ostream& stream() { return text_; }

 private:
  Severity severity_;
  std::ostringstream text_;
};

// Gives both arms of a ?: the type void.
struct Discard {
  void operator&(std::ostream& /*stream*/) const {}
};

template <typename Pointer>
Pointer NotNull(Pointer&& pointer, const char* text, const char* file,
                int line) {
  if (pointer == nullptr)
    Message(kFATAL, file, line).stream() << text << " must not be null.";
  return std::forward<Pointer>(pointer);
}

}  // namespace wrapper::log

// They have no effect.
// NOLINTBEGIN(readability-identifier-naming)
inline int FLAGS_v = 0;
inline int FLAGS_minloglevel = 0;
inline bool FLAGS_logtostderr = true;
// NOLINTEND(readability-identifier-naming)

#define LOG(severity)                                                      \
  ::wrapper::log::Message(::wrapper::log::k##severity, __FILE__, __LINE__) \
      .stream()
#define LOG_IF(severity, condition) \
  !(condition) ? void() : ::wrapper::log::Discard() & LOG(severity)
#define LOG_FIRST_N(severity, count)     \
  LOG_IF(severity, [&] {                 \
    static int seen = 0;                 \
    return seen < (count) && ++seen > 0; \
  }())
#define LOG_EVERY_N(severity, count) \
  LOG_IF(severity, [&] {             \
    static int seen = 0;             \
    return seen++ % (count) == 0;    \
  }())
#define LOG_IF_EVERY_N(severity, condition, count) \
  !(condition) ? void() : LOG_EVERY_N(severity, count)
#define PLOG(severity) LOG(severity)
#define DLOG(severity) LOG_IF(severity, false)
#define DLOG_IF(severity, condition) DLOG(severity)
#define DLOG_EVERY_N(severity, count) DLOG(severity)
#define VLOG_IS_ON(level) false
#define VLOG(level) LOG_IF(INFO, false)
#define VLOG_IF(level, condition) VLOG(level)
#define VLOG_EVERY_N(level, count) VLOG(level)
#define DVLOG(level) VLOG(level)

#define CHECK(condition) \
  LOG_IF(FATAL, !(condition)) << "Check failed: " #condition " "
#define CHECK_EQ(a, b) CHECK((a) == (b))
#define CHECK_NE(a, b) CHECK((a) != (b))
#define CHECK_LT(a, b) CHECK((a) < (b))
#define CHECK_LE(a, b) CHECK((a) <= (b))
#define CHECK_GT(a, b) CHECK((a) > (b))
#define CHECK_GE(a, b) CHECK((a) >= (b))
#define CHECK_NEAR(a, b, margin) \
  CHECK((a) <= (b) + (margin) && (a) >= (b) - (margin))
#define CHECK_DOUBLE_EQ(a, b) CHECK_NEAR(a, b, 1e-15L)
#define CHECK_STREQ(a, b) CHECK(std::strcmp(a, b) == 0)
#define CHECK_STRNE(a, b) CHECK(std::strcmp(a, b) != 0)
#define PCHECK(condition) CHECK(condition)
#define LOG_ASSERT(condition) CHECK(condition)
#define CHECK_NOTNULL(pointer) \
  ::wrapper::log::NotNull(pointer, #pointer, __FILE__, __LINE__)
#define DCHECK(condition) CHECK(true || (condition))
#define DCHECK_EQ(a, b) DCHECK((a) == (b))
#define DCHECK_NE(a, b) DCHECK((a) != (b))
#define DCHECK_LT(a, b) DCHECK((a) < (b))
#define DCHECK_LE(a, b) DCHECK((a) <= (b))
#define DCHECK_GT(a, b) DCHECK((a) > (b))
#define DCHECK_GE(a, b) DCHECK((a) >= (b))
#define DCHECK_NOTNULL(pointer) (pointer)
