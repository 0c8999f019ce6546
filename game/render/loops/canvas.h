// What all the inner loops share. canvas.py is their only caller.
//
// A vertex is (x w, y w, w): pixels times the distance ahead of the eye. The depth buffer holds 1 / w, and
// 0 where nothing is drawn. A pixel is red, green, blue, and the share of its light that is direct sun.
//
// Every row and column goes through `pixel_at`, every texel index through a mask and every vertex index
// through a check, so no value in a vertex, NaN included, reaches outside a buffer.

#pragma once
#include <stdint.h>

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif
#define INLINE static inline __attribute__((always_inline))

enum { MAX_ROWS = 4096, LANES = 4, BLOCK = 4 * LANES };

// Four pixels side by side, at any address.
typedef float Floats __attribute__((ext_vector_type(4), aligned(4)));
typedef int32_t Ints __attribute__((ext_vector_type(4), aligned(4)));
typedef uint32_t Turns __attribute__((ext_vector_type(4)));
// Their sixteen channels, as stored and with room for arithmetic.
typedef uint8_t Bytes __attribute__((ext_vector_type(16)));
typedef uint16_t Words __attribute__((ext_vector_type(16)));
typedef uint16_t PixelWords __attribute__((ext_vector_type(4)));

typedef struct {
  int32_t *color;  // both have BLOCK spare pixels at the end, since a block may run past its row
  float *depth;
  int32_t width, height;  // at most MAX_ROWS high
  float near;
  Floats haze;  // its colour, with no sun
  Floats sun;   // toward it
} Canvas;

// From the world to vertices, and back: `rays` are across, down and through the top left corner, then the eye.
typedef struct { Floats to_clip[4], rays[4]; } View;

// A square of 2^bits on a side, followed by its halvings. 128 leaves a colour as it is.
typedef struct { const int32_t *texels; int bits; } Texture;

typedef struct { float x, y, w; } Vertex;
typedef struct { float red, green, blue, sun, u, v; } Paint;

static const float ROUNDER = 3 << 22;  // so large that a sum with it has no bits left for a fraction
static const Floats LANE = {0, 1, 2, 3};
static const Ints LANE_NUMBER = {0, 1, 2, 3};

INLINE Floats lesser(Floats a, Floats b) { return b < a ? b : a; }
INLINE Floats greater(Floats a, Floats b) { return a < b ? b : a; }
INLINE Floats distance(Floats a, float b) { return __builtin_elementwise_abs(a - b); }
INLINE int any(Ints mask) { return __builtin_reduce_or(mask); }
INLINE Words widened(Ints pixels) { return __builtin_convertvector((Bytes)pixels, Words); }
INLINE Ints narrowed(Words channels) { return (Ints)__builtin_convertvector(channels, Bytes); }

// The low 22 bits hold the nearest integer. A true conversion costs six instructions in WebAssembly.
INLINE Ints rounded(Floats value) { return (Ints)(value + ROUNDER); }

// The fraction alone, to 22 bits, as a share of 2^32.
INLINE Turns turns(Floats value) { return (Turns)rounded((value - (value + ROUNDER - ROUNDER)) * (1 << 22)) << 10; }

// One pixel's channels for all four, with eight bits of fraction.
INLINE Words spread(Floats pixel) {
  return __builtin_convertvector(rounded(pixel * 256), PixelWords).xyzwxyzwxyzwxyzw;
}

// The first pixel whose centre is at or after `at`, within 0..limit.
INLINE int pixel_at(double at, int limit) {
  at = at > 0 ? at : 0, at = at < limit ? at : limit;
  // As in `rounded`. The nudge sends a tie down, and keeps everything else on the side that it is.
  union { double value; int64_t bits; } sum = {at - 1e-9 + 6755399441055744.0};
  return (int32_t)sum.bits;
}

INLINE float dot3(Floats a, Floats b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
INLINE Floats cross3(Floats a, Floats b) { return a.yzxw * b.zxyw - a.zxyw * b.yzxw; }
INLINE Floats turned(const Floats *matrix, Floats v) { return matrix[0] * v.x + matrix[1] * v.y + matrix[2] * v.z; }
INLINE Floats moved(const Floats *matrix, Floats v) { return turned(matrix, v) + matrix[3]; }
INLINE Vertex vertex_of(Floats clip) { return (Vertex){clip.x, clip.y, clip.z}; }

// The corner of a cube whose x, y and z are bits 2, 1 and 0 of its number.
INLINE Floats corner_of_cube(int number) { return (Floats){(number >> 1 & 2) - 1, (number & 2) - 1, (number << 1 & 2) - 1}; }

// One bit for each side of the view that a vertex is beyond.
INLINE int beyond(const Canvas *canvas, Vertex v) {
  return (v.x < 0) | (v.y < 0) << 1 | (v.x > canvas->width * v.w) << 2 | (v.y > canvas->height * v.w) << 3 |
         (v.w < canvas->near) << 4;
}

// The share of a colour that haze replaces: quick at first, and never quite complete.
INLINE float fog_of(float thickness) {
  float fog = thickness < 0.8f ? thickness : 0.8f;
  return fog * (1.6f - fog * 0.75f);
}

EXPORT void fill(const Canvas *canvas, const Vertex *vertices, const Paint *paints, uint32_t vertex_count,
                 const uint32_t *triangles, int32_t triangle_count, float haze, const int32_t *texels, int32_t bits,
                 int32_t two_sided);
