#include "checker/judge/schedules.h"

namespace fluid2phi::checker {
namespace {

constexpr int kOrdersTried = 10;

bool Bears(const StrictSchedules::Trial& trial, const GpuSchedule& schedule,
           double tolerance) {
  const Outcome run = trial.original(schedule);
  return run.finished() &&
         trial.reference.RunDifference(run, tolerance).empty();
}

bool BearsManyOrders(const StrictSchedules::Trial& trial, double tolerance) {
  for (uint64_t seed = 1; seed <= kOrdersTried; ++seed) {
    if (!Bears(trial, {seed}, tolerance)) return false;
  }
  return true;
}

}  // namespace

Disagreement StrictSchedules::PortDifference(Trial* trial) {
  const double noise = trial->leniency.tolerance;
  GpuSchedule schedule{has_raced_ ? 0 : trial->seed | 1, /*delays_work=*/true};
  if (!Bears(*trial, schedule, noise)) {
    if (schedule.seed != 0 && !Bears(*trial, {schedule.seed}, noise)) {
      trial->races = has_raced_ = true;
      return PortDifference(trial);
    }
    // That is no fault: CUDA has finished a copy to pageable memory when the
    // call returns.
    schedule.delays_work = false;
    if (schedule.seed == 0) return {};
  }
  const Outcome port = trial->port(schedule);
  Disagreement difference = EndingDifference(trial->first, port);
  if (difference.empty())
    difference = trial->reference.Difference(port, trial->leniency);
  // One seed gives a port with other launches other orders, where the
  // original's race may show.
  if (!difference.empty() && schedule.seed != 0 &&
      !BearsManyOrders(*trial, noise)) {
    trial->races = has_raced_ = true;
    return PortDifference(trial);
  }
  return difference.In(
      "with work delayed until it is waited for, or threads in another "
      "order, ");
}

bool StrictSchedules::RoundsByOrder(const Trial& trial) {
  return !BearsManyOrders(trial, 0) &&
         BearsManyOrders(trial, trial.leniency.tolerance);
}

}  // namespace fluid2phi::checker
