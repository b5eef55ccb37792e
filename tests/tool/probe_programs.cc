#include "probe_programs.h"

#include <random>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace fluid2phi::test {
namespace {

using Snippets = std::vector<const char*>;

// In a snippet, $T is the type, $a the value so far and $b the next one.
struct ProbedType {
  const char* name;
  Snippets origins;
  Snippets observers;
};

Snippets WithEnumObservers(Snippets own) {
  own.insert(
      own.end(),
      {"out << $a;", "out << static_cast<int>($a);", "out << ($a == $T());",
       "out << ($a < static_cast<$T>(2));", "out << std::hash<$T>()($a);",
       "int bits = 0; std::memcpy(&bits, &$a, sizeof(bits)); out << bits;",
       "out << paddle::string::Sprintf(\"%s\", $a);",
       ("std::set<$T> all = {$a, static_cast<$T>(1)}; "
        "out << (*all.begin() == $a);")});
  return own;
}

const std::vector<ProbedType>& ProbedTypes() {
  static const std::vector<ProbedType> types = {
      {"fw::proto::VarType::Type",
       {"$T $b = fw::proto::VarType::FP32;",
        "$T $b = fw::proto::VarType::FP16;",
        "$T $b = fw::proto::VarType::UINT8;", "$T $b{};", "static $T $b;",
        ("fw::Tensor t; t.mutable_data<int>({1}, pf::CPUPlace()); "
         "$T $b = t.type();")},
       WithEnumObservers(
           {"out << std::to_string($a);", "out << fw::SizeOfType($a);",
            "out << fw::DataTypeToString($a);", "out << $a + 1;",
            "out << ($a == fw::proto::VarType::FP32);", "out << ($a ? 1 : 0);",
            ("switch ($a) { case fw::proto::VarType::FP32: out << 1; break; "
             "default: out << 2; }")})},
      {"fw::DataLayout",
       {"$T $b = fw::DataLayout::kNHWC;", "$T $b = fw::DataLayout::kAnyLayout;",
        "$T $b = $T();", "$T $b = fw::StringToDataLayout(\"NCHW\");",
        "std::string name = \"NDHWC\"; $T $b = fw::StringToDataLayout(name);"},
       WithEnumObservers({"out << fw::DataLayoutToString($a);",
                          "out << ($a == fw::DataLayout::kNHWC);",
                          "out << ($a != fw::DataLayout::kNCHW);"})},
      {"pf::Place",
       {"$T $b;", "$T $b{};", "$T $b = pf::CPUPlace();",
        "$T $b = pf::CUDAPlace(1);"},
       {"out << pf::is_cpu_place($a);", "out << pf::is_gpu_place($a);",
        "out << $a;", "out << pf::is_same_place($a, pf::CPUPlace());"}},
      {"fw::DDim",
       {"$T $b;", "$T $b = {};", "$T $b = fw::make_ddim({2, 3});",
        "fw::Tensor t; $T $b = t.dims();",
        "$T $b = fw::slice_ddim(fw::make_ddim({2, 3}), 1, 1);",
        "int end = 1; $T $b = fw::slice_ddim(fw::make_ddim({2, 3}), 2, end);"},
       {"out << $a.size();", "out << fw::product($a);", "out << $a;",
        "out << fw::vectorize($a).size();", "out << ($a == $T());"}},
      {"fw::Tensor",
       {"$T $b;", "$T $b; $b.mutable_data<float>({3, 2}, pf::CPUPlace());",
        "fw::LoDTensor t; t.mutable_data<int>({2}, pf::CPUPlace()); "
        "t.set_lod({{0, 2}}); $T $b = t;",
        "$T t; t.mutable_data<int>({1, 2}, pf::CPUPlace()); int row = 1; $T $b "
        "= t.Slice(row, 1);"},
       {"out << $a.dims().size();", "out << $a.numel();",
        "out << $a.IsInitialized();",
        "fw::LoDTensor l; l.set_lod({{0, 1}, {0, 4}}); $T* p = &l; *p = $a; "
        "out << l.lod().size() << l.dims();",
        "fw::LoDTensor l; l.set_lod({{0, 1}, {0, 4}}); $T* p = &l; "
        "std::copy(&$a, &$a + 1, p); out << l.lod().size();",
        "fw::LoDTensor l; l.set_lod({{0, 1}, {0, 4}}); $T& r = l; $T c = $a; "
        "std::swap(r, c); out << l.lod().size();"}}};
  return types;
}

// Some of them put a default value in the place of $a.
const Snippets kCarriers = {
    "$T $b = $a;",
    "auto $b = $a;",
    "const $T& $b = $a;",
    "const $T* $b_p = &$a; $T $b = *$b_p;",
    "$T $b; $b = $a;",
    "std::vector<$T> $b_v; $b_v.push_back($a); $T $b = $b_v[0];",
    "std::vector<$T> $b_v = {$a}; $b_v.resize(2); $T $b = $b_v[1];",
    "std::vector<$T> $b_v(2); $b_v[0] = $a; $T $b = $b_v.back();",
    "std::map<int, $T> $b_m = {{1, $a}}; $T $b = $b_m.at(1);",
    "std::map<int, $T> $b_m = {{1, $a}}; $T $b = $b_m[2];",
    "$T $b_r[2] = {$a}; $T $b = $b_r[1];",
    "struct $b_s { int n; $T m; }; $b_s $b_o{1, $a}; $T $b = $b_o.m;",
    "struct $b_s { $T m, n; }; $b_s $b_o{$a}; $T $b = $b_o.n;",
    "$T $b = [](const $T& x) { return x; }($a);",
    "$T $b = [](auto x) { return x; }($a);",
    "$T $b = [&]() -> $T { if (out) return {}; return $a; }();",
    "std::function<$T()> $b_f = [&] { return $a; }; $T $b = $b_f();",
    "std::optional<$T> $b_o = $a; $T $b = *$b_o;",
    "auto $b_t = std::make_tuple(1, $a); $T $b = std::get<1>($b_t);",
    "std::pair<$T, $T> $b_p; $b_p.first = $a; $T $b = $b_p.second;",
    "auto $b_p = std::make_unique<$T>($a); $T $b = *$b_p;",
    "auto $b_p = std::make_shared<$T>(); $T $b = out ? *$b_p : $a;",
    "$T $b = $a; $T $b_t = std::move($b); out << sizeof($b_t) % 1;",
    "$T $b = $a; $T $b_t = std::exchange($b, {}); out << sizeof($b_t) % 1;"};

}  // namespace

const char kProbePreamble[] = R"(#include <algorithm>
#include <cstring>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <sstream>
#include <utility>

#include "paddle/fluid/framework/op_registry.h"
#include "paddle/fluid/string/printf.h"

namespace fw = paddle::framework;
namespace pf = paddle::platform;
)";

std::vector<std::string> DrawProbes(uint32_t seed, int count) {
  std::mt19937 random(seed);
  std::vector<std::string> probes;
  for (int index = 0; index < count; ++index) {
    const ProbedType& type = ProbedTypes()[index % ProbedTypes().size()];
    std::string& body = probes.emplace_back();
    int values = 0;
    const auto add = [&](const Snippets& choices) {
      absl::StrAppend(
          &body, "  ",
          absl::StrReplaceAll(choices[random() % choices.size()],
                              {{"$T", type.name},
                               {"$a", absl::StrCat("v", values)},
                               {"$b", absl::StrCat("v", values + 1)}}),
          "\n");
      ++values;
    };
    add(type.origins);
    for (auto steps = random() % 3; steps > 0; --steps) add(kCarriers);
    add(type.observers);
  }
  return probes;
}

}  // namespace fluid2phi::test
