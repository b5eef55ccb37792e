#pragma once

#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "paddle/phi/core/dense_tensor.h"

namespace phi {

// Some rows of a tensor of `height` rows: value()[i] is row rows()[i].
class SelectedRows : public TensorBase {
 public:
  SelectedRows() = default;
  SelectedRows(std::vector<int64_t> rows, int64_t height)
      : rows_(std::move(rows)), height_(height) {}

  // Through value(), which may be a derived class's.
  SelectedRows(const SelectedRows& other)
      : value_(other.value()),
        rows_(other.rows_),
        index_of_id_(other.index_of_id_),
        height_(other.height_) {}
  SelectedRows& operator=(const SelectedRows& other);

  // Virtual, so that fluid's class can hold its own kind of tensor.
  virtual const DenseTensor& value() const { return value_; }
  virtual DenseTensor* mutable_value() { return &value_; }

  int64_t height() const { return height_; }
  void set_height(int64_t height) { height_ = height; }
  const std::vector<int64_t>& rows() const { return rows_; }
  std::vector<int64_t>* mutable_rows() { return &rows_; }
  void set_rows(const std::vector<int64_t>& rows) { rows_ = rows; }

  bool HasKey(int64_t row) const;
  // The position of `row` in rows(). Throws NotFound.
  int64_t Index(int64_t row) const;

  // As a hash table from ids to rows of value(). After a change to rows(),
  // call SyncIndex() before the other three.
  void SyncIndex();
  // -1 if `id` is absent.
  int64_t GetIndexFromId(int64_t id) const;
  // An absent id gives -1 if `is_test`, else the next free row if `auto_grown`,
  // else throws NotFound.
  int64_t AutoGrownIndex(int64_t id, bool auto_grown, bool is_test = false);
  // Copies the row of each of `ids` to `rows`, on the CPU; zeros for index -1.
  void Get(const DenseTensor& ids, DenseTensor* rows, bool auto_grown = false,
           bool is_test = false);

  // The shape of the whole tensor, where dims() is that of value().
  DDim GetCompleteDims() const;

  int64_t numel() const override { return value().numel(); }
  const DDim& dims() const override { return value().dims(); }
  DataType dtype() const override { return value().dtype(); }
  const Place& place() const override { return value().place(); }
  bool initialized() const override { return value().initialized(); }
  bool has_allocation() const override { return value().has_allocation(); }

 private:
  DataLayout Layout() const override { return value().layout(); }
  ::fluid2phi::internal::TensorKind Kind() const final {
    return ::fluid2phi::internal::TensorKind::kSelectedRows;
  }

  DenseTensor value_;
  std::vector<int64_t> rows_;
  std::unordered_map<int64_t, int64_t> index_of_id_;
  int64_t height_ = 0;
};

}  // namespace phi
