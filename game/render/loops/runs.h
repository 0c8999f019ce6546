// The pixel stage: depth-tests, shades and textures a part of one row, eight pixels at a time.

#pragma once
#include "interpolation.h"

// Four adjacent pixels of a run.
typedef struct { Floats depth; Words color; } Quad;

// The change from one quad to another. A colour's is given for two pixels.
typedef struct { Floats depth; HalfWords color; } Step;

// A run's values at its first pixel, and their change per pixel. A place is in texels.
typedef struct { Floats place, place_step, color, color_step; } Run;

INLINE Quad first_quad(Run run) {
  static const Words PIXEL = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
  return (Quad){run.place.z + run.place_step.z * LANE, broadcast(run.color) + broadcast(run.color_step) * PIXEL};
}

INLINE Step quad_step(Run run) { return (Step){run.place_step.z * LANES, broadcast(run.color_step).lo * LANES}; }

INLINE Quad advanced(Quad quad, Step step) {
  return (Quad){quad.depth + step.depth, quad.color + step.color.s0123456701234567};
}

INLINE void blend(Ints *colors, Floats *depths, Ints mask, Ints color, Floats depth) {
  *depths = mask ? depth : *depths, *colors = mask ? color : *colors;
}

INLINE void draw_plain_run(Ints *colors, Floats *depths, int count, Run run) {
  Quad quad = first_quad(run);
  Step step = quad_step(run);
#pragma nounroll
  for (; count > 2 * LANES; count -= 2 * LANES, colors += 2, depths += 2) {
    for (int half = 0; half < 2; half++, quad = advanced(quad, step)) {
      Floats old = depths[half];
      colors[half] = quad.depth > old ? narrowed(quad.color >> 8) : colors[half];
      depths[half] = max4(old, quad.depth);
    }
  }
  // Both halves of the end are drawn even if one is empty, which is quicker than a branch that cannot be predicted.
  for (int half = 0; half < 2; half++, quad = advanced(quad, step)) {
    Ints mask = (quad.depth > depths[half]) & (LANE_INDEX + half * LANES < count);
    blend(colors + half, depths + half, mask, narrowed(quad.color >> 8), quad.depth);
  }
}

// The u and v of each of four pixels, in texels with TEXEL_FRACTION_BITS. They wrap as they overflow.
typedef int16_t Coordinates __attribute__((ext_vector_type(8)));

// Returns the coordinates of one place, four times over.
INLINE Coordinates coordinates_at(Floats place) {
  return (Coordinates)((Ints)((Coordinates)rounded(place / place.z)).s02024567).xxxx;
}

INLINE Ints texels_at(Texture texture, Coordinates at) {
  at = (Coordinates)((HalfWords)at >> TEXEL_FRACTION_BITS) & (int16_t)((1 << texture.bits) - 1);
  Coordinates strides = (Coordinates)(Ints)(4 | 4 << texture.bits << 16);
#ifdef __wasm_simd128__
  Ints bytes = __builtin_wasm_dot_s_i32x4_i16x8(at, strides);
#else
  Ints bytes = __builtin_convertvector(at.even, Ints) * 4 + __builtin_convertvector(at.odd, Ints) * strides.y;
#endif
  volatile union { Ints all; uint32_t each[LANES]; } offsets = {bytes};  // Memory is quicker than extracting lanes.
  Ints texels;
  for (int i = 0; i < LANES; i++) texels[i] = *(const int32_t *)((const char *)texture.texels + offsets.each[i]);
  return texels;
}

INLINE Ints modulated(Quad quad, Ints texels) { return saturated((quad.color >> 8) * widened(texels) >> 7); }

// A texel's alpha is 128, or 0 where the texture is cut out.
INLINE void blend_textured(Ints *colors, Floats *depths, Ints mask, Quad quad, Ints texels) {
  blend(colors, depths, mask & (texels < 0), modulated(quad, texels), quad.depth);
}

// Returns whether each texel is at least two pixels wide where a run begins. On a floor, nearly all are.
INLINE int is_magnified(Run run) {
  Floats step = (run.place_step - run.place * (run.place_step.z / run.place.z)) / run.place.z;
  return all(magnitude(step.xyxy) < (1 << TEXEL_FRACTION_BITS) * 0.5f);
}

// The texture is in perspective at every eighth pixel, and linear between them. To fetch a texel is the dearest part,
// so with `in_pairs`, one serves two pixels.
INLINE void draw_textured_run(Ints *colors, Floats *depths, int count, Run run, Texture texture, int in_pairs) {
  static const Coordinates PIXEL = {0, 0, 1, 1, 2, 2, 3, 3}, PAIR = {1, 1, 5, 5, 9, 9, 13, 13};
  Quad quad = first_quad(run);
  Step step = quad_step(run);
  Floats place = run.place, place_step = run.place_step * (2 * LANES);
  Coordinates from = coordinates_at(place), to;
#pragma nounroll
  for (; count > 2 * LANES; count -= 2 * LANES, colors += 2, depths += 2, from = to) {
    Quad next = advanced(quad, step);
    Ints mask = quad.depth > depths[0], next_mask = next.depth > depths[1];
    to = coordinates_at(place += place_step);
    if (any(mask | next_mask)) {
      Coordinates change = to - from, at = from + (change * PIXEL >> 3);
      Ints texels = texels_at(texture, in_pairs ? from + (change * PAIR >> 4) : at);
      Ints next_texels = in_pairs ? texels.zzww : texels_at(texture, at + (change >> 1));
      if (in_pairs) texels = texels.xxyy;
      if (all(mask & next_mask & texels & next_texels)) {
        colors[0] = modulated(quad, texels), colors[1] = modulated(next, next_texels);
        depths[0] = quad.depth, depths[1] = next.depth;
      } else {
        blend_textured(colors, depths, mask, quad, texels);
        blend_textured(colors + 1, depths + 1, next_mask, next, next_texels);
      }
    }
    quad = advanced(next, step);
  }
  Coordinates change = coordinates_at(place + place_step) - from, at = from + (change * PIXEL >> 3);
#pragma unroll
  for (int half = 0; half < 2; half++, quad = advanced(quad, step), at += change >> 1) {
    Ints mask = (quad.depth > depths[half]) & (LANE_INDEX + half * LANES < count);
    if (any(mask)) blend_textured(colors + half, depths + half, mask, quad, texels_at(texture, at));
  }
}

// Mixes a run into what is there, and leaves the depths alone. A texel's alpha of 128 keeps the run's opacity.
INLINE void draw_blended_run(Ints *colors, const Floats *depths, int count, Run run, Texture texture, int textured) {
  static const Coordinates PIXEL = {0, 0, 1, 1, 2, 2, 3, 3};
  Quad quad = first_quad(run);
  Step step = quad_step(run);
  Floats place = run.place, place_step = run.place_step * (2 * LANES);
  Coordinates from = textured ? coordinates_at(place) : 0, to;
#pragma nounroll
  for (; count > 0; count -= 2 * LANES, colors += 2, depths += 2, from = to) {
    to = textured ? coordinates_at(place += place_step) : 0;
    Coordinates change = to - from, at = from + (change * PIXEL >> 3);
#pragma unroll
    for (int half = 0; half < 2; half++, quad = advanced(quad, step), at += change >> 1) {
      Ints mask = (quad.depth > depths[half]) & (LANE_INDEX + half * LANES < count);
      if (!any(mask)) continue;
      Ints paint = textured ? modulated(quad, texels_at(texture, at)) : narrowed(quad.color >> 8);
      colors[half] = mask ? over(paint, colors[half]) : colors[half];
    }
  }
}

enum { TEXTURED = 1, BLENDED = 2 };  // the bits of a face's `style`

// Draws `count` pixels, which is at least one, from index `first` of the buffers.
INLINE void draw_run(const Canvas *canvas, int first, int count, Run run, Texture texture, int style) {
  Ints *colors = (Ints *)(canvas->color + first);
  Floats *depths = (Floats *)(canvas->depth + first);
  if (style & BLENDED) draw_blended_run(colors, depths, count, run, texture, style & TEXTURED);
  else if (style & TEXTURED && count > 4 * LANES && is_magnified(run))
    draw_textured_run(colors, depths, count, run, texture, 1);
  else if (style & TEXTURED) draw_textured_run(colors, depths, count, run, texture, 0);
  else draw_plain_run(colors, depths, count, run);
}
