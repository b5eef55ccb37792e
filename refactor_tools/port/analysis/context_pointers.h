// A context that code keeps behind a pointer of its own, such as a thread-local
// one for the length of a call. In a port that points to the device context, so
// only the device can be asked through it:
//
//   current = &ctx;                    ->  current = &dev_ctx;
//   current->device_context().Wait();  ->  (*current).Wait();
#pragma once

#include "syntax/ast_queries.h"
#include "syntax/unit.h"

namespace fluid2phi {

bool IsContextPointer(clang::QualType type);
void PortContextPointerType(clang::PointerTypeLoc pointer, Unit* unit);
// For a method that is called through such a pointer.
void PortCallOnKeptContext(const Call& call, Unit* unit);
// A function that takes a context may get more parameters, which no such
// pointer can fill.
void RefuseKeptContextAsArgument(const clang::FunctionDecl* callee,
                                 ArrayRef<const clang::Expr*> arguments,
                                 Unit* unit);

}  // namespace fluid2phi
