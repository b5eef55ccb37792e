#include "wrapper/usage.h"

#include <algorithm>
#include <cstring>

#include "wrapper/tensors.h"

namespace wrapper {
namespace {

class NumberReader {
 public:
  explicit NumberReader(const std::vector<int64_t>& numbers)
      : numbers_(numbers) {}

  bool IsAtEnd() const { return position_ == numbers_.size(); }
  int64_t Next() { return numbers_.at(position_++); }

  template <typename T>
  std::vector<T> List() {
    std::vector<T> list(Next());
    std::generate(list.begin(), list.end(), [this] { return Next(); });
    return list;
  }

  void ReadTypeAndShape(phi::DenseTensor* tensor) {
    tensor->set_type(static_cast<phi::DataType>(Next()));
    tensor->Resize(common::make_ddim(List<int64_t>()));
  }

 private:
  const std::vector<int64_t>& numbers_;
  size_t position_ = 0;
};

template <typename T>
void AppendList(const std::vector<T>& list, std::vector<int64_t>* numbers) {
  numbers->push_back(static_cast<int64_t>(list.size()));
  numbers->insert(numbers->end(), list.begin(), list.end());
}

Entries AllVariables(const Run& run) {
  Entries all = AllEntries(run.inputs);
  const Entries outputs = AllEntries(run.outputs);
  all.insert(all.end(), outputs.begin(), outputs.end());
  return all;
}

template <typename T>
hosted::Value OneOrListFrom(const paddle::any& given, bool is_list) {
  return is_list ? hosted::Value(paddle::any_cast<std::vector<T>>(given))
                 : hosted::Value(paddle::any_cast<T>(given));
}

hosted::Value ValueFrom(const paddle::any& given, const std::string& type) {
  if (type == "bool[]") {
    const auto& flags = paddle::any_cast<const std::vector<int>&>(given);
    return std::vector<bool>(flags.begin(), flags.end());
  }
  if (type == "double[]") {
    const auto& bits = paddle::any_cast<const std::vector<int64_t>&>(given);
    std::vector<double> reals(bits.size());
    if (!bits.empty())
      std::memcpy(reals.data(), bits.data(), bits.size() * sizeof(double));
    return reals;
  }
  const std::string entry = type.substr(0, type.find('['));
  const bool is_list = entry != type;
  if (entry == "bool") return paddle::any_cast<bool>(given);
  if (entry == "double") return paddle::any_cast<double>(given);
  if (entry == "int") return OneOrListFrom<int>(given, is_list);
  if (entry == "int64_t") return OneOrListFrom<int64_t>(given, is_list);
  if (entry == "float") return OneOrListFrom<float>(given, is_list);
  return OneOrListFrom<std::string>(given, is_list);
}

}  // namespace

Usage ReadUsage(const Operator& op, const std::vector<int64_t>& numbers) {
  NumberReader reader(numbers);
  Usage usage{{{op.name, &op}}};
  Run& run = usage.declared.run;
  for (const SlotParameter& input : FunctionOf(op).inputs) {
    for (VariablePtr& entry :
         run.inputs.emplace_back(input.name, reader.Next()).second) {
      usage.declared.wants_gradient.push_back(reader.Next() != 0);
      entry = EmptyVariable();
      reader.ReadTypeAndShape(&entry->tensor);
    }
  }
  for (const SlotParameter& output : FunctionOf(op).outputs) {
    Entries& entries =
        run.outputs.emplace_back(output.name, reader.Next()).second;
    std::generate(entries.begin(), entries.end(), EmptyVariable);
  }
  usage.describes_outputs = !reader.IsAtEnd();
  if (!usage.describes_outputs) return usage;
  for (const VariablePtr& output : AllEntries(run.outputs))
    reader.ReadTypeAndShape(&output->tensor);
  return usage;
}

std::vector<int64_t> OutputNumbers(const Run& run) {
  std::vector<int64_t> numbers;
  for (const VariablePtr& output : AllEntries(run.outputs)) {
    const phi::DenseTensor& tensor = output->tensor;
    numbers.push_back(static_cast<int64_t>(
        tensor.dtype() != phi::DataType::UNDEFINED ? tensor.dtype()
                                                   : phi::DataType::FLOAT32));
    // A new tensor's shape: the inference leaves it to the kernel.
    AppendList(tensor.dims() == common::DDim{0}
                   ? std::vector<int64_t>{-1}
                   : common::vectorize(tensor.dims()),
               &numbers);
  }
  return numbers;
}

std::string CustomType(const AttributeParameter& attribute) {
  const std::string& type = attribute.type;
  if (type == "bool[]") return "std::vector<int>";
  if (type == "double[]") return "std::vector<int64_t>";
  std::string entry = type.substr(0, type.find('['));
  const bool is_list = entry != type;
  if (entry == "str") entry = "std::string";
  return is_list ? "std::vector<" + entry + ">" : entry;
}

std::shared_ptr<const Attributes> AttributesFrom(
    const Operator& op, const std::vector<paddle::any>& given) {
  auto attributes = std::make_shared<Attributes>();
  for (const AttributeParameter& each : FunctionOf(op).attributes)
    attributes->emplace_back(
        each.name, ValueFrom(given.at(attributes->size()), each.type));
  return attributes;
}

phi::DenseTensor PackNotes(const Run& run) {
  std::vector<int64_t> numbers;
  for (const VariablePtr& variable : AllVariables(run)) {
    const phi::DenseTensor& tensor = variable->tensor;
    numbers.push_back(static_cast<int64_t>(tensor.dtype()));
    AppendList(common::vectorize(tensor.dims()), &numbers);
    numbers.push_back(static_cast<int64_t>(tensor.lod().size()));
    for (const auto& level : tensor.lod()) AppendList(level, &numbers);
  }
  phi::DenseTensor packed = Zeros({static_cast<int64_t>(numbers.size())},
                                  phi::DataType::INT64, phi::CPUPlace());
  std::copy(numbers.begin(), numbers.end(), packed.data<int64_t>());
  return packed;
}

void UnpackNotes(const phi::DenseTensor& notes, const Run& run) {
  const std::vector<int64_t> numbers = Numbers<int64_t>(notes);
  NumberReader reader(numbers);
  for (const VariablePtr& variable : AllVariables(run)) {
    reader.ReadTypeAndShape(&variable->tensor);
    phi::LoD lod(reader.Next());
    for (auto& level : lod) level = reader.List<size_t>();
    variable->tensor.set_lod(lod);
  }
}

}  // namespace wrapper
