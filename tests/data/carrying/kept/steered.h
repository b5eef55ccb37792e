#pragma once
#ifdef WANTS_THREE  // [#ifdef]
static int Steered() { return 3; }
#else  // [#else]
static int Steered() { return 0; }
#endif  // [#endif]
