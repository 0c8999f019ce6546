// Types and helpers shared by the rasteriser's loops, which rasteriser_binding.py loads.
//
// A vertex is (x w, y w, w), with x and y in pixels and w the view depth. The depth buffer holds 1 / w, and
// 0 where nothing is drawn. A pixel is red, green, blue, and the fraction of its light that is direct sun.
//
// Every row and column goes through `pixels_at`, every texel index through a mask and every bone's index
// through a check, so no value in a vertex, NaN included, reaches outside a buffer.
// The indices in a triangle are checked by buffers.py.

#pragma once
#include <stdint.h>

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif
#define INLINE static inline __attribute__((always_inline))

enum { MAX_COLUMNS = 8192, MAX_ROWS = 4096, LANES = 4, BLOCK = 4 * LANES, CELL = 2 * LANES };

// SIMD vectors of four adjacent pixels, which need not be 16-byte aligned.
typedef float Floats __attribute__((ext_vector_type(4), aligned(4)));
typedef int32_t Ints __attribute__((ext_vector_type(4), aligned(4)));
typedef uint32_t Unsigned __attribute__((ext_vector_type(4)));
typedef _Bool Flags __attribute__((ext_vector_type(4)));
// The sixteen channels of four pixels: as stored, and widened for arithmetic.
typedef uint8_t Bytes __attribute__((ext_vector_type(16)));
typedef uint16_t Words __attribute__((ext_vector_type(16)));
typedef uint16_t HalfWords __attribute__((ext_vector_type(8)));

typedef struct Queue Queue;

// The direction towards the sun, and the colours of its light, of the light from above, and of that from below.
// `rim` is the colour that is added at a character's edge.
typedef struct { Floats sun, sunlight, sky, ground, rim; } Lighting;

typedef struct {
  int32_t *color;  // both end in CELL spare rows and BLOCK more pixels, since a cell or a block may run over an edge
  float *depth;
  int32_t width, height;  // at most MAX_COLUMNS and MAX_ROWS
  float near;
  Floats haze;  // the haze colour, with a sunlit fraction of 0
  Lighting lighting;
  Queue *queue;
} Canvas;

// The world-to-clip matrix and its inverse, whose rows are the ray steps in x and y, the top left ray and the eye.
typedef struct { Floats to_clip[4], rays[4]; } View;

// A square of 2^bits texels on a side, followed by its mipmaps. A texel of 128 leaves a colour unchanged.
typedef struct { const int32_t *texels; int bits; } Texture;

typedef struct { float x, y, w; } Vertex;
typedef struct { float red, green, blue, sun, u, v; } Attribs;
// `haze` is per metre, and the texels may be null. A material that `blends` has its opacity in place of the sunlit
// fraction, and writes no depth. It must be drawn after all that is opaque.
typedef struct { float haze; Texture texture; int32_t blends; } Material;

// A vertex in clip space, and as (x, y, 1 / w, w). Behind the near plane, only the last of those has a meaning.
typedef struct { Floats screen, clip; } Projected;

// The vertices that some triangles share.
typedef struct { const Projected *points; const Attribs *attribs; int32_t two_sided; Material material; } Batch;

static const float ROUNDER = 3 << 22;  // Adding this rounds a float, because no bits are left for the fraction.
static const float MAX_FIXED_POINT = 1 << 14;  // `broadcast` wraps a channel correctly up to this size
static const Floats LANE = {0, 1, 2, 3};
static const Ints LANE_INDEX = {0, 1, 2, 3};

INLINE Floats min4(Floats a, Floats b) { return b < a ? b : a; }
INLINE Floats max4(Floats a, Floats b) { return a < b ? b : a; }
INLINE Floats clamp4(Floats value, Floats low, Floats high) { return min4(high, max4(low, value)); }  // NaN gives `low`
INLINE Floats magnitude(Floats a) { return __builtin_elementwise_abs(a); }
INLINE Floats distance(Floats a, float b) { return magnitude(a - b); }
INLINE float least(Floats a) { return a = min4(a, a.zwxy), min4(a, a.yxwz).x; }
INLINE float greatest(Floats a) { return a = max4(a, a.zwxy), max4(a, a.yxwz).x; }
INLINE int cells_in(int pixels) { return (uint32_t)(pixels + CELL - 1) / CELL; }

// Returns one bit for each lane of a comparison's result.
INLINE int lane_bits(Ints mask) {
#ifdef __wasm_simd128__
  return __builtin_wasm_bitmask_i32x4(mask);
#else
  return __builtin_bit_cast(uint8_t, __builtin_convertvector(mask < 0, Flags)) & 15;
#endif
}
INLINE int any(Ints mask) { return lane_bits(mask) != 0; }
INLINE int all(Ints mask) { return lane_bits(mask) == 15; }

INLINE Words widened(Ints pixels) { return __builtin_convertvector((Bytes)pixels, Words); }
INLINE Ints narrowed(Words channels) { return (Ints)__builtin_convertvector(channels, Bytes); }

// Narrows channels that are under 2^15, and limits each to 255.
INLINE Ints saturated(Words channels) {
#ifdef __wasm_simd128__
  typedef int16_t Signed __attribute__((vector_size(16)));
  return (Ints)__builtin_wasm_narrow_u_i8x16_i16x8((Signed)channels.lo, (Signed)channels.hi);
#else
  return narrowed(__builtin_elementwise_min(channels, (Words)255));
#endif
}

// Blends four pixels by their alpha onto four opaque ones.
INLINE Ints over(Ints image, Ints under) {
  Words alpha = widened(image).s33337777bbbbffff;
  alpha += alpha >> 7;  // out of 256
  return narrowed((widened(image) * alpha + widened(under) * (256 - alpha)) >> 8) | (int32_t)0xFF000000;
}

// Rounds into the low 22 bits. A true conversion costs six instructions in WebAssembly.
INLINE Ints rounded(Floats value) { return (Ints)(value + ROUNDER); }

// Broadcasts one pixel's channels to four pixels, as 8.8 fixed point.
INLINE Words broadcast(Floats pixel) {
  HalfWords halves = (HalfWords)rounded(pixel * 256);
  return halves.s02460246.s0123456701234567;
}

// Returns the first pixel whose centre is after `at`, clamped to 0..limit. A centre exactly there may go either way.
INLINE Ints pixels_at(Floats at, Floats limit) { return rounded(clamp4(at, 0, limit)) - rounded(0); }
INLINE int pixel_at(float at, int limit) { return pixels_at(at, (float)limit).x; }

// Four vectors, each in one lane.
typedef struct { Floats x, y, z, w; } Lanes;

INLINE Lanes transposed(Floats a, Floats b, Floats c, Floats d) {
  Floats ab_xy = __builtin_shufflevector(a, b, 0, 4, 1, 5), ab_zw = __builtin_shufflevector(a, b, 2, 6, 3, 7);
  Floats cd_xy = __builtin_shufflevector(c, d, 0, 4, 1, 5), cd_zw = __builtin_shufflevector(c, d, 2, 6, 3, 7);
  return (Lanes){__builtin_shufflevector(ab_xy, cd_xy, 0, 1, 4, 5), __builtin_shufflevector(ab_xy, cd_xy, 2, 3, 6, 7),
                 __builtin_shufflevector(ab_zw, cd_zw, 0, 1, 4, 5), __builtin_shufflevector(ab_zw, cd_zw, 2, 3, 6, 7)};
}

INLINE float dot3(Floats a, Floats b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
INLINE Floats cross3(Floats a, Floats b) { return a.yzxw * b.zxyw - a.zxyw * b.yzxw; }
INLINE Floats mul_dir(const Floats *matrix, Floats v) { return matrix[0] * v.x + matrix[1] * v.y + matrix[2] * v.z; }
INLINE Floats mul_point(const Floats *matrix, Floats v) { return mul_dir(matrix, v) + matrix[3]; }
INLINE Vertex vertex_of(Floats clip) { return (Vertex){clip.x, clip.y, clip.z}; }

INLINE Projected project(Floats clip) {
  float depth = 1 / clip.z;
  Floats screen = clip.xyzz * depth;
  screen.z = depth, screen.w = clip.z;
  return (Projected){screen, clip};
}

typedef struct { double x, y, w; } Double3;

INLINE Double3 to_double(Vertex v) { return (Double3){v.x, v.y, v.w}; }
INLINE Double3 cross(Double3 a, Double3 b) {
  return (Double3){a.y * b.w - a.w * b.y, a.w * b.x - a.x * b.w, a.x * b.y - a.y * b.x};
}
INLINE double dot(Double3 a, Double3 b) { return a.x * b.x + a.y * b.y + a.w * b.w; }

// Returns the cube corner whose x, y and z are bits 2, 1 and 0 of `i`.
INLINE Floats corner_of_cube(int i) { return (Floats){(i >> 1 & 2) - 1, (i & 2) - 1, (i << 1 & 2) - 1}; }

// Returns one bit for each frustum plane that the vertex is outside.
INLINE int outcode(const Canvas *canvas, Vertex v) {
  Floats outward = {-v.x, -v.y, v.x, v.y}, limits = (Floats){0, 0, canvas->width, canvas->height} * v.w;
  return lane_bits(outward > limits) | (v.w < canvas->near) << 4;
}

// Returns the fraction of a colour that haze replaces. It rises quickly at first and never reaches 1.
INLINE Floats fog_of(Floats thickness) {
  Floats fog = min4(thickness, 0.8f);
  return fog * (1.6f - fog * 0.75f);
}

// Queue the triangles that face the eye, or all of them if they are two-sided.
void enqueue_triangles(const Canvas *canvas, const Batch *batch, const uint32_t *triangles, int32_t count);
