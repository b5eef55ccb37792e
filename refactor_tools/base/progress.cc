#include "base/progress.h"

#include "base/vocabulary.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

namespace fluid2phi {

std::string ProgressText(const std::string& stage, size_t done, size_t total,
                         std::chrono::seconds elapsed) {
  constexpr std::chrono::seconds kShortestSample(10);
  std::string counts = StrCat(stage, " [", done, "/", total, "]");
  if (elapsed < kShortestSample || done == 0 || done >= total) return counts;
  const size_t left = elapsed.count() * (total - done) / done;
  const size_t minutes = (left + 30) / 60;
  return StrCat(counts, " about ",
                left < 55 ? StrCat(left / 5 * 5 + 5, " s")
                : minutes < 100
                    ? StrCat(minutes, " min")
                    : StrCat(minutes / 60, " h ", minutes % 60, " min"),
                " left");
}

void Progress::Advance(size_t total, const std::string& item) {
  const std::lock_guard lock(mutex_);
  ++done_;
  Show(total, item);
}

void Progress::MoveTo(size_t done, size_t total, const std::string& item) {
  const std::lock_guard lock(mutex_);
  if (done <= done_) return;
  done_ = done;
  Show(total, item);
}

void Progress::Show(size_t total, const std::string& item) {
  constexpr size_t kLinesInLog = 20;
  constexpr size_t kTerminalWidth = 79;
  const Clock::time_point now = Clock::now();
  const bool on_terminal = llvm::sys::Process::StandardErrIsDisplayed();
  if (!on_terminal && done_ < total && done_ % (total / kLinesInLog + 1) != 0 &&
      now - last_shown_ < std::chrono::minutes(1))
    return;
  last_shown_ = now;
  const std::string text = ProgressText(
      stage_, done_, total,
      std::chrono::duration_cast<std::chrono::seconds>(now - start_));
  const std::string line = StrCat(text, text.back() == ']' ? " " : ": ", item);
  if (!on_terminal) {
    llvm::errs() << line + '\n';
  } else if (done_ < total) {
    // A line that wraps could not be written over.
    llvm::errs() << "\r\033[K" << StringRef(line).take_front(kTerminalWidth);
  } else {
    llvm::errs() << "\r\033[K" << text << '\n';
  }
}

}  // namespace fluid2phi
