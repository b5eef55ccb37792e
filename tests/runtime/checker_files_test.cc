// The files that the checker reads.
#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "cases/case_file.h"
#include "checker/inputs/npy.h"
#include "checker/run/wire.h"
#include "fluid2phi/stored_cases.h"

namespace fluid2phi::checker {
namespace {

using testing::HasSubstr;

class CheckerFiles : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove(path_); }

  const std::string& Holding(const std::string& bytes) const {
    std::ofstream(path_, std::ios::binary) << bytes;
    return path_;
  }

  TensorData Npy(const std::string& header, const std::string& data) const {
    return ReadNpy(Holding(std::string("\x93NUMPY\1\0", 8) +
                           static_cast<char>(header.size()) + '\0' + header +
                           data));
  }

  const std::string path_ =
      testing::TempDir() + "checker " + std::to_string(getpid());
};

TEST_F(CheckerFiles, NpyInAnyOrderOfBytesAndAxes) {
  EXPECT_EQ(Npy("{'descr': '|u1', 'fortran_order': True, 'shape': (2, 3), }",
                "adbecf")
                .bytes,
            "abcdef");
  EXPECT_EQ(
      Npy("{'descr': '>i2', 'fortran_order': False, 'shape': (2,), }", "badc")
          .bytes,
      "abcd");
  EXPECT_EQ(
      Npy("{'descr': '<f4', 'fortran_order': False, 'shape': (), }", "abcd")
          .dims,
      Shape{1});
  EXPECT_THAT([this] { Npy("{'descr': '|O', 'shape': (1,), }", "pickled"); },
              testing::ThrowsMessage<std::runtime_error>(
                  HasSubstr("holds |O, which is no type of tensor")));
}

TEST_F(CheckerFiles, ASavedCaseKeepsEveryMember) {
  TensorData sparse{{1, 1},
                    phi::DataType::UINT8,
                    phi::DataLayout::NHWC,
                    {},
                    true,
                    "a",
                    "gpu:1",
                    10,
                    {3},
                    {1}};
  Case call{"f",
            {{"X", {sparse, {}}}},
            {{"limit", INFINITY}},
            {{"Out", {true, false}}},
            7};
  call.earlier = {call};
  call.in_place = {{"Out", "X"}};
  call.held["Out"] = {EmptySelectedRows()};
  call.build_time = call.same_variable = call.damaged =
      call.moved_by_registration = true;
  call.device = 1;
  call.kernel_type = phi::DataType::INT8;
  nlohmann::json saved =
      nlohmann::json::parse(JsonText(SavedCase(call, "cpu")));
  EXPECT_EQ(wire::Bytes(ReadSavedCase(saved)), wire::Bytes(call));
  saved["version"] = 3;
  EXPECT_THAT(
      [&] { ReadSavedCase(saved); },
      testing::ThrowsMessage<std::exception>(HasSubstr("format version 3")));
}

TEST_F(CheckerFiles, AStoredSuiteOfVersionOneOpens) {
  const auto suite = [](const std::string& result) {
    const std::string tensor =
        R"([{"dims": [1], "dtype": "float32", "layout": "NCHW", "lod": [], "base64": ")";
    const std::string inputs =
        R"("inputs": {"X": )" + tensor + R"(AACAPw=="}]})";
    return R"({"version": 1, "op": "affine", "backend": "cpu", "tolerance": 0, "shape_in_kernel": false, "any_lod_level": false,
      "cases": [{"call": {"op": "affine", "seed": 1, "kernel_type": "float32", "outputs": {"Out": [true]},
      "attrs": {"factor": {"type": "float", "value": 2}}, )" +
           inputs + R"(}, "result": {)" + inputs + R"(, "outputs": {"Out": )" +
           tensor + result + R"("}]}, "inferred": {}}}]})";
  };
  const StoredCasesResult two = RunStoredCases(Holding(suite("AAAAQA==")), 0);
  EXPECT_EQ(two.cases, 1);
  EXPECT_THAT(two.failures, testing::IsEmpty());
  EXPECT_THAT(RunStoredCases(Holding(suite("AABAQA==")), 0).failures,
              testing::ElementsAre(HasSubstr("original 3, port 2")));
}

}  // namespace
}  // namespace fluid2phi::checker
