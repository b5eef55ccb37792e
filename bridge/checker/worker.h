#pragma once

#include <sys/types.h>

#include <string>

#include "checker/case.h"
#include "fluid2phi/routing.h"

namespace fluid2phi::checker {

// Throws if the library cannot be loaded. Its symbols stay its own.
void LoadLibrary(const std::string& path);

// A child process that runs cases on one route. A crash or a hang costs that
// case, and the next one gets a new child.
class Worker {
 public:
  // The child loads `library` first, unless that is empty.
  Worker(Route route, phi::Place place, std::string library)
      : route_(route), place_(place), library_(std::move(library)) {}
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() { Stop(); }

  Outcome Run(const Case& call, uint8_t poison);
  // Returns the child's wait status.
  int Stop();

 private:
  void Start();
  [[noreturn]] void Serve(int socket) const;

  Route route_;
  phi::Place place_;
  std::string library_;
  pid_t child_ = -1;
  int socket_ = -1;
};

}  // namespace fluid2phi::checker
