#include "checker/case.h"

#include <nlohmann/json.hpp>

#include "absl/strings/escaping.h"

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

static void to_json(json& out, const TensorData& tensor) {
  out = {{"dims", tensor.dims},
         {"dtype", tensor.dtype},
         {"layout", common::DataLayoutToString(tensor.layout)},
         {"lod", tensor.lod}};
  if (tensor.has_memory) out["base64"] = absl::Base64Escape(tensor.bytes);
}

static void from_json(const json& in, TensorData& tensor) {
  in.at("dims").get_to(tensor.dims);
  in.at("dtype").get_to(tensor.dtype);
  in.at("lod").get_to(tensor.lod);
  tensor.layout = common::StringToDataLayout(in.at("layout"));
  tensor.has_memory = in.contains("base64");
  if (!tensor.has_memory) return;
  const bool decoded =
      absl::Base64Unescape(in.at("base64").get<std::string>(), &tensor.bytes);
  PADDLE_ENFORCE(decoded && tensor.bytes.size() ==
                                product(common::make_ddim(tensor.dims)) *
                                    phi::SizeOf(tensor.dtype),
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

json AttributeToJson(const Attribute& value) {
#define FLUID2PHI_WRITE(T, name)                 \
  if (const auto* held = std::get_if<T>(&value)) \
    return {{"type", name}, {"value", *held}};
  FLUID2PHI_FOR_EACH_ATTRIBUTE(FLUID2PHI_WRITE)
#undef FLUID2PHI_WRITE
  PADDLE_THROW(
      common::errors::Unimplemented("A case cannot hold a block attribute."));
}

Attribute AttributeFromJson(const json& in) {
#define FLUID2PHI_READ(T, name) \
  if (in.at("type") == (name)) return in.at("value").get<T>();
  FLUID2PHI_FOR_EACH_ATTRIBUTE(FLUID2PHI_READ)
#undef FLUID2PHI_READ
  PADDLE_THROW(common::errors::InvalidArgument("%s is no attribute type.",
                                               in.at("type")));
}

}  // namespace

phi::DataType DataTypeNamed(const std::string& name) {
#define FLUID2PHI_MATCH(T, enumerator, text, ...) \
  if (name == (text)) return phi::DataType::enumerator;
  FLUID2PHI_FOR_EACH_ELEMENT_TYPE(FLUID2PHI_MATCH)
#undef FLUID2PHI_MATCH
  return phi::DataType::UNDEFINED;
}

size_t CountBytes(const TensorsBySlot& tensors) {
  size_t bytes = 0;
  for (const auto& slot : tensors) {
    for (const TensorData& tensor : slot.second) bytes += tensor.bytes.size();
  }
  return bytes;
}

void to_json(json& json, const Case& call) {
  json = {{"op", call.op},
          {"inputs", call.inputs},
          {"outputs", call.outputs},
          {"seed", call.seed},
          {"attrs", json::object()}};
  for (const auto& [name, value] : call.attrs)
    json["attrs"][name] = AttributeToJson(value);
}

void from_json(const json& json, Case& call) {
  json.at("op").get_to(call.op);
  json.at("inputs").get_to(call.inputs);
  json.at("outputs").get_to(call.outputs);
  json.at("seed").get_to(call.seed);
  for (const auto& entry : json.at("attrs").items())
    call.attrs[entry.key()] = AttributeFromJson(entry.value());
}

void to_json(json& json, const Outcome& outcome) {
  const Failure& failure = outcome.failure;
  json = json::array({outcome.end, failure.message, failure.left,
                      failure.relation, failure.right, outcome.outputs,
                      outcome.inputs, outcome.inferred, outcome.is_phi,
                      outcome.library, outcome.place, outcome.dtype});
}

void from_json(const json& json, Outcome& outcome) {
  outcome = {json[0], {json[1], json[2], json[3], json[4]},
             json[5], json[6],
             json[7], json[8],
             json[9], json[10],
             json[11]};
}

}  // namespace fluid2phi::checker
