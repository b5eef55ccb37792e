#include "paddle/phi/core/selected_rows.h"

#include <algorithm>

namespace phi {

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

}  // namespace phi
