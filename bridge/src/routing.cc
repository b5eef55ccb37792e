#include "fluid2phi/routing.h"

#include <cstdlib>
#include <map>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "paddle/common/enforce.h"

namespace fluid2phi {
namespace {

// The empty name stands for every operator.
using Rules = std::map<std::string, std::map<phi::Backend, Route>>;

Rules ParseRules(const std::string& text) {
  static const std::map<std::string, Route> routes = {
      {"auto", Route::kAuto},
      {"legacy", Route::kLegacy},
      {"phi", Route::kPhi},
      {"shadow", Route::kShadow}};
  static const std::map<std::string, phi::Backend> backends = {
      {"", phi::Backend::ALL_BACKEND},
      {"cpu", phi::Backend::CPU},
      {"gpu", phi::Backend::GPU}};
  Rules rules;
  for (const absl::string_view piece :
       absl::StrSplit(text, ',', absl::SkipWhitespace())) {
    std::vector<std::string> sides = absl::StrSplit(piece, '=');
    if (sides.size() == 1) sides.insert(sides.begin(), "");
    for (std::string& side : sides) absl::StripAsciiWhitespace(&side);
    const std::pair<std::string, std::string> target =
        absl::StrSplit(sides[0], absl::MaxSplits(':', 1));
    PADDLE_ENFORCE(sides.size() == 2 && routes.count(sides[1]) > 0 &&
                       backends.count(target.second) > 0,
                   common::errors::InvalidArgument(
                       "\"%s\" is not a route. FLUID2PHI_ROUTE takes "
                       "[OP[:cpu|:gpu]=]auto|legacy|phi|shadow, "
                       "separated by commas.",
                       std::string(piece)));
    rules[target.first][backends.at(target.second)] = routes.at(sides[1]);
  }
  return rules;
}

std::mutex rules_mutex;

std::optional<Rules>& Stored() {
  static auto* const rules = new std::optional<Rules>;
  return *rules;
}

Rules& Current() {
  std::optional<Rules>& rules = Stored();
  if (rules) return *rules;
  const char* text = std::getenv("FLUID2PHI_ROUTE");
  return rules.emplace(ParseRules(text != nullptr ? text : ""));
}

}  // namespace

void SetDefaultRoute(Route route) { SetRoute("", route); }

void SetRoute(const std::string& op_type, Route route, phi::Backend backend) {
  const std::lock_guard lock(rules_mutex);
  Current()[op_type][backend] = route;
}

void SetRoutes(const std::string& rules) {
  const std::lock_guard lock(rules_mutex);
  Stored() = ParseRules(rules);
}

Route GetRoute(const std::string& op_type, phi::Backend backend) {
  const std::lock_guard lock(rules_mutex);
  const Rules& rules = Current();
  for (const auto named : {rules.find(op_type), rules.find({})}) {
    if (named == rules.end()) continue;
    for (const phi::Backend on : {backend, phi::Backend::ALL_BACKEND}) {
      const auto found = named->second.find(on);
      if (found != named->second.end()) return found->second;
    }
  }
  return Route::kAuto;
}

}  // namespace fluid2phi
