// The sums of selected_rows_functor.h.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "paddle/fluid/framework/operator.h"
#include "paddle/fluid/platform/for_range.h"
#include "paddle/phi/kernels/funcs/math_function.h"

namespace paddle {
namespace operators {
namespace math {

// For one target row after another, so that no two threads write one element.
template <typename T>
struct AddRowsElement {
  HOSTDEVICE void operator()(size_t i) const {
    const size_t group = i / width;
    T& sum = to[targets[group] * width + i % width];
    for (size_t term = starts[group]; term < starts[group + 1]; ++term)
      sum += from[sources[term] * width + i % width];
  }
  const T* from;
  const size_t* sources;
  const size_t* starts;
  const int64_t* targets;
  T* to;
  size_t width;
};

// Adds row i of `from` to row `rows[i]` of `to`.
template <typename DeviceContext, typename T>
void AddRows(const DeviceContext& dev_ctx, const T* from,
             const std::vector<int64_t>& rows, size_t width, T* to) {
  std::map<int64_t, std::vector<size_t>> by_target;
  for (size_t i = 0; i < rows.size(); ++i) by_target[rows[i]].push_back(i);
  framework::Vector<size_t> sources;
  framework::Vector<size_t> starts(1, 0);
  framework::Vector<int64_t> targets;
  for (const auto& group : by_target) {
    targets.push_back(group.first);
    sources.insert(sources.end(), group.second.begin(), group.second.end());
    starts.push_back(sources.size());
  }
  const platform::Place place = dev_ctx.GetPlace();
  platform::ForRange<DeviceContext>(dev_ctx, targets.size() * width)(
      AddRowsElement<T>{from, sources.Data(place), starts.Data(place),
                        targets.Data(place), to, width});
}

template <typename DeviceContext, typename T>
struct SelectedRowsAddToTensor {
  void operator()(const DeviceContext& dev_ctx,
                  const framework::SelectedRows& sparse,
                  framework::Tensor* dense) {
    if (sparse.rows().empty()) return;
    const int64_t width = sparse.value().numel() / sparse.rows().size();
    PADDLE_ENFORCE_EQ(sparse.height() == dense->dims()[0] &&
                          width * sparse.height() == dense->numel(),
                      true,
                      platform::errors::InvalidArgument(
                          "The rows are of a tensor of another shape."));
    AddRows(dev_ctx, sparse.value().data<T>(), sparse.rows(), width,
            dense->data<T>());
  }
};

namespace scatter {

// The result has each row once, in rising order. Only on a CPU, rows that are
// all distinct keep their order unless `sorts` is set.
template <typename DeviceContext, typename T>
struct MergeAdd {
  framework::SelectedRows operator()(const DeviceContext& dev_ctx,
                                     const framework::SelectedRows& term,
                                     bool sorts) {
    framework::SelectedRows sum;
    (*this)(dev_ctx, term, &sum, sorts);
    return sum;
  }

  void operator()(const DeviceContext& dev_ctx,
                  const framework::SelectedRows& term,
                  framework::SelectedRows* sum, bool sorts) {
    (*this)(dev_ctx, std::vector<const framework::SelectedRows*>{&term}, sum,
            sorts);
  }

  void operator()(const DeviceContext& dev_ctx,
                  const std::vector<const framework::SelectedRows*>& terms,
                  framework::SelectedRows* sum, bool sorts) {
    std::vector<int64_t> rows;
    int64_t height = 0;
    int64_t width = 0;
    for (const framework::SelectedRows* term : terms) {
      if (term->rows().empty()) continue;
      PADDLE_ENFORCE_EQ(
          rows.empty() ||
              (term->height() == height && term->value().dims()[1] == width),
          true,
          platform::errors::InvalidArgument("The terms differ in shape."));
      height = term->height();
      width = term->value().dims()[1];
      rows.insert(rows.end(), term->rows().begin(), term->rows().end());
    }
    if (rows.empty()) return;
    const std::set<int64_t> distinct(rows.begin(), rows.end());
    if (sorts || distinct.size() < rows.size() ||
        !platform::is_cpu_place(dev_ctx.GetPlace()))
      rows.assign(distinct.begin(), distinct.end());
    std::map<int64_t, int64_t> positions;
    for (size_t i = 0; i < rows.size(); ++i) positions[rows[i]] = i;

    sum->set_height(height);
    sum->set_rows(rows);
    framework::Tensor* values = sum->mutable_value();
    values->Resize({static_cast<int64_t>(rows.size()), width});
    T* sums = values->mutable_data<T>(dev_ctx.GetPlace());
    phi::funcs::SetConstant<DeviceContext, T>()(dev_ctx, values,
                                                static_cast<T>(0));
    for (const framework::SelectedRows* term : terms) {
      std::vector<int64_t> targets;
      for (const int64_t row : term->rows()) targets.push_back(positions[row]);
      if (!targets.empty())
        AddRows(dev_ctx, term->value().data<T>(), targets, width, sums);
    }
  }
};

}  // namespace scatter
}  // namespace math
}  // namespace operators
}  // namespace paddle
