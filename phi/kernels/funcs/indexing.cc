#include "funcs/indexing.h"

#include <cstring>
#include <list>

#include "cpu/cpu_engine.h"
#include "funcs/picks.h"
#include "paddle/phi/core/tensor_utils.h"

namespace fluid2phi::kernels {
namespace {

using phi::DenseTensor;

// Gives views of inputs where and as they are needed, and owns the copies that
// this takes.
class Staging {
 public:
  // `written` is the memory that no view may overlap.
  Staging(const Engine& engine, const View& written)
      : engine_(engine), written_(written) {}

  View OnEnginesPlace(const DenseTensor& tensor) {
    const phi::Place& place = engine_.context().GetPlace();
    if (tensor.place() == place) return ViewOf(tensor);
    if (tensor.layout() != phi::DataLayout::STRIDED)
      return CopyTo(place, tensor);
    // A copy between places takes one run of memory.
    const phi::CPUContext host;
    Duplicate(CpuEngine(host), ViewOf(tensor), tensor.dtype());
    return CopyTo(place, copies_.back());
  }

  View Apart(const View& view) {
    return Overlap(view, written_) ? Duplicate(engine_, view, view.dtype)
                                   : view;
  }
  View As(phi::DataType dtype, const View& view) {
    return view.dtype != dtype ? Duplicate(engine_, view, dtype) : view;
  }

  // Their bounds are checked.
  Picks PicksOf(const View& part, const Indices& indices) {
    const DenseTensor& first = *indices.tensors.front();
    if (indices.tensors.size() == 1 && !IsHostMemory(first.place()) &&
        first.place() == engine_.context().GetPlace()) {
      // They are turned into offsets before anything is written.
      Picks unread(part, {ViewOf(first)}, indices.axes, indices.result_axis);
      if (engine_.TakesUnread(unread)) return unread;
    }
    std::vector<View> on_host;
    for (const DenseTensor* index : indices.tensors) {
      const bool usable =
          IsHostMemory(index->place()) && !Overlap(ViewOf(*index), written_);
      on_host.push_back(usable ? ViewOf(*index)
                               : CopyTo(phi::CPUPlace(), *index));
    }
    Picks picks(part, on_host, indices.axes, indices.result_axis);
    picks.ReadIndices();
    return picks;
  }

 private:
  View CopyTo(const phi::Place& place, const DenseTensor& tensor) {
    DenseTensor& copy = copies_.emplace_back();
    phi::Copy(::fluid2phi::internal::ContextForCopy(tensor.place(), place),
              tensor, place, /*blocking=*/true, &copy);
    return ViewOf(copy);
  }

  View Duplicate(const Engine& engine, const View& view, phi::DataType dtype) {
    const View copy =
        Scratch(engine, view.shape(), dtype, &copies_.emplace_back());
    engine.Assign(copy, view);
    return copy;
  }

  const Engine& engine_;
  View written_;
  std::list<DenseTensor> copies_;
};

// `out`, holding what x holds. In place, that costs nothing.
View StartFrom(const Engine& engine, const DenseTensor& x, DenseTensor* out) {
  const View source = ViewOf(x);
  const View target = Allocated(engine, out);
  if (target.data != source.data) engine.Assign(target, source);
  return target;
}

// Shifting one run of memory needs no staging.
bool MoveWithinHostMemory(const Engine& engine, const View& to,
                          const View& from) {
  if (to.dtype != from.dtype || !IsHostMemory(engine.context().GetPlace()))
    return false;
  const Walk walk = MakeWalk(to, from);
  const int64_t element = phi::SizeOf(to.dtype);
  if (walk.rank != 1 || walk.strides[0][0] != element ||
      walk.strides[0][1] != element)
    return false;
  std::memmove(to.data, from.data, walk.count * element);
  return true;
}

}  // namespace

void WriteElement(const Engine& engine, const DenseTensor& x,
                  const Slices& slices, const void* element, DenseTensor* out) {
  engine.Fill(Cut(StartFrom(engine, x, out), slices), element);
}

void WriteSlices(const Engine& engine, const DenseTensor& x,
                 const Slices& slices, const DenseTensor& value,
                 DenseTensor* out) {
  const View part = Cut(StartFrom(engine, x, out), slices);
  Staging staging(engine, part);
  const View source = staging.OnEnginesPlace(value);
  if (Overlap(part, source) && MoveWithinHostMemory(engine, part, source))
    return;
  engine.Assign(part, staging.Apart(source));
}

void WritePicks(const Engine& engine, const DenseTensor& x,
                const Slices& slices, const Indices& indices,
                const DenseTensor& value, DenseTensor* out) {
  if (indices.tensors.empty())
    return WriteSlices(engine, x, slices, value, out);
  const View part = Cut(StartFrom(engine, x, out), slices);
  Staging staging(engine, part);
  const View source = staging.Apart(staging.OnEnginesPlace(value));

  // One value under a mask needs no list of offsets, so the mask stays on the
  // device.
  if (indices.tensors.size() == 1 &&
      indices.tensors[0]->dtype() == phi::DataType::BOOL) {
    const DenseTensor& mask = *indices.tensors[0];
    const Picks shapes(part, {ViewOf(mask)}, indices.axes, indices.result_axis);
    if (shapes.IsOneValueForAll(source)) {
      const Picks::Masked masked =
          shapes.AsMasked(staging.As(part.dtype, source),
                          staging.Apart(staging.OnEnginesPlace(mask)));
      return engine.AssignWhere(part, masked.value, masked.mask);
    }
  }
  const Picks picks = staging.PicksOf(part, indices);
  engine.MovePicks(Engine::Move::kScatter, picks, source);
}

void Read(const Engine& engine, const DenseTensor& x, const Slices& slices,
          const Indices& indices, DenseTensor* out) {
  const View part = Cut(ViewOf(x), slices);
  if (indices.tensors.empty())
    return engine.Assign(Allocated(engine, out), part);
  Staging staging(engine, ShapeOnly({0}, x.dtype()));
  const Picks picks = staging.PicksOf(part, indices);
  engine.MovePicks(Engine::Move::kGather, picks,
                   Allocated(engine, &out->Resize(picks.ResultShape())));
}

void ReadGrad(const Engine& engine, const DenseTensor& out_grad,
              const Slices& slices, const Indices& indices,
              DenseTensor* x_grad) {
  const View whole = Allocated(engine, x_grad);
  Clear(engine, whole);
  const View part = Cut(whole, slices);
  if (indices.tensors.empty()) return engine.Assign(part, ViewOf(out_grad));
  Staging staging(engine, part);
  const Picks picks = staging.PicksOf(part, indices);
  engine.MovePicks(Engine::Move::kScatterAdd, picks,
                   staging.As(part.dtype, ViewOf(out_grad)));
}

}  // namespace fluid2phi::kernels
