// The margins that a GPU's tensors get, tried on the host's memory.
#include <gmock/gmock.h>

#include "cases/case.h"
#include "checker/run/fenced_memory.h"

namespace fluid2phi::checker {
namespace {

constexpr int kBlockBytes = 12;

class Fences : public testing::Test {
 protected:
  char* Allocate() {
    return static_cast<char*>(memory_.Allocate(0, kBlockBytes));
  }
  bool ShowsAWriteAt(int offset) {
    char* block = Allocate();
    block[offset] = 0;
    memory_.Free(0, block, kBlockBytes);
    return memory_.TakeStrayWrite();
  }

  std::shared_ptr<Device> host_ = DeviceOf(phi::CPUPlace());
  FencedMemory memory_{host_.get()};
};

TEST_F(Fences, OnlyAWriteOutsideTheBlockShows) {
  for (const int offset : {-5000, -1, kBlockBytes, 5000})
    EXPECT_TRUE(ShowsAWriteAt(offset)) << offset;
  for (const int offset : {0, kBlockBytes - 1})
    EXPECT_FALSE(ShowsAWriteAt(offset)) << offset;
}

TEST_F(Fences, AReadInOrAroundAFreshBlockFindsPoison) {
  char* block = Allocate();
  EXPECT_EQ(std::string(block - 100, 200),
            std::string(200, static_cast<char>(kFirstPoison)));
  memory_.Free(0, block, kBlockBytes);
}

}  // namespace
}  // namespace fluid2phi::checker
