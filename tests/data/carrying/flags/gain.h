#pragma once
constexpr int kGain = GAIN;
inline int SharedGain() { return kGain; }
