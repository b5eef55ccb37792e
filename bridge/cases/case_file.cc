#include "cases/case_file.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "paddle/common/enforce.h"

namespace phi {

static void to_json(nlohmann::json& json, DataType dtype) {
  json = DataTypeToString(dtype);
}
static void from_json(const nlohmann::json& json, DataType& dtype) {
  dtype = fluid2phi::checker::DataTypeNamed(json);
}

}  // namespace phi

namespace fluid2phi::checker {

using nlohmann::json;
using paddle::framework::Attribute;

// Version 2 adds members, all of which may be left out.
constexpr int kCaseVersion = 2;

template <typename T>
static void ReadIfThere(const json& in, const char* key, T* value) {
  if (in.contains(key)) in.at(key).get_to(*value);
}

static void to_json(json& out, const TensorData& tensor) {
  out = {{"dims", tensor.dims},
         {"dtype", tensor.dtype},
         {"layout", common::DataLayoutToString(tensor.layout)},
         {"lod", tensor.lod}};
  if (tensor.has_memory && tensor.bytes.empty()) {
    out["allocated"] = true;
  } else if (tensor.has_memory) {
    out["base64"] = absl::Base64Escape(tensor.bytes);
  }
  if (!tensor.place.empty()) out["place"] = tensor.place;
  if (tensor.is_sparse())
    out.update({{"height", tensor.height}, {"rows", tensor.rows}});
  if (!tensor.unknown_axes.empty()) out["unknown_axes"] = tensor.unknown_axes;
  if (!tensor.shares.empty()) out["shares"] = tensor.shares;
}

static void from_json(const json& in, TensorData& tensor) {
  in.at("dims").get_to(tensor.dims);
  in.at("dtype").get_to(tensor.dtype);
  in.at("lod").get_to(tensor.lod);
  tensor.layout = common::StringToDataLayout(in.at("layout"));
  ReadIfThere(in, "allocated", &tensor.has_memory);
  ReadIfThere(in, "place", &tensor.place);
  ReadIfThere(in, "height", &tensor.height);
  ReadIfThere(in, "rows", &tensor.rows);
  ReadIfThere(in, "unknown_axes", &tensor.unknown_axes);
  ReadIfThere(in, "shares", &tensor.shares);
  if (!in.contains("base64")) return;
  tensor.has_memory = true;
  const bool decoded =
      absl::Base64Unescape(in.at("base64").get<std::string>(), &tensor.bytes);
  PADDLE_ENFORCE(
      decoded && tensor.bytes.size() ==
                     CountElements(tensor.dims) * phi::SizeOf(tensor.dtype),
      common::errors::InvalidArgument(
          "A tensor's data does not fit its shape and type."));
}

namespace {

// X(C++ type, name), for each kind of attribute that a case can hold.
#define FLUID2PHI_FOR_EACH_ATTRIBUTE(X) \
  X(bool, "bool")                       \
  X(int, "int")                         \
  X(int64_t, "int64_t")                 \
  X(float, "float")                     \
  X(std::string, "str")                 \
  X(std::vector<bool>, "bool[]")        \
  X(std::vector<int>, "int[]")          \
  X(std::vector<int64_t>, "int64_t[]")  \
  X(std::vector<float>, "float[]")      \
  X(std::vector<double>, "double[]")    \
  X(std::vector<std::string>, "str[]")

// JSON has no infinity and no NaN, so those are written as text.
json WithTextForNonFinite(json value) {
  if (value.is_array()) {
    for (json& each : value) each = WithTextForNonFinite(each);
  } else if (value.is_number_float() && !std::isfinite(value.get<double>())) {
    return std::to_string(value.get<double>());
  }
  return value;
}

json WithNumbersForText(json value) {
  if (value.is_string()) return std::stod(value.get<std::string>());
  if (value.is_array()) {
    for (json& each : value) each = WithNumbersForText(each);
  }
  return value;
}

json AttributeToJson(const Attribute& value) {
#define FLUID2PHI_WRITE(T, name)                 \
  if (const auto* held = std::get_if<T>(&value)) \
    return {{"type", name}, {"value", WithTextForNonFinite(*held)}};
  FLUID2PHI_FOR_EACH_ATTRIBUTE(FLUID2PHI_WRITE)
#undef FLUID2PHI_WRITE
  PADDLE_THROW(
      common::errors::Unimplemented("A case cannot hold a block attribute."));
}

Attribute AttributeFromJson(const json& in) {
  const std::string type = in.at("type");
  const json value = type.rfind("str", 0) == 0
                         ? in.at("value")
                         : WithNumbersForText(in.at("value"));
#define FLUID2PHI_READ(T, name) \
  if (type == (name)) return value.get<T>();
  FLUID2PHI_FOR_EACH_ATTRIBUTE(FLUID2PHI_READ)
#undef FLUID2PHI_READ
  PADDLE_THROW(
      common::errors::InvalidArgument("%s is no attribute type.", type));
}

}  // namespace

void to_json(json& json, const Case& call) {
  json = {{"op", call.op},
          {"inputs", call.inputs},
          {"outputs", call.outputs},
          {"seed", call.seed},
          {"attrs", json::object()}};
  for (const auto& [name, value] : call.attrs)
    json["attrs"][name] = AttributeToJson(value);
  if (call.build_time) json["build_time"] = true;
  if (!call.in_place.empty())
    json.update(
        {{"in_place", call.in_place}, {"same_variable", call.same_variable}});
  if (!call.held.empty()) json["held"] = call.held;
  if (call.device != 0) json["device"] = call.device;
  if (call.moved_by_registration) json["moved_by_registration"] = true;
  if (call.damaged) json["damaged"] = true;
  if (!call.earlier.empty()) json["earlier"] = call.earlier;
  if (call.kernel_type != phi::DataType::UNDEFINED)
    json["kernel_type"] = call.kernel_type;
  if (!call.forward.empty())
    json.update({{"forward", call.forward}, {"variables", call.variables}});
}

void from_json(const json& json, Case& call) {
  json.at("op").get_to(call.op);
  json.at("inputs").get_to(call.inputs);
  json.at("outputs").get_to(call.outputs);
  json.at("seed").get_to(call.seed);
  for (const auto& entry : json.at("attrs").items())
    call.attrs[entry.key()] = AttributeFromJson(entry.value());
  ReadIfThere(json, "build_time", &call.build_time);
  ReadIfThere(json, "in_place", &call.in_place);
  ReadIfThere(json, "same_variable", &call.same_variable);
  ReadIfThere(json, "held", &call.held);
  ReadIfThere(json, "device", &call.device);
  ReadIfThere(json, "moved_by_registration", &call.moved_by_registration);
  ReadIfThere(json, "damaged", &call.damaged);
  ReadIfThere(json, "earlier", &call.earlier);
  ReadIfThere(json, "kernel_type", &call.kernel_type);
  ReadIfThere(json, "forward", &call.forward);
  ReadIfThere(json, "variables", &call.variables);
}

void to_json(json& json, const Outcome& outcome) {
  if (!outcome.finished()) {
    json = {{"error", outcome.failure.kind}};
    return;
  }
  json = {{"outputs", outcome.outputs},
          {"inputs", outcome.inputs},
          {"inferred", outcome.inferred}};
}

void from_json(const json& json, Outcome& outcome) {
  if (json.contains("error")) {
    outcome.end = Outcome::End::kRejected;
    outcome.failure.message = json.at("error").get_to(outcome.failure.kind);
    return;
  }
  json.at("outputs").get_to(outcome.outputs);
  json.at("inputs").get_to(outcome.inputs);
  json.at("inferred").get_to(outcome.inferred);
}

json SavedCase(const Case& call, const std::string& backend) {
  json saved = call;
  saved.update({{"version", kCaseVersion}, {"backend", backend}});
  return saved;
}

Case ReadSavedCase(const json& saved) {
  try {
    PADDLE_ENFORCE(
        saved.at("version") >= 1 && saved.at("version") <= kCaseVersion,
        common::errors::InvalidArgument(
            "The case has format version %s; this fluid2phi reads 1 to %d.",
            saved.at("version"), kCaseVersion));
    return saved;
  } catch (const json::exception& error) {
    PADDLE_THROW(common::errors::InvalidArgument("The case is damaged: %s",
                                                 error.what()));
  }
}

std::string JsonText(const json& json) {
  return json.dump(-1, ' ', false, json::error_handler_t::replace);
}

std::string SaveCaseIn(const std::string& folder, const Case& call,
                       const phi::Place& place, const std::string& remark) {
  namespace fs = std::filesystem;
  json saved = SavedCase(call, place == phi::CPUPlace() ? "cpu" : "gpu");
  if (!remark.empty()) saved["difference"] = remark;
  const std::string text = JsonText(saved);
  std::string name = call.op;
  std::replace_if(
      name.begin(), name.end(), [](char c) { return !absl::ascii_isalnum(c); },
      '_');
  const fs::path path =
      fs::path(folder) /
      absl::StrCat(name, ".",
                   absl::Hex(std::hash<std::string>()(text), absl::kZeroPad16),
                   ".json");
  const std::string unfinished =
      absl::StrCat(path.string(), ".", syscall(SYS_gettid));
  fs::create_directories(folder);
  const bool written =
      static_cast<bool>(std::ofstream(unfinished) << text << '\n'
                                                  << std::flush);
  if (!written) fs::remove(unfinished);
  PADDLE_ENFORCE(
      written, common::errors::Unavailable("Cannot write %s.", path.string()));
  fs::rename(unfinished, path);
  return path;
}

}  // namespace fluid2phi::checker
