// Reads the attributes, tensors and cases that a user gives, from JSON in which
// every scalar is a text. All throw invalid_argument.
#pragma once

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cases/case.h"
#include "checker/operator_facts.h"

namespace fluid2phi::checker {

// A part of a file, which knows how it is reached.
class Node {
 public:
  Node(const nlohmann::json& value, std::string path)
      : value_(value), path_(std::move(path)) {}

  const std::string& path() const { return path_; }
  void Require(bool holds, const std::string& what) const {
    if (!holds) throw std::invalid_argument(path_ + ": " + what);
  }

  bool is_map() const { return value_.is_object(); }
  std::vector<std::pair<std::string, Node>> Entries(
      const std::vector<std::string>& allowed) const {
    Require(is_map() || value_.is_null(), "this must be a map");
    std::vector<std::pair<std::string, Node>> entries;
    for (const auto& entry : value_.items()) {
      Require(std::count(allowed.begin(), allowed.end(), entry.key()) > 0,
              "there is no '" + entry.key() +
                  "' here, only: " + absl::StrJoin(allowed, ", "));
      entries.emplace_back(entry.key(),
                           Node(entry.value(), path_ + "." + entry.key()));
    }
    return entries;
  }
  // A single value is a list of one.
  std::vector<Node> Items() const {
    if (!value_.is_array()) return {*this};
    std::vector<Node> items;
    for (const nlohmann::json& item : value_)
      items.emplace_back(item, absl::StrCat(path_, "[", items.size(), "]"));
    return items;
  }

  template <typename T>
  T As() const {
    Require(value_.is_string(), "this must be a single value");
    const std::string text = value_;
    T value{};
    if constexpr (std::is_same_v<T, std::string>) {
      value = text;
    } else if constexpr (std::is_same_v<T, bool>) {
      Require(absl::SimpleAtob(text, &value),
              "'" + text + "' is neither true nor false");
    } else if constexpr (std::is_integral_v<T>) {
      Require(absl::SimpleAtoi(text, &value),
              "'" + text + "' is not a whole number that fits");
    } else {
      double number = 0;
      Require(absl::SimpleAtod(text, &number),
              "'" + text + "' is not a number");
      value = static_cast<T>(number);
    }
    return value;
  }
  template <typename T>
  std::vector<T> AsList() const {
    std::vector<T> values;
    for (const Node& item : Items()) values.push_back(item.As<T>());
    return values;
  }

 private:
  const nlohmann::json& value_;
  std::string path_;
};

template <typename Facts>
std::vector<std::string> NamesOfAll(const std::vector<Facts>& all) {
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Facts& each : all) names.push_back(each.name);
  return names;
}

paddle::framework::Attribute ReadAttribute(const Node& node,
                                           const OperatorFacts& op,
                                           const std::string& name);
// Arrays are in files under `folder`.
TensorData ReadTensor(const Node& node, const std::filesystem::path& folder);
Case ReadCase(const Node& node, const OperatorFacts& op,
              const std::filesystem::path& folder);

}  // namespace fluid2phi::checker
