// Follows code that fetches the numbers of one input or attribute, through
// copies to the host, branches on a tensor's type, loops and helpers. Whatever
// else the code does makes the answer "unknown".
#pragma once

#include <map>
#include <optional>
#include <set>

#include "port/analysis/context_values.h"

namespace fluid2phi {

struct Reading {
  enum class Kind {
    kUnknown,
    kList,
    kIndex,  // Of the loop over the list.
    kTensor,
    kScratch,  // A tensor that holds nothing yet.
    kCount,
    kBegin,
    kEnd,
    kNoNumbers,  // An empty vector.
    kOneEach,    // It has gained this entry's number.
    kFirst,
    kAll,
  };
  Kind kind = Kind::kUnknown;
  // The numbers' original type. Null if it depends on the path taken.
  const clang::Type* element = nullptr;
  // The other types that they were converted to.
  std::set<const clang::Type*> conversions;
  // Whether they were int32 or int64.
  bool is_index_type = false;

  bool is_value() const { return kind == Kind::kFirst || kind == Kind::kAll; }
  // After a conversion to `type`, or to a vector of it.
  Reading As(clang::QualType type) const;
  // Whether one cast to `type` gives the same.
  bool IsCastTo(clang::QualType type) const;
};

class ValueReader {
 public:
  ValueReader(const ContextValues& values, Argument source, Unit* unit)
      : values_(values), source_(std::move(source)), unit_(*unit) {}

  Reading Of(const clang::Expr* expression);
  // False if it does more than fetch.
  bool Run(const clang::Stmt* statement);

  // The variables that the statements set or declared.
  const std::map<const clang::VarDecl*, Reading>& variables() const {
    return way_.variables;
  }
  // Unknown unless every path ends in that result or in an error.
  Reading returned() const {
    return way_.has_ended ? returned_.value_or(Reading()) : Reading();
  }
  bool has_returned() const { return returned_.has_value(); }
  // Whether a branch or a check went by a tensor's size.
  bool asks_size() const { return asks_size_; }

 private:
  struct Way {
    std::map<const clang::VarDecl*, Reading> variables;
    bool has_ended = false;
  };

  Reading OfStripped(const clang::Expr& expression);
  Reading OfMember(const Call& call);
  Reading OfHelper(const Call& call);
  bool Declare(const clang::VarDecl& variable);
  bool RunExpression(const clang::Expr& expression);
  bool Set(const clang::VarDecl* variable, const Reading& reading);
  bool RunBranches(const clang::IfStmt& choice);
  bool RunLoop(const clang::ForStmt& loop);
  bool RunForEach(const clang::VarDecl& variable, Reading::Kind kind,
                  const clang::Stmt* body);
  // Whether it only asks where the tensor is, and of which type and size.
  bool OnlyDescribes(const clang::Stmt* statement);

  const ContextValues& values_;
  Argument source_;
  Unit& unit_;
  Way way_;
  std::optional<Reading> returned_;
  bool asks_size_ = false;
  int depth_ = 0;
};

// A tensor or a vector that is declared without arguments.
bool IsDeclaredEmpty(const clang::VarDecl& variable);

}  // namespace fluid2phi
