// The operations, as functions, methods and operators. Mixed types are promoted
// as in NumPy.
#include <variant>

#include "arrays.h"
#include "fluid2phi/internal/arithmetic_kind.h"
#include "fluid2phi/tensor_index.h"

namespace fluid2phi::python {
namespace {

using paddle::TensorOperantsBase;
using phi::DataType;
using Binary = Tensor (TensorOperantsBase::*)(const Tensor&, const Tensor&);
using Sizes = std::variant<int64_t, std::vector<int64_t>>;

enum class Promotion { kCommon, kInexact, kLogical };

phi::IntArray ListOf(const Sizes& sizes) {
  const auto* one = std::get_if<int64_t>(&sizes);
  return one != nullptr ? phi::IntArray{*one}
                        : phi::IntArray(std::get<1>(sizes));
}

Tensor As(DataType dtype, const Tensor& tensor) {
  return tensor.dtype() == dtype ? tensor : tensor.cast(dtype);
}

Tensor As(DataType dtype, py::handle value) {
  const Tensor* tensor = AsTensor(value);
  return tensor != nullptr ? As(dtype, *tensor) : CopyOf(value, ToNumPy(dtype));
}

bool IsPythonNumber(py::handle value) {
  return PyFloat_CheckExact(value.ptr()) || PyLong_CheckExact(value.ptr()) ||
         PyComplex_CheckExact(value.ptr()) || PyBool_Check(value.ptr());
}

// A Python number goes in as it is, which makes NumPy prefer the other's type.
DataType CommonType(const py::tuple& values) {
  py::list types;
  for (const py::handle value : values) {
    const Tensor* tensor = AsTensor(value);
    types.append(tensor != nullptr ? ToNumPy(tensor->dtype())
                 : IsPythonNumber(value)
                     ? py::reinterpret_borrow<py::object>(value)
                     : NumPy().attr("asarray")(value).attr("dtype"));
  }
  return TypeNamed(NumPy().attr("result_type")(*types));
}

bool HasLogicalKernel(DataType dtype) {
  return dtype != DataType::UINT8 && dtype != DataType::FLOAT16 &&
         !phi::IsComplexType(dtype);
}

bool IsFit(DataType dtype, Promotion promotion) {
  return promotion == Promotion::kLogical
             ? HasLogicalKernel(dtype)
             : promotion == Promotion::kCommon || internal::IsInexact(dtype);
}

template <typename Apply>
Tensor WithOneType(py::handle x, py::handle y, Promotion promotion,
                   Apply apply) {
  const Tensor* a = AsTensor(x);
  const Tensor* b = AsTensor(y);
  if (a != nullptr && b != nullptr && a->dtype() == b->dtype() &&
      IsFit(a->dtype(), promotion))
    return apply(*a, *b);
  DataType dtype = CommonType(py::make_tuple(x, y));
  if (promotion == Promotion::kLogical) dtype = DataType::BOOL;
  if (!IsFit(dtype, promotion)) dtype = DataType::FLOAT64;
  const Tensor left = As(dtype, x);
  return apply(left, As(dtype, y));
}

Tensor Call(Binary operation, Promotion promotion, py::handle x, py::handle y) {
  return WithOneType(x, y, promotion,
                     [operation](const Tensor& a, const Tensor& b) {
                       return (Operants().*operation)(a, b);
                     });
}

Tensor Matmul(py::handle x, py::handle y, bool transpose_x, bool transpose_y) {
  return WithOneType(x, y, Promotion::kCommon,
                     [=](const Tensor& a, const Tensor& b) {
                       return a.matmul(b, transpose_x, transpose_y);
                     });
}

Tensor LogicalNot(py::handle x) {
  const Tensor* tensor = AsTensor(x);
  if (tensor != nullptr && HasLogicalKernel(tensor->dtype()))
    return Operants().logical_not(*tensor);
  return Operants().logical_not(As(DataType::BOOL, x));
}

Tensor Cast(py::handle x, const py::object& dtype) {
  return ToTensor(x).cast(TypeNamed(dtype));
}

Tensor Exp(py::handle x) {
  const Tensor tensor = ToTensor(x);
  if (internal::IsInexact(tensor.dtype())) return tensor.exp();
  return tensor
      .cast(TypeNamed(
          NumPy().attr("result_type")(ToNumPy(tensor.dtype()), "float16")))
      .exp();
}

Tensor Scale(py::handle x, const py::object& scale, const py::object& bias,
             bool bias_after_scale) {
  const DataType dtype = CommonType(py::make_tuple(x, scale, bias));
  const auto number = [dtype](const py::object& value) {
    return internal::IsInexact(dtype)
               ? phi::Scalar(py::float_(value).cast<double>())
               : phi::Scalar(CopyOf(value, ToNumPy(DataType::INT64))
                                 .data<int64_t>()[0]);
  };
  return As(dtype, x).scale(number(scale), number(bias), bias_after_scale);
}

Tensor Sum(py::handle x, const std::optional<Sizes>& axis,
           const py::object& dtype, const py::none& /*out*/, bool keepdim) {
  const Tensor tensor = ToTensor(x);
  const DataType wanted =
      dtype.is_none() ? DataType::UNDEFINED : TypeNamed(dtype);
  if (!axis || ListOf(*axis).size() > 0)
    return tensor.sum(axis ? ListOf(*axis) : phi::IntArray(), wanted, keepdim);
  // To the kernel no axis means all, but to NumPy none.
  return GetItem(tensor, {NewAxis()}).sum({0}, wanted, /*keepdim=*/false);
}

Tensor Concat(const py::iterable& tensors, int64_t axis) {
  const py::tuple values(tensors);
  const DataType dtype = CommonType(values);
  std::vector<Tensor> inputs;
  for (const py::handle value : values) inputs.push_back(As(dtype, value));
  return Operants().concat(inputs, axis);
}

Tensor Full(const Sizes& shape, const py::object& value,
            const py::object& dtype, const std::string& place) {
  const Tensor element = CopyOf(value, dtype);
  return Operants().full(ListOf(shape), phi::Scalar(DenseOf(element)),
                         element.dtype(), PlaceNamed(place));
}

bool IsOperand(py::handle value) {
  return AsTensor(value) != nullptr || IsPythonNumber(value) ||
         py::isinstance<py::list>(value) || py::isinstance<py::tuple>(value) ||
         py::hasattr(value, "__array__");
}

template <typename Function>
void BindOperator(py::class_<Tensor>& tensor, const std::string& name,
                  bool reflect, Function function) {
  for (const bool reflected : {false, true}) {
    if (reflected && !reflect) continue;
    tensor.def(
        ((reflected ? "__r" : "__") + name + "__").c_str(),
        [function, reflected](py::handle self, py::handle other) -> py::object {
          if (!IsOperand(other))
            return py::reinterpret_borrow<py::object>(Py_NotImplemented);
          return py::cast(reflected ? function(other, self)
                                    : function(self, other));
        });
  }
}

struct BinaryFunction {
  const char* name;
  Binary operation;
  // Without its underscores. Null if there is none.
  const char* python_operator = nullptr;
  bool reflect = false;
  Promotion promotion = Promotion::kCommon;
};

constexpr BinaryFunction kBinaryFunctions[] = {
    {"add", &TensorOperantsBase::add, "add", true},
    {"subtract", &TensorOperantsBase::subtract, "sub", true},
    {"multiply", &TensorOperantsBase::multiply, "mul", true},
    {"divide", &TensorOperantsBase::divide, "truediv", true,
     Promotion::kInexact},
    {"bitwise_and", &TensorOperantsBase::bitwise_and, "and", true},
    {"bitwise_or", &TensorOperantsBase::bitwise_or, "or", true},
    {"bitwise_xor", &TensorOperantsBase::bitwise_xor, "xor", true},
    {"equal", &TensorOperantsBase::equal, "eq"},
    {"not_equal", &TensorOperantsBase::not_equal, "ne"},
    {"less_than", &TensorOperantsBase::less_than, "lt"},
    {"less_equal", &TensorOperantsBase::less_equal, "le"},
    {"greater_than", &TensorOperantsBase::greater_than, "gt"},
    {"greater_equal", &TensorOperantsBase::greater_equal, "ge"},
    {"logical_and", &TensorOperantsBase::logical_and, nullptr, false,
     Promotion::kLogical},
    {"logical_or", &TensorOperantsBase::logical_or, nullptr, false,
     Promotion::kLogical},
    {"logical_xor", &TensorOperantsBase::logical_xor, nullptr, false,
     Promotion::kLogical},
    {"dot", &TensorOperantsBase::dot}};

}  // namespace

void BindFunctions(py::module_& module, py::class_<Tensor>& tensor) {
  using py::arg;
  for (const BinaryFunction& each : kBinaryFunctions) {
    const auto function = [&each](py::handle x, py::handle y) {
      return Call(each.operation, each.promotion, x, y);
    };
    module.def(each.name, function, arg("x"), arg("y"));
    if (each.python_operator != nullptr)
      BindOperator(tensor, each.python_operator, each.reflect, function);
  }
  BindOperator(tensor, "matmul", true, [](py::handle x, py::handle y) {
    return Matmul(x, y, false, false);
  });
  tensor.def("__neg__", [](const Tensor& self) { return -self; });
  tensor.def("__contains__", [](py::handle self, py::handle value) {
    return ToArray(Call(&TensorOperantsBase::equal, Promotion::kCommon, self,
                        value))
        .attr("any")();
  });
  tensor.def("__invert__", [](const Tensor& self) { return ~self; });

  const auto also_a_method = [&](const char* name, auto function,
                                 const auto&... arguments) {
    module.def(name, function, arg("x"), arguments...);
    tensor.def(name, function, arguments...);
  };
  also_a_method("exp", &Exp);
  also_a_method("sign",
                [](py::handle x) { return Operants().sign(ToTensor(x)); });
  also_a_method("cast", &Cast, arg("dtype"));
  also_a_method("scale", &Scale, arg("scale") = 1, arg("bias") = 0,
                arg("bias_after_scale") = true);
  also_a_method(
      "reshape",
      [](py::handle x, const Sizes& shape) {
        return Operants().reshape(ToTensor(x), ListOf(shape));
      },
      arg("shape"));
  also_a_method(
      "flatten",
      [](py::handle x, int start, int stop) {
        return Operants().flatten(ToTensor(x), start, stop);
      },
      arg("start_axis") = 0, arg("stop_axis") = -1);
  // NumPy's parameters, so that numpy.sum() can call it.
  also_a_method("sum", &Sum, arg("axis") = py::none(),
                arg("dtype") = py::none(), arg("out") = py::none(),
                arg("keepdims") = false);
  also_a_method("matmul", &Matmul, arg("y"), arg("transpose_x") = false,
                arg("transpose_y") = false);
  tensor.def(
      "dot",
      [](py::handle x, py::handle y) {
        return Call(&TensorOperantsBase::dot, Promotion::kCommon, x, y);
      },
      arg("y"));
  tensor.def("astype", &Cast, arg("dtype"));

  module.def("logical_not", &LogicalNot, arg("x"));
  module.def(
      "bitwise_not", [](py::handle x) { return ~ToTensor(x); }, arg("x"));
  module.def("concat", &Concat, arg("tensors"), arg("axis") = 0);
  module.def("full", &Full, arg("shape"), arg("value"),
             arg("dtype") = "float32", arg("place") = "cpu");
}

}  // namespace fluid2phi::python
