// The inner loops: skin figures, clip and fill triangles, and darken shadows. canvas.py is the only caller.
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

enum { MAX_ROWS = 4096, LANES = 4, BLOCK = 4 * LANES, LONGEST_RUN = 128, SLABS = 6, MAX_POINTS = 48, LIGHT_STEPS = 64 };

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
} Canvas;

typedef struct { float x, y, w; } Vertex;
typedef struct { float red, green, blue, sun, u, v; } Paint;
typedef struct { double x, y, w; } Exact;
typedef struct { float x, y, one, constant, limit; } Slab;  // |(x px + y py + one) w + constant| < limit
typedef struct { int32_t top, bottom; int16_t left[MAX_ROWS], right[MAX_ROWS]; } Spans;

static const float ROUNDER = 3 << 22;  // so large that a sum with it has no bits left for a fraction
static const Floats LANE = {0, 1, 2, 3};
static const Ints LANE_NUMBER = {0, 1, 2, 3};

INLINE Floats lesser(Floats a, Floats b) { return b < a ? b : a; }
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

INLINE Exact exact(Vertex v) { return (Exact){v.x, v.y, v.w}; }
INLINE Exact cross(Exact a, Exact b) {
  return (Exact){a.y * b.w - a.w * b.y, a.w * b.x - a.x * b.w, a.x * b.y - a.y * b.x};
}
INLINE double dot(Exact a, Exact b) { return a.x * b.x + a.y * b.y + a.w * b.w; }

// One bit for each side of the view that a vertex is beyond.
INLINE int beyond(const Canvas *canvas, Vertex v) {
  return (v.x < 0) | (v.y < 0) << 1 | (v.x > canvas->width * v.w) << 2 | (v.y > canvas->height * v.w) << 3 |
         (v.w < canvas->near) << 4;
}

// A vertex of a figure, and the bones that move it, the strongest first.
typedef struct { float place[3], normal[3]; Paint paint; float weights[4], bones[4]; } Bound;

// Skin, project and light. A bone is a matrix of four rows, as is `view`; `light` is the table in light.py.
EXPORT void pose(const Bound *bound, int32_t count, const Floats *bones, int32_t bone_count, const Floats *view,
                 const float *sun, const Paint *light, Vertex *vertices, Paint *paints) {
  for (int i = 0; i < count && bone_count > 0; i++, bound++) {
    Floats place = 0, normal = 0;
    for (int k = 0; k < 4 && bound->weights[k] > 0; k++) {
      int number = rounded(bound->bones[k]).x & 0xFFFF;
      const Floats *bone = bones + 4 * (number < bone_count ? number : 0);
      const float *p = bound->place, *n = bound->normal;
      place += (bone[0] * p[0] + bone[1] * p[1] + bone[2] * p[2] + bone[3]) * bound->weights[k];
      normal += (bone[0] * n[0] + bone[1] * n[1] + bone[2] * n[2]) * bound->weights[k];
    }
    Floats clip = view[0] * place.x + view[1] * place.y + view[2] * place.z + view[3];
    vertices[i] = (Vertex){clip.x, clip.y, clip.z};
    Floats toward = {normal.x * sun[0] + normal.y * sun[1] + normal.z * sun[2], normal.y, 0, 0};
    Ints steps = rounded((toward + 1) * ((LIGHT_STEPS - 1) / 2.0f)) & (LIGHT_STEPS - 1);
    paints[i] = bound->paint;
    *(Floats *)(paints + i) *= *(const Floats *)(light + steps.x * LIGHT_STEPS + steps.y);
  }
}

INLINE Exact projected(Vertex v) { return (Exact){v.x / (double)v.w, v.y / (double)v.w, 1}; }

// Where an edge crosses the near plane. Always from its visible end, so that both triangles on it get the same point.
INLINE Exact cut(Vertex a, Vertex b, double near) {
  Exact in = exact(a.w >= near ? a : b), out = exact(a.w >= near ? b : a);
  double t = (in.w - near) / (in.w - out.w);
  return (Exact){(in.x + (out.x - in.x) * t) / near, (in.y + (out.y - in.y) * t) / near, 1};
}

// The part of a triangle that is beyond the near plane, on the screen: up to four corners.
INLINE int clip(const Vertex *corners, double near, Exact *screen) {
  int kept = 0;
  for (int i = 0; i < 3; i++) {
    Vertex a = corners[i], b = corners[(i + 1) % 3];
    if (a.w >= near) screen[kept++] = projected(a);
    if ((a.w >= near) != (b.w >= near)) screen[kept++] = cut(a, b, near);
  }
  return kept;
}

// Find the pixels of each row inside an anticlockwise polygon. An edge is always walked downward, so two
// triangles that share it agree on it exactly: there are no cracks.
INLINE void outline(const Canvas *canvas, const Exact *screen, int count, Spans *spans) {
  spans->top = canvas->height, spans->bottom = 0;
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
    for (int row = top; row < bottom; row++)
      side[row] = pixel_at(upper.x + (row + 0.5 - upper.y) * slope, canvas->width);
  }
}

// A stretch of one row, along which depth, colour and texture change by even steps.
typedef struct {
  int row, first, last;
  float depth, depth_step;
  Floats color, color_step, uv, uv_step;
} Run;

// A square of 2^bits on a side, followed by its halvings. 128 leaves a colour as it is.
typedef struct { const int32_t *texels; int bits; } Texture;

// The halving in which a pixel covers about one texel, given how fast u and v change across and down.
INLINE Texture halving(Texture whole, Floats rates) {
  int bits = 127 - __builtin_reduce_max((Ints)rates >> 23 & 255);
  bits = bits < 1 ? 1 : bits > whole.bits ? whole.bits : bits;
  return (Texture){whole.texels + ((4u << 2 * whole.bits) - (4u << 2 * bits)) / 3, bits};
}

INLINE Floats hazed(const Canvas *canvas, Floats color, float thickness) {
  float fog = thickness < 0.8f ? thickness : 0.8f;
  color += (canvas->haze - color) * (fog * (1.6f - fog * 0.75f));  // quick at first, and never quite complete
  return lesser(color < 0 ? 0 : color, 255) + 0.5f;
}

INLINE void paint_run(const Canvas *canvas, Run run, Texture texture, int textured) {
  static const Words PIXEL = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
  int32_t *colors = canvas->color + run.row * canvas->width + run.first;
  float *depths = canvas->depth + run.row * canvas->width + run.first;
  Words step = spread(run.color_step), color = spread(run.color) + step * PIXEL;
  Floats depth = run.depth + run.depth_step * LANE;
  // With all 32 bits for one turn of the texture, it wraps by itself, and a shift leaves an index inside it.
  Turns uv = turns(run.uv), uv_step = turns(run.uv_step);
  Turns u = uv.x + uv_step.x * (Turns)LANE_NUMBER, v = uv.y + uv_step.y * (Turns)LANE_NUMBER;
  int shift = 32 - texture.bits;
  for (int left = run.last - run.first; left >= 0; left -= LANES) {
    Floats old_depth = *(Floats *)depths;
    Ints mask = (depth > old_depth) & (LANE_NUMBER <= left);
    Words channels = color >> 8;
    if (textured) {
      Turns at = u >> shift | v >> shift << texture.bits;
      Ints texel = {texture.texels[at.x], texture.texels[at.y], texture.texels[at.z], texture.texels[at.w]};
      mask &= texel < 0;  // alpha is 128, or 0 where it is cut out
      channels = __builtin_elementwise_min(channels * widened(texel) >> 7, (Words)255);
    }
    *(Floats *)depths = mask ? depth : old_depth;
    *(Ints *)colors = mask ? narrowed(channels) : *(Ints *)colors;
    color += step * LANES, depth += run.depth_step * LANES, u += uv_step.x * LANES, v += uv_step.y * LANES;
    colors += LANES, depths += LANES;
  }
}

// The first column from `first` whose block may show. A short run is quicker to paint than to ask about.
INLINE int skip_hidden(const Canvas *canvas, int row, int first, int end, int origin, float depth, float depth_step) {
  const float *depths = canvas->depth + row * canvas->width;
  depth += depth_step > 0 ? depth_step * (BLOCK - 1) : 0;  // the nearest in a block
  for (; first + LANES * 2 < end; first += BLOCK) {
    const Floats *block = (const Floats *)(depths + first);
    Floats furthest = lesser(lesser(block[0], block[1]), lesser(block[2], block[3]));
    if (any(furthest < depth + depth_step * (first - origin))) break;
  }
  return first;
}

// Something that is linear on the screen: `at` an origin, and changing by `across` and `down` per pixel.
typedef struct { Floats at, across, down; } Linear;

// From its values at three corners, and the weights of the last two as (across, down, at).
INLINE Linear linear(Floats a, Floats b, Floats c, Floats of_b, Floats of_c) {
  return (Linear){(b - a) * of_b.z + (c - a) * of_c.z, (b - a) * of_b.x + (c - a) * of_c.x,
                  (b - a) * of_b.y + (c - a) * of_c.y};
}

INLINE Floats color_of(const Paint *paint) { return *(const Floats *)paint; }
INLINE Floats uv_of(const Paint *paint) { return (Floats){paint->u, paint->v, paint->u, paint->v}; }

// A triangle whose corners are about equally far needs no correction for perspective. Most are such.
INLINE void paint_shallow(const Canvas *canvas, const Spans *spans, const Vertex *v, const Exact *screen,
                          const Paint *const *p, float haze, Texture texture, int textured) {
  int x0 = spans->left[spans->top], y0 = spans->top;
  float x = x0 + 0.5 - screen[0].x, y = y0 + 0.5 - screen[0].y;
  float bx = screen[1].x - screen[0].x, by = screen[1].y - screen[0].y;
  float cx = screen[2].x - screen[0].x, cy = screen[2].y - screen[0].y, scale = 1 / (bx * cy - by * cx);
  Floats of_b = (Floats){cy, -cx, x * cy - y * cx, 0} * scale, of_c = (Floats){-by, bx, y * bx - x * by, 0} * scale;
  Floats depths = 1 / (Floats){v[0].w, v[1].w, v[2].w, 1};
  Floats depth = (depths.y - depths.x) * of_b + (depths.z - depths.x) * of_c;
  Floats first_color = hazed(canvas, color_of(p[0]), v[0].w * haze);
  Linear color = linear(first_color, hazed(canvas, color_of(p[1]), v[1].w * haze),
                        hazed(canvas, color_of(p[2]), v[2].w * haze), of_b, of_c);
  Linear uv = linear(uv_of(p[0]), uv_of(p[1]), uv_of(p[2]), of_b, of_c);
  color.at += first_color, uv.at += uv_of(p[0]), depth.z += depths.x;
  if (textured) texture = halving(texture, (Floats){uv.across.x, uv.across.y, uv.down.x, uv.down.y});

  for (int row = spans->top; row < spans->bottom; row++) {
    float dy = row - y0, row_depth = depth.z + depth.y * dy;
    int end = spans->right[row], first = skip_hidden(canvas, row, spans->left[row], end, x0, row_depth, depth.x);
    float dx = first - x0;
    if (first < end)
      paint_run(canvas, (Run){row, first, end - 1, row_depth + depth.x * dx, depth.x,
                              color.at + color.down * dy + color.across * dx, color.across,
                              uv.at + uv.down * dy + uv.across * dx, uv.across}, texture, textured);
  }
}

// For the rest, it is values over w that are linear. Each run is exact at both ends.
INLINE void paint_deep(const Canvas *canvas, const Spans *spans, const Vertex *corners, const Paint *const *p,
                       float haze, Texture texture, int textured) {
  // Weights are taken about a pixel of the triangle, where single precision is enough.
  int x0 = spans->left[spans->top], y0 = spans->top;
  Exact v[3];
  for (int i = 0; i < 3; i++) {
    v[i] = exact(corners[i]);
    v[i].x -= (x0 + 0.5) * v[i].w, v[i].y -= (y0 + 0.5) * v[i].w;
  }
  Exact a = cross(v[1], v[2]), b = cross(v[2], v[0]), c = cross(v[0], v[1]);
  double scale = 1 / dot(v[0], a);
  Floats depth = {(a.x + b.x + c.x) * scale, (a.y + b.y + c.y) * scale, (a.w + b.w + c.w) * scale, 0};
  Floats of_b = {b.x * scale, b.y * scale, b.w * scale, 0}, of_c = {c.x * scale, c.y * scale, c.w * scale, 0};
  Floats first_color = color_of(p[0]), first_uv = uv_of(p[0]);
  Linear color = linear(first_color, color_of(p[1]), color_of(p[2]), of_b, of_c);
  Linear uv = linear(first_uv, uv_of(p[1]), uv_of(p[2]), of_b, of_c);

  for (int row = spans->top; row < spans->bottom; row++) {
    float dy = row - y0, row_depth = depth.z + depth.y * dy;
    Floats row_color = color.at + color.down * dy, row_uv = uv.at + uv.down * dy;
    int first = spans->left[row], end = spans->right[row];
    while ((first = skip_hidden(canvas, row, first, end, x0, row_depth, depth.x)) < end) {
      float dx = first - x0, first_depth = row_depth + depth.x * dx;
      // Even steps stray from perspective by a quarter of the run times its change in depth: half a pixel at most.
      int length = LONGEST_RUN;
      while (length > LANES && length * length * __builtin_fabsf(depth.x) > 2 * first_depth) length /= 2;
      int last = (first + length < end ? first + length : end) - 1;
      float last_dx = last - x0;
      Floats inverse = 1 / (Floats){first_depth, row_depth + depth.x * last_dx, last > first ? last - first : 1, 1};
      float w = inverse.x, last_w = inverse.y, per_pixel = inverse.z;

      Floats from = hazed(canvas, first_color + (row_color + color.across * dx) * w, w * haze);
      Floats to = hazed(canvas, first_color + (row_color + color.across * last_dx) * last_w, last_w * haze);
      Floats from_uv = (row_uv + uv.across * dx) * w, to_uv = (row_uv + uv.across * last_dx) * last_w;
      Floats rates = ((Floats){uv.across.x, uv.across.y, uv.down.x, uv.down.y} - from_uv * depth.xxyy) * w;
      paint_run(canvas, (Run){row, first, last, first_depth, depth.x, from, (to - from) * per_pixel,
                              first_uv + from_uv, (to_uv - from_uv) * per_pixel},
                textured ? halving(texture, rates) : texture, textured);
      first = last + 1;
    }
  }
}

// Whether leaving perspective out moves a texel by under half a pixel, or a plain colour by too little to see.
INLINE int is_shallow(const Canvas *canvas, const Vertex *v, const Exact *screen, int textured) {
  float w = v[0].w, change = __builtin_fabsf(v[1].w - w) + __builtin_fabsf(v[2].w - w);
  float size = __builtin_fabs(screen[1].x - screen[0].x) + __builtin_fabs(screen[1].y - screen[0].y) +
               __builtin_fabs(screen[2].x - screen[0].x) + __builtin_fabs(screen[2].y - screen[0].y);
  return w - change >= canvas->near && change < 0.3f * w && size < 1000 && (!textured || change * size < 4 * w);
}

// Draw the triangles that face the eye, or with `two_sided` all of them. `haze` is per metre, and `texels` may be null.
EXPORT void fill(const Canvas *shared, const Vertex *vertices, const Paint *paints, uint32_t vertex_count,
                 const uint32_t *triangles, int32_t triangle_count, float haze, const int32_t *texels, int32_t bits,
                 int32_t two_sided) {
  const Canvas canvas = *shared;  // a copy, which the compiler knows that no pixel overwrites
  const Texture texture = {texels, bits};
  Spans spans;
  for (; triangle_count > 0; triangle_count--, triangles += 3) {
    uint32_t a = triangles[0], b = triangles[1], c = triangles[2];
    if (a >= vertex_count || b >= vertex_count || c >= vertex_count) continue;
    Vertex corners[3] = {vertices[a], vertices[b], vertices[c]};
    double turn = dot(exact(corners[0]), cross(exact(corners[1]), exact(corners[2])));
    if (two_sided && turn > 0) b = triangles[2], c = triangles[1], corners[1] = vertices[b], corners[2] = vertices[c];
    else if (!(turn < 0)) continue;
    if (beyond(&canvas, corners[0]) & beyond(&canvas, corners[1]) & beyond(&canvas, corners[2])) continue;
    Exact screen[4];
    outline(&canvas, screen, clip(corners, canvas.near, screen), &spans);
    while (spans.top < spans.bottom && spans.left[spans.top] >= spans.right[spans.top]) spans.top++;
    if (spans.top >= spans.bottom) continue;
    const Paint *p[3] = {paints + a, paints + b, paints + c};
    // Each call is compiled apart, with `textured` known.
    if (is_shallow(&canvas, corners, screen, texels != 0)) {
      if (texels) paint_shallow(&canvas, &spans, corners, screen, p, haze, texture, 1);
      else paint_shallow(&canvas, &spans, corners, screen, p, haze, texture, 0);
    } else {
      if (texels) paint_deep(&canvas, &spans, corners, p, haze, texture, 1);
      else paint_deep(&canvas, &spans, corners, p, haze, texture, 0);
    }
  }
}

INLINE Floats across(Slab slab, Floats x, int row, Floats w) {
  return (slab.x * x + (slab.y * (row + 0.5f) + slab.one)) * w + slab.constant;
}

INLINE Floats within(Slab slab, Floats x, int row, Floats w, Floats most) {
  return lesser(most, slab.limit - __builtin_elementwise_abs(across(slab, x, row, w)));
}

// Each pixel's depth gives the point that it shows, and the slabs say how deep in shadow that point is.
// The sun's shadow is where all six slabs meet. A blob is round in the first two, ends with the third,
// and is as dark as the first one's limit.
INLINE void darken(const Canvas *canvas, const Spans *spans, const Slab *slabs, float nearest, float furthest,
                   int blob) {
  float most = 1 / (nearest > canvas->near ? nearest : canvas->near);
  float middle = (most + 1 / furthest) / 2, reach = most - middle;
  for (int row = spans->top; row < spans->bottom; row++) {
    int32_t *colors = canvas->color + row * canvas->width;
    const float *depths = canvas->depth + row * canvas->width;
    for (int column = spans->left[row], end = spans->right[row], block_end = 0; column < end; column += LANES) {
      if (column >= block_end) {  // most blocks show something that is wholly before the shadow, or behind it
        const Floats *block = (const Floats *)(depths + column);
        Floats off = lesser(lesser(distance(block[0], middle), distance(block[1], middle)),
                            lesser(distance(block[2], middle), distance(block[3], middle)));
        block_end = column + BLOCK;
        if (!any(off <= reach)) {
          column = block_end - LANES;
          continue;
        }
      }
      Floats depth = *(const Floats *)(depths + column);
      Ints old = *(Ints *)(colors + column);
      Ints mask = (LANE_NUMBER < end - column) & (distance(depth, middle) <= reach);
      if (!blob) mask &= old >> 24 != 0;

      Floats w = 1 / depth, x = (column + 0.5f) + LANE, cover = 1;
      if (blob) {
        Floats u = across(slabs[0], x, row, w), v = across(slabs[1], x, row, w), round = 1 - u * u - v * v;
        cover = within(slabs[2], x, row, w, cover);
        mask &= (cover > 0) & (round > 0);
        cover *= round * slabs[0].limit;
      } else {  // the last three go first, since they rule out the box's own sunlit faces
        for (int i = 3; i < SLABS; i++) cover = within(slabs[i], x, row, w, cover);
        if (!any(mask & (cover > 0))) continue;
        for (int i = 0; i < 3; i++) cover = within(slabs[i], x, row, w, cover);
        mask &= cover > 0;
      }
      if (!any(mask)) continue;

      // What is lost, out of 255: most of red and least of blue, so that shade is cool, and the sun's share itself.
      Ints share = rounded(cover * 255) & 255, lost = blob ? share : share * (old >> 24 & 255) >> 8;
      lost |= (lost - (lost >> 3)) << 8 | ((lost >> 1) + (lost >> 3)) << 16 | (blob ? 0 : share << 24);
      *(Ints *)(colors + column) = narrowed(widened(old) * (256 - widened(lost & mask)) >> 8);
    }
  }
}

// The anticlockwise polygon round some points, by Andrew's monotone chain. `hull` has room for twice as many.
INLINE int wrap_round(Exact *points, int count, Exact *hull) {
  for (int i = 1; i < count; i++) {
    Exact point = points[i];
    int at = i;
    for (; at > 0 && (points[at - 1].y > point.y || (points[at - 1].y == point.y && points[at - 1].x > point.x)); at--)
      points[at] = points[at - 1];
    points[at] = point;
  }
  int size = 0;
  for (int i = 0, floor = 1; i < 2 * count - 1; i++) {  // down the left, then up the right
    Exact next = points[i < count ? i : 2 * count - 2 - i];
    if (i == count) floor = size;
    while (size > floor && dot(hull[size - 2], cross(hull[size - 1], next)) >= 0) size--;
    hull[size++] = next;
  }
  return size;
}

// Cast `count` shadows. Each has SLABS slabs, and `corner_count` corners that the same edges join round it.
EXPORT void shade(const Canvas *shared, const Vertex *vertices, uint32_t corner_count, const uint32_t *edges,
                  uint32_t edge_count, const Slab *all_slabs, int32_t count, int32_t blob) {
  const Canvas canvas = *shared;
  Spans spans;
  if (!corner_count || corner_count > MAX_POINTS || edge_count > MAX_POINTS - corner_count) return;
  for (; count > 0; count--, vertices += corner_count, all_slabs += SLABS) {
    Exact points[MAX_POINTS], hull[2 * MAX_POINTS];
    int hidden = -1, kept = 0;
    float nearest = 1e30f, furthest = 0;
    for (uint32_t i = 0; i < corner_count; i++) {
      hidden &= beyond(&canvas, vertices[i]);
      if (vertices[i].w < nearest) nearest = vertices[i].w;
      if (vertices[i].w > furthest) furthest = vertices[i].w;
      if (vertices[i].w >= canvas.near) points[kept++] = projected(vertices[i]);
    }
    if (hidden) continue;
    for (uint32_t i = 0; i < edge_count && nearest < canvas.near; i++) {
      Vertex a = vertices[edges[2 * i] % corner_count], b = vertices[edges[2 * i + 1] % corner_count];
      if ((a.w >= canvas.near) != (b.w >= canvas.near)) points[kept++] = cut(a, b, canvas.near);
    }
    outline(&canvas, hull, wrap_round(points, kept, hull), &spans);
    Slab slabs[SLABS];
    for (int i = 0; i < SLABS; i++) slabs[i] = all_slabs[i];
    if (blob) darken(&canvas, &spans, slabs, nearest, furthest, 1);
    else darken(&canvas, &spans, slabs, nearest, furthest, 0);
  }
}

// Turn the sun's share into full alpha, fill what nothing covers with haze, and clear the depth for the next frame.
EXPORT void finish(const Canvas *canvas) {
  int32_t *colors = canvas->color;
  float *depths = canvas->depth;
  Ints haze = narrowed(spread(canvas->haze) >> 8);
  for (int i = 0, count = canvas->width * canvas->height; i < count; i += LANES) {
    *(Ints *)(colors + i) = (*(Floats *)(depths + i) > 0 ? *(Ints *)(colors + i) : haze) | (int32_t)0xFF000000;
    *(Floats *)(depths + i) = 0;
  }
}
