// The passes over one parsed file. Each adds to the Unit's facts.
#pragma once

#include <vector>

#include "syntax/unit.h"

namespace clang {
class Preprocessor;
}  // namespace clang

namespace fluid2phi {

// Macro definitions and uses, includes and skipped ranges.
void WatchPreprocessor(clang::Preprocessor& preprocessor, Unit* unit);

// Cuts the user's files into chunks, and returns their top-level declarations.
std::vector<clang::Decl*> CollectChunks(Unit* unit);

// Visits all of the user's code: what it names, and how that must change. Needs
// the operators' attributes. It runs the five passes below too.
void CollectReferences(const std::vector<clang::Decl*>& declarations,
                       Unit* unit);

// Finds the chunks that code uses without naming them, such as operator
// overloads.
void FindUnnamedUses(const std::vector<clang::Decl*>& declarations, Unit* unit);
// Adds chunks for the arms of #if that the parse skipped, and notes the names
// that skipped code spells.
void ReadSkippedCode(Unit* unit);
// Sees to it that each macro means in the port what it meant at each use.
void TraceMacros(Unit* unit);
// Gives each chunk the pragmas that are in force where it stands.
void ApplyPragmas(Unit* unit);
// Variables that outlive a call, who writes them, and static initialisers.
void FindState(const std::vector<clang::Decl*>& declarations, Unit* unit);

// `versions` are one function as it is written, then its instantiations.
void CollectContextUses(const std::vector<const clang::FunctionDecl*>& versions,
                        Unit* unit);

// Removes a helper that, once it takes the device context, would have the same
// text as one of its overloads.
void DropIfRepeated(const clang::FunctionDecl& helper, ContextFunction* facts,
                    Unit* unit);

// Operators and kernels, from the registration macros.
void CollectRegistrations(const std::vector<clang::Decl*>& declarations,
                          Unit* unit);

void ReadOpMaker(const clang::CXXRecordDecl& maker, Unit* unit,
                 OperatorFacts* op);
// Needs the operator's arguments.
void ReadGradMaker(const clang::CXXRecordDecl& maker, Unit* unit,
                   OperatorFacts* op);
void ReadKernelSelection(const clang::CXXRecordDecl& op_class, Unit* unit,
                         OperatorFacts* op);
void ReadInputTransfers(const clang::CXXRecordDecl& op_class, Unit* unit,
                        OperatorFacts* op);

// The class that has an operator's InferShape, as `method`.
void ReadShapeClass(const clang::CXXRecordDecl& record,
                    const clang::CXXMethodDecl& method, Unit* unit,
                    OperatorFacts* op);

struct RegisteredKernel {
  const clang::CXXRecordDecl* record;
  const clang::CXXMethodDecl* compute;
  clang::QualType element;
};
// One class per element type.
void ReadKernelClasses(const std::vector<RegisteredKernel>& classes, Unit* unit,
                       KernelFacts* kernel);
void FindSlotTypes(const std::vector<RegisteredKernel>& classes, Unit* unit,
                   KernelFacts* kernel);

// For `port`: adds the edits and the problems that safe_list.h calls for.
void HandleUnsafeUsesInPort(const std::vector<clang::Decl*>& declarations,
                            Unit* unit);

}  // namespace fluid2phi
