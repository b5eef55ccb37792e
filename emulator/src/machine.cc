#include "machine.h"

#include <algorithm>
#include <utility>

#include "fluid2phi/emulator/launch.h"

namespace fluid2phi::emulator {
namespace {

// A launch blocks on hardware too, when its queue is full.
constexpr size_t kQueueLength = 256;

}  // namespace

// It is never destroyed, since static objects may free memory at any time.
Machine::Locked::Locked()
    : machine_([] {
        static auto* const kMachine = new Machine;
        return kMachine;
      }()),
      lock_(machine_->mutex_) {}

Machine::Machine() {
  for (int device = 0; device < kDevices; ++device)
    defaults_[device] = std::make_shared<Stream>(Stream{device, true});
}

cudaStream_t Machine::CreateStream(bool is_blocking) {
  const auto stream =
      std::make_shared<Stream>(Stream{current_device, is_blocking});
  auto* handle = reinterpret_cast<cudaStream_t>(stream.get());
  streams_[handle] = stream;
  return handle;
}

void Machine::DestroyStream(cudaStream_t handle) {
  WaitFor(EndOf(streams_.at(handle)));
  streams_.erase(handle);
}

std::shared_ptr<Stream> Machine::Find(cudaStream_t handle) const {
  if (handle == nullptr) return defaults_[current_device];
  const auto found = streams_.find(handle);
  return found != streams_.end() ? found->second : nullptr;
}

StreamPoint Machine::EndOf(const std::shared_ptr<Stream>& stream) {
  return {stream, stream->done + stream->queue.size()};
}

void Machine::Queue(const std::shared_ptr<Stream>& stream, Stream::Work work) {
  const std::shared_ptr<Stream>& by_default = defaults_[stream->device];
  if (stream == by_default) {
    for (const auto& [handle, other] : streams_) {
      if (other->device == stream->device && other->is_blocking)
        work.after.push_back(EndOf(other));
    }
  } else if (stream->is_blocking) {
    work.after.push_back(EndOf(by_default));
  }
  stream->queue.push_back(std::move(work));
  stream->last_use = ++uses_;
  if (!schedule.delays_work || stream->queue.size() > kQueueLength)
    WaitFor(EndOf(stream));
}

void Machine::RunUpTo(const StreamPoint& point) {
  Stream& stream = *point.stream;
  while (stream.done < point.count) {
    const Stream::Work work = std::move(stream.queue.front());
    stream.queue.pop_front();
    ++stream.done;
    for (const StreamPoint& earlier : work.after) RunUpTo(earlier);
    if (!work.run) continue;
    working_device_ = stream.device;
    memory.SetAccessible(true);
    try {
      work.run();
    } catch (Fault& raised) {
      if (!fault) fault = std::move(raised);
    }
  }
}

cudaError_t Machine::WaitFor(const StreamPoint& point) {
  // Work that waits has nothing before it that is still queued.
  if (!working_device_) {
    struct Closer {
      ~Closer() {
        machine->working_device_.reset();
        machine->memory.SetAccessible(false);
      }
      Machine* machine;
    } const closer{this};
    RunUpTo(point);
  }
  return fault ? fault->status : cudaSuccess;
}

cudaError_t Machine::WaitForDevice(int device) {
  std::vector<std::shared_ptr<Stream>> streams = {defaults_[device]};
  for (const auto& [handle, stream] : streams_) {
    if (stream->device == device) streams.push_back(stream);
  }
  // The latest first, so that work which is not ordered happens out of order.
  std::sort(streams.begin(), streams.end(), [](const auto& a, const auto& b) {
    return a->last_use > b->last_use;
  });
  for (const std::shared_ptr<Stream>& stream : streams) WaitFor(EndOf(stream));
  return fault ? fault->status : cudaSuccess;
}

void Machine::WaitForAllDevices() {
  for (int device = 0; device < kDevices; ++device) WaitForDevice(device);
}

void Machine::BeginHostWork() {
  mutex_.lock();
  WaitForDevice(current_device);
  working_device_ = current_device;
  memory.SetAccessible(true);
}

void Machine::EndHostWork() {
  memory.SetAccessible(false);
  working_device_.reset();
  mutex_.unlock();
}

DeviceAccess::DeviceAccess()
    : is_outermost_(!Machine::Locked()->working_device()) {
  if (is_outermost_) Machine::Locked()->BeginHostWork();
}

DeviceAccess::~DeviceAccess() {
  if (is_outermost_) Machine::Locked()->EndHostWork();
}

void SetSchedule(const Schedule& schedule) {
  const Machine::Locked machine;
  machine->WaitForAllDevices();
  machine->schedule = schedule;
  machine->launches = 0;
}

std::string TakeFault() {
  const Machine::Locked machine;
  machine->WaitForAllDevices();
  last_error = cudaSuccess;
  return std::exchange(machine->fault, std::nullopt).value_or(Fault()).text;
}

cudaError_t QueueHostWork(cudaStream_t handle, std::function<void()> work) {
  const Machine::Locked machine;
  const std::shared_ptr<Stream> stream = machine->Find(handle);
  if (!stream || stream->device != current_device)
    return Noted(cudaErrorInvalidResourceHandle);
  machine->Queue(stream, {{}, [work = std::move(work)] {
                            if (!Machine::Locked()->fault) work();
                          }});
  return cudaSuccess;
}

cudaError_t RunHostWork(cudaStream_t handle,
                        const std::function<void()>& work) {
  const Machine::Locked machine;
  if (machine->working_device()) {
    work();
    return cudaSuccess;
  }
  const cudaError_t status = QueueHostWork(handle, work);
  return status != cudaSuccess ? status : cudaStreamSynchronize(handle);
}

}  // namespace fluid2phi::emulator
