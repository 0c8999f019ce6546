// The pixel stage: depth-tests, shades and textures a part of one row, four pixels at a time.

#pragma once
#include "canvas.h"

// Four adjacent pixels of a run, or the change from them to the next four. `u` and `v` are in texels, times `depth`.
typedef struct { Floats depth, u, v; Words color; } Quad;

// Takes the values at one pixel, and their change per pixel. `uv` is in repeats of the texture, times the depth.
INLINE Quad quad_at(float depth, float depth_step, Floats color, Floats color_step, Floats uv, Floats uv_step,
                    Texture texture) {
  static const Words PIXEL = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
  float size = 1 << texture.bits;
  // Half a texel is taken off, so that rounding to the nearest rounds down.
  uv = uv * size - 0.5f * depth, uv_step = uv_step * size - 0.5f * depth_step;
  return (Quad){depth + depth_step * LANE, uv.x + uv_step.x * LANE, uv.y + uv_step.y * LANE,
                broadcast(color) + broadcast(color_step) * PIXEL};
}

INLINE Quad quad_step(float depth_step, Floats color_step, Floats uv_step, Texture texture) {
  uv_step = (uv_step * (float)(1 << texture.bits) - 0.5f * depth_step) * LANES;
  return (Quad){depth_step * LANES, uv_step.x, uv_step.y, broadcast(color_step) * LANES};
}

INLINE Quad advanced(Quad quad, Quad step) {
  return (Quad){quad.depth + step.depth, quad.u + step.u, quad.v + step.v, quad.color + step.color};
}

INLINE Ints gather(const int32_t *values, Ints at) {
#ifdef __wasm32__  // An address fits a lane, so all four take one addition.
  at = (at << 2) + (int32_t)values;
  return (Ints){*(const int32_t *)at.x, *(const int32_t *)at.y, *(const int32_t *)at.z, *(const int32_t *)at.w};
#else
  return (Ints){values[at.x], values[at.y], values[at.z], values[at.w]};
#endif
}

// Returns the colours of four pixels, and clears the lanes of `mask` in which the texture is cut out.
INLINE Ints shaded(Quad quad, Texture texture, int textured, Ints *mask) {
  if (!textured) return narrowed(quad.color >> 8);
  Floats w = 1 / quad.depth;
  Ints wrap = (1 << texture.bits) - 1, at = (rounded(quad.u * w) & wrap) | (rounded(quad.v * w) & wrap) << texture.bits;
  Ints texel = gather(texture.texels, at);
  *mask &= texel < 0;  // alpha is 128, or 0 where it is cut out
  return saturated((quad.color >> 8) * widened(texel) >> 7);
}

INLINE void blend(Ints *colors, Floats *depths, Ints mask, Ints color, Floats depth) {
  *depths = mask ? depth : *depths, *colors = mask ? color : *colors;
}

// Draws `count` pixels, which is at least one, from index `first` of the buffers.
INLINE void shade_run(const Canvas *canvas, int first, int count, Quad quad, Quad step, Texture texture, int textured) {
  Ints *colors = (Ints *)(canvas->color + first);
  Floats *depths = (Floats *)(canvas->depth + first);
#pragma nounroll
  for (; count > 2 * LANES; count -= 2 * LANES, colors += 2, depths += 2) {
    Quad next = advanced(quad, step);
    Ints mask = quad.depth > depths[0], next_mask = next.depth > depths[1];
    if (!textured || any(mask | next_mask)) {  // Only a texture costs more than a branch that is hard to predict.
      Ints color = shaded(quad, texture, textured, &mask), next_color = shaded(next, texture, textured, &next_mask);
      if (textured && all(mask & next_mask)) {
        colors[0] = color, colors[1] = next_color, depths[0] = quad.depth, depths[1] = next.depth;
      } else {
        blend(colors, depths, mask, color, quad.depth);
        blend(colors + 1, depths + 1, next_mask, next_color, next.depth);
      }
    }
    quad = advanced(next, step);
  }
  // Both halves of the end are drawn even if one is empty, which is quicker than a branch that cannot be predicted.
  for (int half = 0; half < 2; half++, quad = advanced(quad, step)) {
    if (textured && count <= half * LANES) break;
    Ints mask = (quad.depth > depths[half]) & (LANE_INDEX + half * LANES < count);
    if (textured && !any(mask)) continue;
    Ints color = shaded(quad, texture, textured, &mask);
    blend(colors + half, depths + half, mask, color, quad.depth);
  }
}
