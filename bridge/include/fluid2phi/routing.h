// Chooses, per operator and backend, between its fluid and its phi kernel.
//
//   fluid2phi::SetRoute("dot", fluid2phi::Route::kLegacy);
//   $ FLUID2PHI_ROUTE='legacy,dot=phi,selu:gpu=phi' ./train
//
// The most specific rule wins. The environment is read at the first use, and
// calls made here replace its rules.
#pragma once

#include <string>

#include "paddle/phi/common/backend.h"

namespace paddle::framework {
class OperatorBase;
class Scope;
}  // namespace paddle::framework

namespace fluid2phi {

enum class Route {
  // The phi kernel where there is one. The default.
  kAuto,
  kLegacy,
  // An error where there is no phi kernel.
  kPhi,
  // The fluid kernel, with the phi kernel checked beside it: see shadow.h.
  kShadow,
};

void SetDefaultRoute(Route route);
void SetRoute(const std::string& op_type, Route route,
              phi::Backend backend = phi::Backend::ALL_BACKEND);
// Replaces all rules. Throws InvalidArgument, and changes nothing, on a bad
// one.
void SetRoutes(const std::string& rules);
Route GetRoute(const std::string& op_type, phi::Backend backend);

// Runs an operator once on the given route, whatever the rules say.
void RunOn(Route route, const paddle::framework::OperatorBase& op,
           const paddle::framework::Scope& scope, const phi::Place& place);

}  // namespace fluid2phi
