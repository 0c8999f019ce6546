// Values that vary over a face: its depth, its colour and its place in a texture.

#pragma once
#include "canvas.h"

enum { TEXEL_FRACTION_BITS = 6 };  // which leaves 10 bits for a texture's side
// The fraction by which depth may change over a face or a run that has only one mip level.
static const float MIP_DEPTH_CHANGE = 0.3f;

// A value that is linear in screen space: `at` an origin, and changing by `across` and `down` per pixel.
typedef struct { Floats at, across, down; } Linear;

INLINE Floats value_at(Linear value, float dx, float dy) { return value.at + value.across * dx + value.down * dy; }

INLINE Floats color_of(const Attribs *attribs) { return *(const Floats *)attribs; }

// A "place" is (u, v, 1) times the depth, so that it is linear on the screen.
INLINE Floats place_of(const Attribs *attribs, float depth) { return (Floats){attribs->u, attribs->v, 1, 0} * depth; }

// Turns a place from repeats of a texture into fixed-point texels, counted from the repeat at `origin`.
INLINE Floats in_texels(Floats place, Texture texture, Floats origin) {
  float size = 1 << TEXEL_FRACTION_BITS << texture.bits;
  return (place - origin * place.z) * (Floats){size, size, 1, 0};
}

// Returns an origin for `in_texels` that is near (u, v), so that fixed point does not overflow.
INLINE Floats repeat_near(Floats uv) { return (uv * (Floats){1, 1, 0, 0} + ROUNDER) - ROUNDER; }

INLINE Floats hazed(const Canvas *canvas, Floats color, float fog) {
  return clamp4(color + (canvas->haze - color) * fog, 0, 255) + 0.5f;
}

// Returns a bound on how much each channel varies over a triangle.
INLINE Floats color_range(const Attribs *a, const Attribs *b, const Attribs *c) {
  return magnitude(color_of(b) - color_of(a)) + magnitude(color_of(c) - color_of(a));
}

// Selects the mip level at which a pixel covers about one texel, at a point whose view depth is `w`.
INLINE Texture mip_level(Texture whole, Linear place, Floats uv, float w) {
  Floats uv_steps = __builtin_shufflevector(place.across, place.down, 0, 1, 4, 5);
  Floats depth_steps = __builtin_shufflevector(place.across, place.down, 2, 2, 6, 6);
  Floats rates = (uv_steps - uv.xyxy * depth_steps) * w;
  int bits = 127 - (((Ints)(Floats)greatest(magnitude(rates))).x >> 23 & 255);
  bits = bits < 1 ? 1 : bits > whole.bits ? whole.bits : bits;
  return (Texture){whole.texels + ((4u << 2 * whole.bits) - (4u << 2 * bits)) / 3, bits};
}
