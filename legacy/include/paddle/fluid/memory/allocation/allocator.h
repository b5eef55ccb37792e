#pragma once

#include "paddle/fluid/memory/malloc.h"
