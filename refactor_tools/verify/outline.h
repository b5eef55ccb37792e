// A C++ file as a tree of statements, read from its tokens alone. That is all
// there is for a file that someone has edited by hand, and it matches the line
// numbers that gcov gives.
#pragma once

#include <string>
#include <vector>

#include "base/source_text.h"

namespace fluid2phi {

inline constexpr size_t kNoStatement = SIZE_MAX;

// A simple statement, a label, a directive, or the head of something that holds
// statements: `if (n > 1)`, `else`, `void Scale(int n)`, `namespace a`.
struct Statement {
  // Its tokens, of which there is at least one.
  std::vector<StringRef> words;
  uint32_t first_line = 0;
  uint32_t last_line = 0;
  // These three are indices. An `else` is the last child of its `if`.
  size_t parent = kNoStatement;
  // Behind the last statement that it holds.
  size_t end = 0;
  // The head of the outermost function that it is in, or is the head of.
  size_t function = kNoStatement;
};

class Outline {
 public:
  explicit Outline(std::string bytes);
  Outline(const Outline&) = delete;
  Outline& operator=(const Outline&) = delete;

  const SourceText& text() const { return text_; }
  const std::vector<Statement>& statements() const { return statements_; }
  const Statement& operator[](size_t index) const { return statements_[index]; }

  // The head of the function that `line` is part of, or kNoStatement.
  size_t FunctionAt(uint32_t line) const;
  // The name by which code calls the function: a functor goes by its class's.
  // Empty if the head does not tell.
  StringRef NameOfFunction(size_t head) const;

 private:
  SourceText text_;
  std::vector<Statement> statements_;
};

using Words = ArrayRef<StringRef>;

bool IsName(StringRef word);
// `words` without a leading `<...>`.
Words SkipTemplateArguments(Words words);
// The parts between the commas of the parentheses with which `words` starts.
std::vector<Words> SplitArguments(Words words);
// The parameters in the head of a function.
std::vector<Words> ParametersOf(const Statement& head);

}  // namespace fluid2phi
