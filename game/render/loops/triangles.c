// Filling triangles, and finishing the picture.

#include "polygons.h"

enum { LONGEST_RUN = 128 };

// A stretch of one row, along which depth, colour and texture change by even steps.
typedef struct {
  int row, first, last;
  float depth, depth_step;
  Floats color, color_step, uv, uv_step;
} Run;

// The halving in which a pixel covers about one texel, given how fast u and v change across and down.
INLINE Texture halving(Texture whole, Floats rates) {
  int bits = 127 - __builtin_reduce_max((Ints)rates >> 23 & 255);
  bits = bits < 1 ? 1 : bits > whole.bits ? whole.bits : bits;
  return (Texture){whole.texels + ((4u << 2 * whole.bits) - (4u << 2 * bits)) / 3, bits};
}

INLINE Floats hazed(const Canvas *canvas, Floats color, float thickness) {
  color += (canvas->haze - color) * fog_of(thickness);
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
INLINE int is_shallow(const Canvas *canvas, const Vertex *v, const Exact *screen, const Paint *const *p, float haze,
                      int textured) {
  float w = v[0].w < v[1].w ? v[0].w : v[1].w, change = __builtin_fabsf(v[1].w - v[0].w) + __builtin_fabsf(v[2].w - v[0].w);
  float size = __builtin_fabs(screen[1].x - screen[0].x) + __builtin_fabs(screen[1].y - screen[0].y) +
               __builtin_fabs(screen[2].x - screen[0].x) + __builtin_fabs(screen[2].y - screen[0].y);
  w = v[2].w < w ? v[2].w : w;
  if (!(w >= canvas->near && size < 2000)) return 0;
  if (textured) return change < 0.3f * w && change * size < 4 * w;
  if (change < 0.1f * w) return 1;
  Floats range = __builtin_elementwise_abs(color_of(p[1]) - color_of(p[0])) +
                 __builtin_elementwise_abs(color_of(p[2]) - color_of(p[0]));
  return !any((range + 200 * haze * change) * change > 40 * w);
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
    if (is_shallow(&canvas, corners, screen, p, haze, texels != 0)) {
      if (texels) paint_shallow(&canvas, &spans, corners, screen, p, haze, texture, 1);
      else paint_shallow(&canvas, &spans, corners, screen, p, haze, texture, 0);
    } else {
      if (texels) paint_deep(&canvas, &spans, corners, p, haze, texture, 1);
      else paint_deep(&canvas, &spans, corners, p, haze, texture, 0);
    }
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
