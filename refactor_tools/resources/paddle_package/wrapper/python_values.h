// Between Python's objects and the package's values. All of it needs the GIL.
#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "wrapper/hosted_interface.h"
#include "wrapper/python_abi.h"

namespace wrapper::python {

// Python's own exception is set, and tells more.
struct Raised : std::runtime_error {
  Raised() : std::runtime_error("A call into Python raised an exception.") {}
};

struct Release {
  void operator()(PyObject* object) const { Py_DecRef(object); }
};
using Object = std::unique_ptr<PyObject, Release>;
using Objects = std::vector<Object>;

// Takes over a new reference. Throws Raised for null.
Object Own(PyObject* object);
Object Share(PyObject* object);
inline Object None() { return Share(&_Py_NoneStruct); }

bool IsSequence(PyObject* object);
// Of a list or a tuple.
Objects Items(PyObject* sequence);
Object List(Objects items);
Object Tuple(Objects items);
template <typename... Members>
Object TupleOf(Members... members) {
  Objects items;
  (items.push_back(std::move(members)), ...);
  return Tuple(std::move(items));
}

Object FromValue(const hosted::Value& value);
Object FromTensor(const paddle::Tensor& tensor);
// Nothing unless the object has exactly that type, which is spelled as in
// ops.yaml. An int counts as a float too.
std::optional<hosted::Value> ValueOf(PyObject* object, const std::string& type);
// These throw for another type.
std::string_view Text(PyObject* object);
int64_t Integer(PyObject* object);

// The module whose functions CallHelper() calls.
void SetHelpers(PyObject* module);
Object CallHelper(const char* name, Object arguments);

// Holds the GIL while it lives.
class Interpreter {
 public:
  Interpreter() : state_(PyGILState_Ensure()) {}
  Interpreter(const Interpreter&) = delete;
  ~Interpreter() { PyGILState_Release(state_); }

 private:
  int state_;
};

}  // namespace wrapper::python
