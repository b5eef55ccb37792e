// What can be compared when the port runs inside Paddle, where only the Python
// function's arguments and results are seen.
#pragma once

#include <functional>
#include <string>

#include "cases/compare.h"
#include "checker/operator_facts.h"

namespace fluid2phi::checker {

// The tolerance for these outputs. Paddle's BLAS, and its complex and 16-bit
// arithmetic, round in their own way.
double RoundingOf(const TensorsBySlot& outputs);

// Whether a package could give these outputs to Python as dense tensors.
bool FitsPaddlesTensors(const TensorsBySlot& outputs);
// Whether a Python program can make this call, and should get what the original
// gave.
bool IsComparableInPaddle(const Case& call, const Outcome& original);
// Whether the OpMaker or the user's code rejected the case. What the framework
// rejects on its own account, Paddle's may let pass.
bool IsOperatorsOwnRejection(const Outcome& original);
// Whether fluid may have cast an input to the kernel's type, as Paddle does
// not.
bool MayCastAnInput(const OperatorFacts& op, const Case& call,
                    const Outcome& original);

// Empty if they agree. `again` is the original under the second poison.
// A gradient operator that was called by its slots is not `is_from_autograd`.
// Raises *tolerance if the numbers only agree within rounding.
Disagreement DifferenceInPaddle(const Case& call, const Outcome& original,
                                const Outcome& again, Outcome port,
                                bool is_from_autograd, Leniency leniency,
                                double* tolerance);

// Whether some number of the port differs from the original's, by no more than
// rounding.
bool ShowsRounding(const TensorsBySlot& original, const TensorsBySlot& port);

// Whether sums in another order may end far apart on this case: they come near
// overflow, or cancel so that the original's result moves by more than the
// tolerance when its inputs move by a little.
bool MagnifiesRounding(const Case& call, const Outcome& original,
                       const Outcome& again,
                       const std::function<Outcome(const Case&)>& run_original);

// Whether the original gives another gradient after this run of its forward
// operator than after the run that the case was made from.
bool ChangesAfterForward(
    const Outcome& forward, const Case& call, const Outcome& original,
    const Outcome& again,
    const std::function<Outcome(const Case&)>& run_original);

// A kernel that reads stale memory as a bool may pass on a byte that is neither
// 0 nor 1, or not, as its compiler chooses. Such a case is no evidence.
bool DiffersOnlyInBytesOfTrue(const TensorsBySlot& original,
                              const TensorsBySlot& port);

}  // namespace fluid2phi::checker
