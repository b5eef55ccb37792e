#pragma once

#include <string>
#include "base/records.h"

namespace fluid2phi {

// The C++ type of an attribute.
struct AttributeType {
  // The last two are phi's, for a value that a tensor may give too.
  enum class Element {
    kUnknown,
    kBool,
    kInt,
    kInt64,
    kFloat,
    kDouble,
    kString,
    kScalar,
    kIntArray
  };
  Element element = Element::kUnknown;
  // How many std::vectors are around the element.
  int depth = 0;

  bool is_known() const { return element != Element::kUnknown; }
  bool is_list() const { return depth > 0; }
  bool Is(Element plain) const { return element == plain && depth == 0; }
  AttributeType List() const { return {element, is_known() ? depth + 1 : 0}; }
  AttributeType Entry() const { return {element, depth - 1}; }
  std::string Cpp() const;
  // As ops.yaml has it: "int[]" for std::vector<int>.
  std::string Yaml() const {
    return is_list()              ? Entry().Yaml() + "[]"
           : Is(Element::kString) ? "str"
                                  : Cpp();
  }
  FLUID2PHI_FIELDS(AttributeType, element, depth)
};
FLUID2PHI_NAMES(AttributeType::Element, "", "bool", "int", "int64_t", "float",
                "double", "std::string", "phi::Scalar", "phi::IntArray")

inline std::string AttributeType::Cpp() const {
  return is_list() ? "std::vector<" + Entry().Cpp() + ">" : NameOf(element);
}

}  // namespace fluid2phi
