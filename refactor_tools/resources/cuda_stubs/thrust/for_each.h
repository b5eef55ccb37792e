#pragma once

#include <stand_ins/thrust_algorithms.h>
