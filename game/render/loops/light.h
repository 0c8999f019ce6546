// A warm sun and a cool sky.

#pragma once
#include "canvas.h"

static const Floats SUNLIGHT = {0.62f, 0.52f, 0.33f}, FROM_SKY = {0.60f, 0.68f, 0.80f}, FROM_GROUND = {0.52f, 0.53f, 0.50f};

// For four normals at once. `sun` is the share of the light that is direct.
typedef struct { Floats channels[3], sun; } Light;

// From how far each normal points at the sun, and at the sky.
INLINE Light light_on(Floats sunward, Floats upward) {
  Floats direct = greater(sunward, 0), sky = upward * 0.5f + 0.5f;
  Floats bounce = (sunward - direct) * 0.07f;  // so that two shaded faces of a box still differ
  direct *= 1.2f - 0.2f * direct;
  Light light;
  for (int i = 0; i < 3; i++)
    light.channels[i] = direct * SUNLIGHT[i] + bounce + FROM_GROUND[i] + (FROM_SKY[i] - FROM_GROUND[i]) * sky;
  light.sun = direct * SUNLIGHT.x / light.channels[0];
  return light;
}
