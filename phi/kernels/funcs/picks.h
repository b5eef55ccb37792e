#pragma once

#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "funcs/walk.h"

namespace fluid2phi::kernels {

// What index tensors and masks pick from a view, as fluid2phi/indexing.h
// describes. Each pick is a sub-array: the axes that are not indexed. Only
// indices on the host can be read or visited.
class Picks {
 public:
  // Checks the shapes alone.
  Picks(const View& source, const std::vector<View>& indices,
        const std::vector<int64_t>& index_axes, int result_axis);

  // Counts what masks pick, and checks all bounds, so that a write cannot fail
  // half way. Before that, the number of a mask's picks is -1.
  void ReadIndices();
  bool was_read() const { return was_read_; }
  phi::DDim ResultShape() const;

  // Whether the only index is a mask, and all its picks get the same value.
  bool IsOneValueForAll(const View& value) const;
  // If so: the two, with the shape of the source.
  struct Masked {
    View value, mask;
  };
  Masked AsMasked(const View& value, const View& mask) const;

  // A view of the result's shape, taken apart.
  struct Parts {
    View along_picks, of_one_pick;
  };
  Parts Split(const View& result) const;
  const View& first_pick() const { return unindexed_; }
  // In bytes: no two picks are further apart.
  int64_t SpanInSource() const;

  // If the only index holds integers: they, which may be negative, and the axis
  // that they index.
  struct List {
    const int64_t* positions;
    int64_t size, stride;
  };
  std::optional<List> AsOneList() const;

  // For each pick in order, its offset in the source and in `along_picks`, in
  // bytes. There must be an index.
  struct Batch {
    const int64_t* in_source;
    const int64_t* in_result;
    int64_t count;
  };
  using BatchVisitor = absl::FunctionRef<void(const Batch&)>;
  int64_t count() const { return product(shape_); }
  // A mask is read from its start, so it takes only the whole range.
  bool divisible() const { return !is_one_mask_; }
  void VisitBatches(const View& along_picks, int64_t begin, int64_t end,
                    BatchVisitor visit) const;

 private:
  struct Index {
    View values;
    // The axes of the source that it indexes, and the first one's number.
    View axes;
    int first_axis;
    // Of a mask among other indices: the offsets that it picks.
    std::vector<int64_t> offsets;
  };

  void BroadcastIndices(const std::vector<phi::DDim>& shapes);

  View source_;
  View unindexed_;
  int result_axis_;
  std::vector<Index> indices_;
  bool is_one_mask_ = false;
  bool was_read_ = false;
  phi::DDim shape_;
};

}  // namespace fluid2phi::kernels
