#pragma once

#include <functional>

#include "cases/case.h"

namespace fluid2phi::checker {

// Makes the case smaller and plainer, one step at a time, while `still_fails`.
Case Shrink(Case call, const std::function<bool(const Case&)>& still_fails);

}  // namespace fluid2phi::checker
