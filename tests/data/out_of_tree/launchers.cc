// Their callers declare them for themselves.
static int Divided(int value, int divisor) { return value / divisor; }

extern "C" int halved(int value) { return Divided(value, 2); }

template <typename T>
T negated(T value) { return -value; }
template int negated<int>(int);
