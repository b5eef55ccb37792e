#include "paddle/phi/core/selected_rows.h"

#include <algorithm>
#include <cstring>

namespace phi {

SelectedRows& SelectedRows::operator=(const SelectedRows& other) {
  if (this == &other) return *this;
  *mutable_value() = other.value();
  rows_ = other.rows_;
  index_of_id_ = other.index_of_id_;
  height_ = other.height_;
  return *this;
}

bool SelectedRows::HasKey(int64_t row) const {
  return std::find(rows_.begin(), rows_.end(), row) != rows_.end();
}

int64_t SelectedRows::Index(int64_t row) const {
  const auto found = std::find(rows_.begin(), rows_.end(), row);
  PADDLE_ENFORCE(found != rows_.end(),
                 errors::NotFound("Row %d is not selected.", row));
  return found - rows_.begin();
}

DDim SelectedRows::GetCompleteDims() const {
  DDim complete = dims();
  if (complete.size() < 1) return {height_};
  complete[0] = height_;
  return complete;
}

void SelectedRows::SyncIndex() {
  index_of_id_.clear();
  for (size_t index = 0; index < rows_.size(); ++index)
    index_of_id_[rows_[index]] = static_cast<int64_t>(index);
}

int64_t SelectedRows::GetIndexFromId(int64_t id) const {
  const auto found = index_of_id_.find(id);
  return found == index_of_id_.end() ? -1 : found->second;
}

int64_t SelectedRows::AutoGrownIndex(int64_t id, bool auto_grown,
                                     bool is_test) {
  const int64_t known = GetIndexFromId(id);
  if (known >= 0 || is_test) return known;
  PADDLE_ENFORCE(auto_grown, errors::NotFound("The table has no id %d.", id));
  PADDLE_ENFORCE_EQ(
      index_of_id_.size(), rows_.size(),
      errors::PreconditionNotMet("The rows have changed: call SyncIndex()."));
  const auto next = static_cast<int64_t>(rows_.size());
  PADDLE_ENFORCE_LT(next, dims().at(0),
                    errors::InvalidArgument("The table is full."));
  rows_.push_back(id);
  return index_of_id_[id] = next;
}

void SelectedRows::Get(const DenseTensor& ids, DenseTensor* rows,
                       bool auto_grown, bool is_test) {
  if (ids.numel() == 0) return;
  const int64_t width = product(slice_ddim(dims(), 1, dims().size()));
  PADDLE_ENFORCE(
      rows->dtype() == dtype() && rows->numel() >= ids.numel() * width,
      errors::InvalidArgument(
          "The output needs one row of the table's width and type per id."));
  const size_t bytes = width * SizeOf(dtype());
  const auto* table = static_cast<const char*>(value().data());
  auto* target = static_cast<char*>(rows->data());
  for (int64_t i = 0; i < ids.numel(); ++i, target += bytes) {
    const int64_t index =
        AutoGrownIndex(ids.data<int64_t>()[i], auto_grown, is_test);
    if (index < 0) {
      std::memset(target, 0, bytes);
    } else {
      std::memcpy(target, table + index * bytes, bytes);
    }
  }
}

}  // namespace phi
