// The pixel loops: clip and fill triangles, then darken what lies in shadow. canvas.py is the only caller.
//
// A vertex is (x w, y w, w): pixels times the distance ahead of the eye. The depth buffer holds 1 / w, and
// 0 where nothing is drawn. A pixel is red, green, blue, and the share of its light that is direct sun.
//
// Every row and column goes through `pixel_at`, every texel index through a mask and every vertex index
// through a check, so no value in a vertex, NaN included, reaches outside a buffer.

#include <stdint.h>

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif
#define INLINE static inline __attribute__((always_inline))

enum { MAX_ROWS = 4096, LANES = 4, MIP_RUN = 32, SLABS = 6 };

// Four pixels side by side, at any address.
typedef float Floats __attribute__((ext_vector_type(4), aligned(4)));
typedef int32_t Ints __attribute__((ext_vector_type(4), aligned(4)));

typedef struct {
  int32_t *color;
  float *depth;
  int32_t width, height;  // at least LANES, and at most MAX_ROWS
  float near;
  float haze[3];
} Canvas;

typedef struct { float x, y, w; } Vertex;
typedef struct { float red, green, blue, sun, u, v; } Paint;
typedef struct { double x, y, w; } Exact;
typedef struct { float x, y, one, constant, limit; } Slab;  // |(x px + y py + one) w + constant| < limit
typedef struct { int32_t top, bottom; int16_t left[MAX_ROWS], right[MAX_ROWS]; } Spans;

static const Floats LANE = {0, 1, 2, 3};

INLINE Floats lesser(Floats a, Floats b) { return b < a ? b : a; }
INLINE int any(Ints mask) { return __builtin_reduce_or(mask); }
INLINE Floats channel(Ints pixels, int shift) { return __builtin_convertvector((pixels >> shift) & 255, Floats); }

// The low 22 bits hold the nearest integer. A true conversion costs six instructions in WebAssembly.
INLINE Ints rounded(Floats value) { return (Ints)(value + 12582912.0f); }

INLINE Ints packed(Floats red, Floats green, Floats blue, Floats sun) {
  return (rounded(red) & 255) | (rounded(green) & 255) << 8 | (rounded(blue) & 255) << 16 | rounded(sun) << 24;
}

// The first pixel whose centre is at or after `at`, within 0..limit.
INLINE int pixel_at(double at, int limit) {
  at -= 0.5;
  if (!(at > 0)) return 0;
  if (at >= limit) return limit;
  int whole = (int)at;
  return whole + (whole < at);
}

INLINE Exact exact(Vertex v) { return (Exact){v.x, v.y, v.w}; }
INLINE Exact cross(Exact a, Exact b) { return (Exact){a.y * b.w - a.w * b.y, a.w * b.x - a.x * b.w, a.x * b.y - a.y * b.x}; }
INLINE double dot(Exact a, Exact b) { return a.x * b.x + a.y * b.y + a.w * b.w; }

// One bit for each side of the view that a vertex is beyond.
INLINE int beyond(const Canvas *canvas, Vertex v) {
  return (v.x < 0) | (v.y < 0) << 1 | (v.x > canvas->width * v.w) << 2 | (v.y > canvas->height * v.w) << 3 |
         (v.w < canvas->near) << 4;
}

// Cut a polygon at the near plane and project it. `screen` has room for twice the corners.
INLINE int clip(const Vertex *corners, int count, double near, Exact *screen) {
  int kept = 0;
  for (int i = 0; i < count; i++) {
    Exact a = exact(corners[i]), b = exact(corners[i + 1 < count ? i + 1 : 0]);
    if (a.w >= near) screen[kept++] = (Exact){a.x / a.w, a.y / a.w, 1};
    if ((a.w >= near) != (b.w >= near)) {
      // Always from the visible end, so that both triangles on an edge get the same point.
      Exact in = a.w >= near ? a : b, out = a.w >= near ? b : a;
      double t = (in.w - near) / (in.w - out.w);
      screen[kept++] = (Exact){(in.x + (out.x - in.x) * t) / near, (in.y + (out.y - in.y) * t) / near, 1};
    }
  }
  return kept;
}

// Find the pixels of each row inside an anticlockwise polygon or, with `widen`, add those of any polygon.
// An edge is always walked downward, so two triangles that share it agree on it exactly: there are no cracks.
INLINE void outline(const Canvas *canvas, const Exact *screen, int count, Spans *spans, int widen) {
  for (int i = 0; i < count; i++) {
    Exact from = screen[i], to = screen[i + 1 < count ? i + 1 : 0];
    int first = pixel_at(from.y, canvas->height), last = pixel_at(to.y, canvas->height);
    if (first == last) continue;
    int16_t *side = first < last ? spans->left : spans->right;
    Exact upper = first < last ? from : to, lower = first < last ? to : from;
    int top = first < last ? first : last, bottom = first + last - top;
    if (top < spans->top) spans->top = top;
    if (bottom > spans->bottom) spans->bottom = bottom;
    double slope = (lower.x - upper.x) / (lower.y - upper.y);
    for (int row = top; row < bottom; row++) {
      int column = pixel_at(upper.x + (row + 0.5 - upper.y) * slope, canvas->width);
      if (!widen) side[row] = column;
      if (widen && column < spans->left[row]) spans->left[row] = column;
      if (widen && column > spans->right[row]) spans->right[row] = column;
    }
  }
}

// The lanes of the group at `*column` that are before `end`. The last group of a row steps back to fit in it.
INLINE Ints group(const Canvas *canvas, int *column, int end) {
  int first = *column;
  if (first > canvas->width - LANES) *column = canvas->width - LANES;
  Ints columns = *column + (Ints){0, 1, 2, 3};
  return (columns >= first) & (columns < end);
}

// Values over w are linear on the screen: `at` the origin, and changing by `across` and `down` per pixel.
typedef struct { Floats at, across, down; } Linear;

INLINE Linear linear(Floats toward_b, Floats toward_c, Exact b, Exact c) {
  return (Linear){toward_b * (float)b.w + toward_c * (float)c.w, toward_b * (float)b.x + toward_c * (float)c.x,
                  toward_b * (float)b.y + toward_c * (float)c.y};
}

// `texels` is a square of 2^bits on a side, followed by its halvings. 128 leaves a colour as it is.
INLINE void paint(const Canvas *canvas, const Spans *spans, const Vertex *corners, const Paint *a, const Paint *b,
                  const Paint *c, float haze, const int32_t *texels, int bits, int textured) {
  // Weights are taken about a pixel of the triangle, where single precision is enough.
  int x0 = spans->left[spans->top], y0 = spans->top;
  Exact v[3];
  for (int i = 0; i < 3; i++) {
    v[i] = exact(corners[i]);
    v[i].x -= (x0 + 0.5) * v[i].w, v[i].y -= (y0 + 0.5) * v[i].w;
  }
  Exact of_a = cross(v[1], v[2]), of_b = cross(v[2], v[0]), of_c = cross(v[0], v[1]);
  double scale = 1 / dot(v[0], of_a);
  float depth_at = (of_a.w + of_b.w + of_c.w) * scale, depth_across = (of_a.x + of_b.x + of_c.x) * scale,
        depth_down = (of_a.y + of_b.y + of_c.y) * scale;
  Floats light = *(const Floats *)a, uv = {a->u, a->v, a->u, a->v};
  Linear lit = linear((*(const Floats *)b - light) * (float)scale, (*(const Floats *)c - light) * (float)scale, of_b, of_c);
  Linear mapped = linear(((Floats){b->u, b->v, b->u, b->v} - uv) * (float)scale,
                         ((Floats){c->u, c->v, c->u, c->v} - uv) * (float)scale, of_b, of_c);
  if (textured) {
    Floats gain = {1 / 128.0f, 1 / 128.0f, 1 / 128.0f, 1};
    light *= gain, lit.at *= gain, lit.across *= gain, lit.down *= gain;
  }

  for (int row = spans->top; row < spans->bottom; row++) {
    float dy = row - y0, row_depth = depth_at + depth_down * dy;
    Floats row_lit = lit.at + lit.down * dy, row_mapped = mapped.at + mapped.down * dy;
    int32_t *colors = canvas->color + row * canvas->width;
    float *depths = canvas->depth + row * canvas->width;
    const int32_t *level = texels;
    int end = spans->right[row], level_bits = 0, level_until = -1;
    for (int next = spans->left[row]; next < end; next += LANES) {
      int column = next;
      Ints mask = group(canvas, &column, end);
      Floats dx = (float)(column - x0) + LANE, depth = row_depth + depth_across * dx;
      Floats old_depth = *(Floats *)(depths + column);
      mask &= depth > old_depth;
      if (!any(mask)) continue;

      Floats w = 1 / depth;
      Floats red = light.x + (row_lit.x + lit.across.x * dx) * w, green = light.y + (row_lit.y + lit.across.y * dx) * w;
      Floats blue = light.z + (row_lit.z + lit.across.z * dx) * w, sun = light.w + (row_lit.w + lit.across.w * dx) * w;
      if (textured) {
        Floats du = (row_mapped.x + mapped.across.x * dx) * w, dv = (row_mapped.y + mapped.across.y * dx) * w;
        if (next >= level_until) {  // choose the halving in which a pixel covers about one texel
          Floats rates = (Floats){mapped.across.x, mapped.across.y, mapped.down.x, mapped.down.y} -
                         (Floats){du.x, dv.x, du.x, dv.x} * (Floats){depth_across, depth_across, depth_down, depth_down};
          Ints exponents = (Ints)(rates * w.x) >> 23 & 255;
          level_bits = 127 - __builtin_reduce_max(exponents);
          level_bits = level_bits < 0 ? 0 : level_bits > bits ? bits : level_bits;
          level = texels + ((4 << 2 * bits) - (4 << 2 * level_bits)) / 3;
          level_until = next + MIP_RUN;
        }
        int size = 1 << level_bits;
        Ints index = (rounded((uv.x + du) * (float)size - 0.5f) & (size - 1)) |
                     (rounded((uv.y + dv) * (float)size - 0.5f) & (size - 1)) << level_bits;
        Ints texel = {level[index.x], level[index.y], level[index.z], level[index.w]};
        mask &= texel >> 31;  // less than half opaque is cut out
        red *= channel(texel, 0), green *= channel(texel, 8), blue *= channel(texel, 16);
      }
      Floats fog = lesser(w * haze, 0.8f);
      fog *= 1.6f - fog * 0.75f;  // quick at first, and never quite complete
      Ints color = packed(lesser(red + (canvas->haze[0] - red) * fog, 255), lesser(green + (canvas->haze[1] - green) * fog, 255),
                          lesser(blue + (canvas->haze[2] - blue) * fog, 255), sun - sun * fog);
      *(Floats *)(depths + column) = mask ? depth : old_depth;
      *(Ints *)(colors + column) = mask ? color : *(Ints *)(colors + column);
    }
  }
}

// Draw the triangles that face the eye. `haze` is per metre, and `texels` may be null.
EXPORT void fill(const Canvas *shared, const Vertex *vertices, const Paint *paints, uint32_t vertex_count,
                 const uint32_t *triangles, int32_t triangle_count, float haze, const int32_t *texels, int32_t bits) {
  const Canvas canvas = *shared;  // a copy, which the compiler knows that no pixel overwrites
  Spans spans;
  for (; triangle_count > 0; triangle_count--, triangles += 3) {
    uint32_t a = triangles[0], b = triangles[1], c = triangles[2];
    if (a >= vertex_count || b >= vertex_count || c >= vertex_count) continue;
    Vertex corners[3] = {vertices[a], vertices[b], vertices[c]};
    if (!(dot(exact(corners[0]), cross(exact(corners[1]), exact(corners[2]))) < 0)) continue;
    if (beyond(&canvas, corners[0]) & beyond(&canvas, corners[1]) & beyond(&canvas, corners[2])) continue;
    Exact screen[6];
    spans.top = canvas.height, spans.bottom = 0;
    outline(&canvas, screen, clip(corners, 3, canvas.near, screen), &spans, 0);
    if (spans.top >= spans.bottom) continue;
    if (texels) paint(&canvas, &spans, corners, paints + a, paints + b, paints + c, haze, texels, bits, 1);
    else paint(&canvas, &spans, corners, paints + a, paints + b, paints + c, haze, texels, bits, 0);
  }
}

// Each pixel's depth gives the point that it shows, and the slabs say how deep in shadow that point is.
// The sun's shadow is where all six slabs meet. A blob is round in the first two, ends with the third,
// and is as dark as the first one's limit.
INLINE void darken(const Canvas *canvas, const Spans *spans, const Slab *slabs, float nearest, float furthest, int blob) {
  for (int row = spans->top; row < spans->bottom; row++) {
    int32_t *colors = canvas->color + row * canvas->width;
    const float *depths = canvas->depth + row * canvas->width;
    for (int next = spans->left[row], end = spans->right[row]; next < end; next += LANES) {
      int column = next;
      Ints mask = group(canvas, &column, end), old = *(Ints *)(colors + column);
      Floats depth = *(const Floats *)(depths + column);
      mask &= (depth * nearest <= 1) & (depth * furthest >= 1);
      if (!blob) mask &= old >> 24 != 0;
      if (!any(mask)) continue;

      Floats w = 1 / depth, x = (column + 0.5f) + LANE, cover = 1, round = 1;
#pragma unroll
      for (int i = 0; i < (blob ? 3 : SLABS); i++) {
        Floats across = (slabs[i].x * x + (slabs[i].y * (row + 0.5f) + slabs[i].one)) * w + slabs[i].constant;
        if (blob && i < 2) round -= across * across;
        else cover = lesser(cover, slabs[i].limit - __builtin_elementwise_abs(across));
      }
      mask &= (cover > 0) & (round > 0);
      if (!any(mask)) continue;

      Floats sun = channel(old, 24), lost = blob ? cover * round * slabs[0].limit : cover * sun * (1 / 255.0f);
      Ints color = packed(channel(old, 0) * (1 - lost), channel(old, 8) * (1 - lost * 0.88f),
                          channel(old, 16) * (1 - lost * 0.6f), blob ? sun : sun - sun * cover);  // shade is cool
      *(Ints *)(colors + column) = mask ? color : old;
    }
  }
}

// Cast `count` shadows. Each has SLABS slabs, and `corner_count` corners that the same quads join round it.
EXPORT void shade(const Canvas *shared, const Vertex *vertices, uint32_t corner_count, const uint32_t *quads,
                  int32_t quad_count, const Slab *all_slabs, int32_t count, int32_t blob) {
  const Canvas canvas = *shared;
  Spans spans;
  spans.top = 0, spans.bottom = canvas.height;
  for (; count > 0; count--, vertices += corner_count, all_slabs += SLABS) {
    int hidden = -1;
    float nearest = 1e30f, furthest = 0;
    for (uint32_t i = 0; i < corner_count; i++) {
      hidden &= beyond(&canvas, vertices[i]);
      if (vertices[i].w < nearest) nearest = vertices[i].w;
      if (vertices[i].w > furthest) furthest = vertices[i].w;
    }
    if (hidden) continue;
    for (int row = spans.top; row < spans.bottom; row++) spans.left[row] = canvas.width, spans.right[row] = 0;
    spans.top = canvas.height, spans.bottom = 0;
    for (int quad = 0; quad < quad_count; quad++) {
      Vertex corners[4];
      Exact screen[8];
      for (int i = 0; i < 4; i++) corners[i] = vertices[quads[4 * quad + i] % corner_count];
      outline(&canvas, screen, clip(corners, 4, canvas.near, screen), &spans, 1);
    }
    Slab slabs[SLABS];
    for (int i = 0; i < SLABS; i++) slabs[i] = all_slabs[i];
    if (blob) darken(&canvas, &spans, slabs, nearest, furthest, 1);
    else darken(&canvas, &spans, slabs, nearest, furthest, 0);
  }
}

// Turn the sun's share into full alpha, and clear the depth for the next frame.
EXPORT void finish(const Canvas *canvas) {
  int32_t *restrict colors = canvas->color;
  float *restrict depths = canvas->depth;
  for (int i = 0, count = canvas->width * canvas->height; i < count; i++) colors[i] |= (int32_t)0xFF000000, depths[i] = 0;
}
