// Kernel and operator classes are carried into a port as plain classes: without
// fluid's base class, and without what only the framework called.
#pragma once

#include "syntax/ast_queries.h"
#include "syntax/unit.h"

namespace fluid2phi {

void PortClass(const clang::CXXRecordDecl& record, Unit* unit);
// Also makes a class that stores the ExecutionContext store the device context.
void PortMethod(const clang::FunctionDecl& function, Unit* unit);
// A method that cannot be ported is left out, and only refuses those who call
// it.
void NoteMethod(const clang::FunctionDecl& function, Unit* unit);
void NoteUseOfMethod(clang::SourceLocation at, const clang::NamedDecl& member,
                     Unit* unit);
// Removes a specialisation for a place that no port runs on.
void DropForOtherDevice(const clang::FunctionDecl& function, Unit* unit);

}  // namespace fluid2phi
