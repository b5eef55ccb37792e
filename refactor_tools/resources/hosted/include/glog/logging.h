// The ports' stand-in for glog, with what the real header brings along and an
// original may count on.
#pragma once

#include <gflags/gflags.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <cinttypes>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <iomanip>
#include <vector>

#include "../../../include/glog/logging.h"
