#pragma once

#include <stand_ins/thrust_iterators.h>
