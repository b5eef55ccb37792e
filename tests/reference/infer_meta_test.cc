#include "dual_path.h"
#include "fluid2phi/variable_meta_tensor.h"
#include "paddle/fluid/framework/infershape_utils.h"
#include "paddle/phi/core/compat/op_utils.h"
#include "paddle/phi/core/sparse_coo_tensor.h"
#include "paddle/phi/core/sparse_csr_tensor.h"
#include "paddle/pten/infermeta.h"

namespace fluid2phi::test {
namespace {

using phi::DataType;
using phi::DDim;
using phi::DenseTensorMeta;
using phi::MetaTensor;

phi::DenseTensor Described(DataType dtype, const DDim& dims) {
  return {nullptr, {dtype, dims}};
}

// Each input is a float64 tensor of shape [10, 4].
void ExpectDot(const MetaTensor& x, MetaTensor&& out) {
  phi::DotInferMeta(x, x, &out);
  EXPECT_EQ(out.dims()[0], 10);
  if (!out.is_selected_rows()) {
    EXPECT_EQ(out.dims(), DDim({10, 1}));
  }
  EXPECT_EQ(out.dtype(), DataType::FLOAT64);
  const phi::DenseTensor other = Described(DataType::FLOAT64, {10, 5});
  EXPECT_THAT([&] { phi::DotInferMeta(x, other, &out); },
              FailsWith("4 is not 5"));
}

TEST(DotInferMeta, ServesDenseTensors) {
  phi::DenseTensor out;
  ExpectDot(Described(DataType::FLOAT64, {10, 4}), out);
}

TEST(DotInferMeta, ServesSelectedRowsByTheirFullHeight) {
  phi::SelectedRows x({3}, 10);
  *x.mutable_value() = Described(DataType::FLOAT64, {1, 4});
  phi::DenseTensor dense;
  ExpectDot(x, dense);
  phi::SelectedRows rows;
  ExpectDot(x, rows);
}

TEST(DotInferMeta, ServesSparseTensors) {
  const phi::DenseTensor values = Described(DataType::FLOAT64, {3});
  const phi::SparseCooTensor coo(Described(DataType::INT64, {2, 3}), values,
                                 {10, 4});
  const phi::SparseCsrTensor csr(Described(DataType::INT64, {11}),
                                 Described(DataType::INT64, {3}), values,
                                 {10, 4});
  phi::SparseCooTensor coo_out;
  phi::SparseCsrTensor csr_out;
  phi::DenseTensor dense_out;
  ExpectDot(coo, coo_out);
  ExpectDot(csr, csr_out);
  ExpectDot(csr, dense_out);
  EXPECT_EQ(coo_out.layout(), phi::DataLayout::SPARSE_COO);
  EXPECT_EQ(csr_out.layout(), phi::DataLayout::SPARSE_CSR);
  EXPECT_EQ(dense_out.layout(), phi::DataLayout::NCHW);
  EXPECT_THAT([&] { phi::SparseCsrTensor(values, values, values, {10, 4}); },
              FailsWith("one offset more"));
}

TEST(DotInferMeta, ServesVarDescs) {
  fluid::VarDesc x("x");
  fluid::VarDesc out("out");
  x.SetShape({10, 4});
  x.SetDataType(fluid::proto::VarType::FP64);
  x.SetLoDLevel(2);
  ExpectDot(VariableMetaTensor(&x), VariableMetaTensor(&out));
  EXPECT_EQ(out.GetLoDLevel(), 2);
}

TEST(DotInferMeta, ServesVariablesWhateverTheyHold) {
  fluid::Variable dense;
  fluid::Variable sparse;
  fluid::Variable out;
  dense.GetMutable<phi::DenseTensor>()->set_meta({DataType::FLOAT64, {10, 4}});
  dense.GetMutable<phi::DenseTensor>()->set_lod({{0, 10}});
  ExpectDot(VariableMetaTensor(&dense), VariableMetaTensor(&out));
  EXPECT_EQ(out.Get<fluid::LoDTensor>().lod(), phi::LoD({{0, 10}}));
  *sparse.GetMutable<phi::SparseCooTensor>() = {
      Described(DataType::INT64, {2, 1}),
      Described(DataType::FLOAT64, {1}),
      {10, 4}};
  ExpectDot(VariableMetaTensor(&sparse), VariableMetaTensor(&out));
}

TEST(ValueInferMeta, OldCallersReachTheNewFunctions) {
  const DenseTensorMeta x(DataType::INT32, {2, 6}, phi::DataLayout::NHWC);
  const DenseTensorMeta dot = pten::DotInferMeta(x, x);
  EXPECT_EQ(std::tuple(dot.dims, dot.dtype, dot.layout),
            std::tuple(DDim({2, 1}), DataType::INT32, phi::DataLayout::NHWC));
  EXPECT_EQ(pten::CreateInferMeta({3}, DataType::BOOL).dtype, DataType::BOOL);
  EXPECT_EQ(pten::UnchangedInferMeta(x).dims, x.dims);
  EXPECT_EQ(pten::CastInferMeta(x, DataType::INT8).dtype, DataType::INT8);
  EXPECT_EQ(pten::ReshapeInferMeta(x, {3, -1}).dims, DDim({3, 4}));
  EXPECT_EQ(pten::FlattenInferMeta(x, 0, 1).dims, DDim({12}));
  EXPECT_EQ(pten::ElementwiseInferMeta(x, {DataType::INT32, {2}}, 0).dims,
            x.dims);
  EXPECT_EQ(pten::MatmulInferMeta(x, x, true, false).dims, DDim({6, 6}));
  EXPECT_EQ(pten::ConcatInferMeta({x, x}, 1).dims, DDim({2, 12}));
  EXPECT_THAT([&] { pten::DotInferMeta(x, dot); }, FailsWith("6 is not 1"));
}

TEST(ValueInferMeta, AnOldFunctionServesAsANewOne) {
  const auto old_form = [](DenseTensorMeta x) {
    return DenseTensorMeta(DataType::BOOL, {x.dims[1], x.dims[0]});
  };
  fluid::VarDesc x("x");
  fluid::VarDesc desc("out");
  x.SetShape({-1, 4});
  VariableMetaTensor out(&desc);
  SetMeta(old_form(MetaOf(VariableMetaTensor(&x))), &out);
  EXPECT_THAT(desc.GetShape(), ElementsAre(4, -1));
  EXPECT_EQ(desc.GetDataType(), fluid::proto::VarType::BOOL);
}

struct BuildTimeCase {
  std::string type;
  std::map<std::string, std::vector<std::vector<int64_t>>> inputs;
  fluid::AttributeMap attrs;
  std::vector<int64_t> shape;
  fluid::proto::VarType::Type dtype = fluid::proto::VarType::FP32;
};

// The InferMeta that the mapping names, where the operator's own InferShape
// would be.
class WithInferMeta {
 public:
  WithInferMeta(const std::string& type, const std::string& name)
      : info_(const_cast<fluid::OpInfo&>(
            fluid::OpInfoMap::Instance().Get(type))) {
    function_ = &phi::MetaFnFactory::Instance().Get(name);
    info_.infer_shape = [](fluid::InferShapeContext* ctx) {
      RunInferMeta(*function_, ctx);
    };
  }
  WithInferMeta(const WithInferMeta&) = delete;
  ~WithInferMeta() { info_.infer_shape = nullptr; }

 private:
  static inline const internal::BoxedInferMeta* function_ = nullptr;
  fluid::OpInfo& info_;
};

void ExpectAtBuildTime(const std::string& infer_meta,
                       const BuildTimeCase& expected) {
  for (const bool on_phi : {false, true}) {
    SCOPED_TRACE(expected.type + (on_phi ? " on phi" : " on legacy"));
    fluid::BlockDesc block;
    fluid::OpDesc op(expected.type, {}, {{"Out", {block.Var("out")->Name()}}},
                     expected.attrs);
    for (const auto& [slot, shapes] : expected.inputs) {
      std::vector<std::string> names;
      for (const auto& shape : shapes)
        block.Var(names.emplace_back(slot + std::to_string(names.size())))
            ->SetShape(shape);
      op.SetInput(slot, names);
    }
    std::optional<WithInferMeta> replaced;
    if (on_phi) replaced.emplace(expected.type, infer_meta);
    op.InferShape(block);
    if (!on_phi) op.InferVarType(&block);
    EXPECT_EQ(block.Var("out")->GetShape(), expected.shape);
    EXPECT_EQ(block.Var("out")->GetDataType(), expected.dtype);
  }
}

TEST(BuildTime, InferShapeAndInferMetaKeepWhatIsKnown) {
  using Type = fluid::proto::VarType;
  using Ints = std::vector<int>;
  ExpectAtBuildTime("fill_constant", {"fill_constant",
                                      {{"ShapeTensor", {{3}}}},
                                      {{"dtype", 2}},
                                      {-1, -1, -1},
                                      Type::INT32});
  ExpectAtBuildTime(
      "cast",
      {"cast", {{"X", {{-1, 3}}}}, {{"out_dtype", 3}}, {-1, 3}, Type::INT64});
  ExpectAtBuildTime(
      "logical_not",
      {"logical_not", {{"X", {{-1, 3}}}}, {}, {-1, 3}, Type::BOOL});
  ExpectAtBuildTime("logical_or", {"logical_or",
                                   {{"X", {{-1, 1}}}, {"Y", {{4}}}},
                                   {},
                                   {-1, 4},
                                   Type::BOOL});
  ExpectAtBuildTime("add_raw", {"elementwise_add",
                                {{"X", {{-1, -1, 1}}}, {"Y", {{5, 1, -1}}}},
                                {},
                                {5, -1, -1}});
  ExpectAtBuildTime(
      "reshape2",
      {"reshape2", {{"X", {{-1, 6}}}}, {{"shape", Ints{0, 2, 3}}}, {-1, 2, 3}});
  ExpectAtBuildTime("reshape2", {"reshape2",
                                 {{"X", {{4, 6}}}, {"ShapeTensor", {{1}, {1}}}},
                                 {},
                                 {-1, -1}});
  ExpectAtBuildTime("flatten_with_xshape", {"flatten_contiguous_range",
                                            {{"X", {{-1, 2, 3, -1}}}},
                                            {{"stop_axis", 2}},
                                            {-1, 6, -1}});
  ExpectAtBuildTime("reduce_sum", {"reduce_sum", {{"X", {{-1, 4}}}}, {}, {4}});
  ExpectAtBuildTime("dot",
                    {"dot", {{"X", {{-1, 4}}}, {"Y", {{7, -1}}}}, {}, {7, 1}});
  ExpectAtBuildTime(
      "matmul_v2",
      {"matmul_v2", {{"X", {{-1, 2, -1}}}, {"Y", {{3, 5}}}}, {}, {-1, 2, 5}});
  ExpectAtBuildTime(
      "concat", {"concat", {{"X", {{-1, 2}, {3, 4}}}}, {{"axis", 1}}, {3, 6}});
  ExpectAtBuildTime("concat", {"concat",
                               {{"X", {{3, 2}, {3, 2}}}, {"AxisTensor", {{1}}}},
                               {},
                               {-1, -1}});
}

}  // namespace
}  // namespace fluid2phi::test
