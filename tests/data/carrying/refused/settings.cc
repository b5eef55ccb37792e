#include "settings.h"

float bias = 0;
float Limits::most = 6;
static float scale = 1;
float Scale() { return scale; }
void SetScale(float value) { scale = value; }
