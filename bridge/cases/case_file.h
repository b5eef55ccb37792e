// Cases and their results as JSON: what is saved, replayed and exported.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "cases/case.h"
#include "paddle/phi/common/place.h"

namespace fluid2phi::checker {

void to_json(nlohmann::json& json, const Case& call);
void from_json(const nlohmann::json& json, Case& call);
// Only what a port is compared with.
void to_json(nlohmann::json& json, const Outcome& outcome);
void from_json(const nlohmann::json& json, Outcome& outcome);

// With the format's version, and "cpu" or "gpu".
nlohmann::json SavedCase(const Case& call, const std::string& backend);
// Throws InvalidArgument for a newer version or a damaged case.
Case ReadSavedCase(const nlohmann::json& saved);
// Bytes that are not UTF-8 are replaced.
std::string JsonText(const nlohmann::json& json);
// Writes FOLDER/OP.HASH.json in one step, and returns that path. A `remark`
// stands in it as "difference".
std::string SaveCaseIn(const std::string& folder, const Case& call,
                       const phi::Place& place, const std::string& remark);

}  // namespace fluid2phi::checker
