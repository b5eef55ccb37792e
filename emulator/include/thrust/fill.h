// fluid's headers include this, so it is empty where Thrust is not installed.
#pragma once

#if __has_include_next(<thrust/fill.h>)
#include_next <thrust/fill.h>
#endif
