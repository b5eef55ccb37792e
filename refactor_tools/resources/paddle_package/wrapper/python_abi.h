// The part of Python's stable ABI that the package uses, and Paddle's functions
// for its tensors. They are declared here, since Python's headers are often not
// installed. Python's are looked up when the library is loaded, so that the
// linker can still reject any other undefined symbol.
#pragma once

#include <dlfcn.h>
#include <sys/types.h>

#include <exception>
#include <type_traits>

#include "paddle/phi/api/include/tensor.h"

// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier)
struct _object {
  ssize_t ob_refcnt;
  const _object* ob_type;
};
using PyObject = _object;

struct PyMethodDef {
  const char* ml_name;
  PyObject* (*ml_meth)(PyObject* module, PyObject* const* arguments,
                       ssize_t count);
  int ml_flags = 0x80;  // METH_FASTCALL
  const char* ml_doc = nullptr;
};

#define FROM_PYTHON(name, ...)                            \
  inline std::add_lvalue_reference_t<__VA_ARGS__> name =  \
      *reinterpret_cast<std::add_pointer_t<__VA_ARGS__>>( \
          dlsym(RTLD_DEFAULT, #name))
namespace wrapper {
FROM_PYTHON(_Py_NoneStruct, PyObject);
FROM_PYTHON(_Py_NotImplementedStruct, PyObject);
FROM_PYTHON(_Py_TrueStruct, PyObject);
FROM_PYTHON(_Py_FalseStruct, PyObject);
FROM_PYTHON(PyFloat_Type, PyObject);
FROM_PYTHON(PyList_Type, PyObject);
FROM_PYTHON(PyLong_Type, PyObject);
FROM_PYTHON(PyTuple_Type, PyObject);
FROM_PYTHON(PyUnicode_Type, PyObject);
FROM_PYTHON(Py_IncRef, void(PyObject*));
FROM_PYTHON(Py_DecRef, void(PyObject*));
FROM_PYTHON(PyErr_Occurred, PyObject*());
FROM_PYTHON(PyGILState_Ensure, int());
FROM_PYTHON(PyGILState_Release, void(int));
FROM_PYTHON(PyModule_AddFunctions, int(PyObject*, PyMethodDef*));
FROM_PYTHON(PyObject_CallObject, PyObject*(PyObject*, PyObject*));
FROM_PYTHON(PyObject_GetAttr, PyObject*(PyObject*, PyObject*));
FROM_PYTHON(PySequence_Size, ssize_t(PyObject*));
FROM_PYTHON(PySequence_GetItem, PyObject*(PyObject*, ssize_t));
FROM_PYTHON(PyList_New, PyObject*(ssize_t));
FROM_PYTHON(PyList_SetItem, int(PyObject*, ssize_t, PyObject*));
FROM_PYTHON(PyTuple_New, PyObject*(ssize_t));
FROM_PYTHON(PyTuple_SetItem, int(PyObject*, ssize_t, PyObject*));
FROM_PYTHON(PyFloat_AsDouble, double(PyObject*));
FROM_PYTHON(PyFloat_FromDouble, PyObject*(double));
FROM_PYTHON(PyLong_AsLongLongAndOverflow, long long(PyObject*, int*));
FROM_PYTHON(PyLong_FromLongLong, PyObject*(long long));
FROM_PYTHON(PyUnicode_AsUTF8AndSize, const char*(PyObject*, ssize_t*));
FROM_PYTHON(PyUnicode_AsEncodedString,
            PyObject*(PyObject*, const char*, const char*));
FROM_PYTHON(PyBytes_AsString, char*(PyObject*));
FROM_PYTHON(PyBytes_Size, ssize_t(PyObject*));
FROM_PYTHON(PyUnicode_DecodeUTF8, PyObject*(const char*, ssize_t, const char*));
FROM_PYTHON(PyUnicode_InternFromString, PyObject*(const char*));
}  // namespace wrapper
#undef FROM_PYTHON
// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier)

#pragma GCC visibility push(default)
namespace paddle::pybind {
bool PyCheckTensor(PyObject* object);
Tensor& CastPyArg2Tensor(PyObject* object, ssize_t position);
PyObject* ToPyObject(const Tensor& tensor, bool none_if_undefined);
void ThrowExceptionToPython(std::exception_ptr error);
}  // namespace paddle::pybind
#pragma GCC visibility pop
