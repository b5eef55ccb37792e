// Where Boost is not installed: BOOST_PP_REPEAT, as far as a tensor has axes.
#pragma once

#if __has_include_next(<boost/preprocessor/repetition/repeat.hpp>)
#include_next <boost/preprocessor/repetition/repeat.hpp>
#else
#define BOOST_PP_REPEAT(count, macro, data) FLUID2PHI_REPEAT(count, macro, data)
#define FLUID2PHI_REPEAT(count, m, d) FLUID2PHI_REPEAT_##count(m, d)
#define FLUID2PHI_REPEAT_0(m, d)
#define FLUID2PHI_REPEAT_1(m, d) m(2, 0, d)
#define FLUID2PHI_REPEAT_2(m, d) FLUID2PHI_REPEAT_1(m, d) m(2, 1, d)
#define FLUID2PHI_REPEAT_3(m, d) FLUID2PHI_REPEAT_2(m, d) m(2, 2, d)
#define FLUID2PHI_REPEAT_4(m, d) FLUID2PHI_REPEAT_3(m, d) m(2, 3, d)
#define FLUID2PHI_REPEAT_5(m, d) FLUID2PHI_REPEAT_4(m, d) m(2, 4, d)
#define FLUID2PHI_REPEAT_6(m, d) FLUID2PHI_REPEAT_5(m, d) m(2, 5, d)
#define FLUID2PHI_REPEAT_7(m, d) FLUID2PHI_REPEAT_6(m, d) m(2, 6, d)
#define FLUID2PHI_REPEAT_8(m, d) FLUID2PHI_REPEAT_7(m, d) m(2, 7, d)
#define FLUID2PHI_REPEAT_9(m, d) FLUID2PHI_REPEAT_8(m, d) m(2, 8, d)
#endif
