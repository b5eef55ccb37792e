#pragma once
inline float& Gain() { static float gain = 1; return gain; }
inline float offset = 0;
extern float bias;
struct Limits { static float most; };
template <typename T>
struct PerType { static T value; };
template <typename T>
T PerType<T>::value = 0;
inline thread_local int depth = 0;
inline int NextTicket() { static int last = 0; return ++last; }
inline int NextSeat() { static int last = 0; return ++last; }
float Scale();
void SetScale(float scale);
