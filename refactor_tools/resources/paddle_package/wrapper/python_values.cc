#include "wrapper/python_values.h"

#include <map>

namespace wrapper::python {
namespace {

PyObject* helpers = nullptr;

template <typename T>
std::optional<T> Entry(PyObject* object) {
  if constexpr (std::is_same_v<T, bool>) {
    if (object == &_Py_TrueStruct || object == &_Py_FalseStruct)
      return object == &_Py_TrueStruct;
  } else if constexpr (std::is_same_v<T, std::string>) {
    if (object->ob_type != &PyUnicode_Type) return std::nullopt;
    // An OpMaker's default need not be UTF-8.
    const Object bytes =
        Own(PyUnicode_AsEncodedString(object, "utf-8", "surrogateescape"));
    return std::string(PyBytes_AsString(bytes.get()),
                       PyBytes_Size(bytes.get()));
  } else if (object->ob_type == &PyLong_Type) {
    int overflow = 0;
    const int64_t number = PyLong_AsLongLongAndOverflow(object, &overflow);
    if (overflow == 0 &&
        (!std::is_same_v<T, int> || number == static_cast<int>(number)))
      return static_cast<T>(number);
  } else if (std::is_floating_point_v<T> && object->ob_type == &PyFloat_Type) {
    return static_cast<T>(PyFloat_AsDouble(object));
  }
  return std::nullopt;
}

template <typename T>
std::optional<hosted::Value> OneOrList(PyObject* object, bool is_list) {
  if (!is_list) {
    std::optional<T> one = Entry<T>(object);
    return one ? std::optional(hosted::Value(std::move(*one))) : std::nullopt;
  }
  if (!IsSequence(object)) return std::nullopt;
  std::vector<T> list;
  for (const Object& item : Items(object)) {
    std::optional<T> entry = Entry<T>(item.get());
    if (!entry) return std::nullopt;
    list.push_back(std::move(*entry));
  }
  return list;
}

template <typename T>
Object Boxed(const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return Share(value ? &_Py_TrueStruct : &_Py_FalseStruct);
  } else if constexpr (std::is_integral_v<T>) {
    return Own(PyLong_FromLongLong(value));
  } else if constexpr (std::is_floating_point_v<T>) {
    return Own(PyFloat_FromDouble(value));
  } else if constexpr (std::is_same_v<T, std::string>) {
    return Own(PyUnicode_DecodeUTF8(
        value.data(), static_cast<ssize_t>(value.size()), "surrogateescape"));
  } else {
    Objects items;
    items.reserve(value.size());
    for (const auto& each : value)
      items.push_back(Boxed<typename T::value_type>(each));
    return Tuple(std::move(items));
  }
}

}  // namespace

Object Own(PyObject* object) {
  if (object == nullptr) throw Raised();
  return Object(object);
}

Object Share(PyObject* object) {
  Py_IncRef(object);
  return Object(object);
}

bool IsSequence(PyObject* object) {
  return object->ob_type == &PyList_Type || object->ob_type == &PyTuple_Type;
}

Objects Items(PyObject* sequence) {
  const ssize_t count = PySequence_Size(sequence);
  if (count < 0) throw Raised();
  Objects items;
  items.reserve(count);
  for (ssize_t i = 0; i < count; ++i)
    items.push_back(Own(PySequence_GetItem(sequence, i)));
  return items;
}

Object List(Objects items) {
  Object list = Own(PyList_New(static_cast<ssize_t>(items.size())));
  ssize_t position = 0;
  for (Object& item : items)
    PyList_SetItem(list.get(), position++, item.release());
  return list;
}

Object Tuple(Objects items) {
  Object tuple = Own(PyTuple_New(static_cast<ssize_t>(items.size())));
  ssize_t position = 0;
  for (Object& item : items)
    PyTuple_SetItem(tuple.get(), position++, item.release());
  return tuple;
}

Object FromValue(const hosted::Value& value) {
  return std::visit([](const auto& each) { return Boxed(each); }, value);
}

Object FromTensor(const paddle::Tensor& tensor) {
  return Own(paddle::pybind::ToPyObject(tensor, /*none_if_undefined=*/false));
}

std::optional<hosted::Value> ValueOf(PyObject* object,
                                     const std::string& type) {
  const bool is_list = type.back() == ']';
  const std::string_view entry(type.data(), type.size() - (is_list ? 2 : 0));
  if (entry == "bool") return OneOrList<bool>(object, is_list);
  if (entry == "int") return OneOrList<int>(object, is_list);
  if (entry == "int64_t") return OneOrList<int64_t>(object, is_list);
  if (entry == "float") return OneOrList<float>(object, is_list);
  if (entry == "double") return OneOrList<double>(object, is_list);
  return OneOrList<std::string>(object, is_list);
}

std::string_view Text(PyObject* object) {
  ssize_t size = 0;
  const char* text = PyUnicode_AsUTF8AndSize(object, &size);
  if (text == nullptr) throw Raised();
  return {text, static_cast<size_t>(size)};
}

int64_t Integer(PyObject* object) {
  int overflow = 0;
  const int64_t number = PyLong_AsLongLongAndOverflow(object, &overflow);
  if (number == -1 && PyErr_Occurred() != nullptr) throw Raised();
  return number;
}

void SetHelpers(PyObject* module) { helpers = Share(module).release(); }

Object CallHelper(const char* name, Object arguments) {
  // By the address of the literal.
  static auto& functions = *new std::map<const char*, PyObject*>;
  PyObject*& function = functions[name];
  if (function == nullptr) {
    const Object key = Own(PyUnicode_InternFromString(name));
    function = Own(PyObject_GetAttr(helpers, key.get())).release();
  }
  return Own(PyObject_CallObject(function, arguments.get()));
}

}  // namespace wrapper::python
