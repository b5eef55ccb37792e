// The GoogleTest suite of fluid2phi_add_case_tests(): one test for each file
// OPERATOR.BACKEND.json in the folder that the first argument names.
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <set>

#include "fluid2phi/stored_cases.h"

namespace {

namespace fs = std::filesystem;

class StoredCases : public testing::Test {
 public:
  explicit StoredCases(fs::path file) : file_(std::move(file)) {}

  void TestBody() override {
    constexpr size_t kShown = 5;
    if (file_.stem().extension() == ".gpu" &&
        (!FLUID2PHI_CASES_ON_GPU ||
         (!fs::exists("/dev/nvidiactl") && !fs::exists("/dev/dxg"))))
      GTEST_SKIP() << "no GPU, or built without FLUID2PHI_WITH_GPU";
    const fluid2phi::StoredCasesResult result =
        fluid2phi::RunStoredCases(file_, FLUID2PHI_CASES_TOLERANCE);
    RecordProperty("cases", result.cases);
    EXPECT_GT(result.cases, 0) << file_;
    EXPECT_EQ(result.failures.size(), 0U)
        << "of " << result.cases << " cases in " << file_;
    for (size_t i = 0; i < std::min(kShown, result.failures.size()); ++i)
      ADD_FAILURE() << result.failures[i];
  }

 private:
  fs::path file_;
};

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const fs::path folder = argc > 1 ? argv[1] : ".";
  std::error_code error;
  std::set<fs::path> files;
  for (fs::directory_iterator entry(folder, error);
       !error && entry != fs::end(entry); entry.increment(error)) {
    if (entry->path().extension() == ".json" &&
        entry->path().stem().has_extension())
      files.insert(entry->path());
  }
  if (files.empty()) {
    std::cerr
        << folder
        << " holds no exported cases. Give their folder as the argument.\n";
    return 2;
  }
  for (const fs::path& file : files) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): GoogleTest owns
    // the factory.
    testing::RegisterTest(
        file.stem().stem().c_str(), file.stem().extension().c_str() + 1,
        nullptr, nullptr, __FILE__, __LINE__,
        [file]() -> testing::Test* { return new StoredCases(file); });
  }
  return RUN_ALL_TESTS();
}
