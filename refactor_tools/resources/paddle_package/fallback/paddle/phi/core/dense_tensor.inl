// The members of DenseTensor that ports call. The wheels of Paddle 2 leave out
// the file that declares them, and their library defines those without a body.
#define WRAPPER_FOR_PADDLE_2
public:
bool IsInitialized() const { return holder_ != nullptr; }
bool IsSharedBufferWith(const DenseTensor& other) const {
  return holder_ != nullptr && holder_ == other.holder_;
}
DenseTensor& ShareDataNoCheckWith(const DenseTensor& other) {
  const LoD kept = lod();
  (*this = other).set_lod(kept);
  return *this;
}
explicit DenseTensor(DataType dtype);
size_t memory_size() const;
void ResetHolder(const std::shared_ptr<Allocation>& holder);
void set_type(DataType type);
void set_layout(DataLayout layout);
void set_lod(const LoD& lod);
LoD* mutable_lod();
size_t NumLevels() const;
size_t NumElements(size_t level = 0) const;
DenseTensor& ShareDataWith(const DenseTensor& other);
void ShareBufferWith(const DenseTensor& other, bool only_buffer = false);
DenseTensor Slice(int64_t begin, int64_t end) const;
std::vector<DenseTensor> Split(int64_t size, int64_t axis) const;
std::vector<DenseTensor> Chunk(int64_t count, int64_t axis) const;
