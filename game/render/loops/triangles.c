// Culls, clips and queues triangles, and splits them into runs of pixels.

#include "queue.h"
#include "runs.h"

enum { MAX_RUN = 240 };  // pixels, over which the rounding of a colour's step adds up to under half a level
// The fractions by which depth may change: over a triangle whose colours are linear on the screen, whatever they are,
// and over a triangle or a run that has only one mip level.
static const float AFFINE_DEPTH_CHANGE = 0.15f, MIP_DEPTH_CHANGE = 0.3f;

// Selects the mip level at which a pixel covers about one texel, from the screen-space derivatives of u and v.
INLINE Texture mip_level(Texture whole, Floats rates) {
  int bits = 127 - (((Ints)(Floats)greatest(__builtin_elementwise_abs(rates))).x >> 23 & 255);
  bits = bits < 1 ? 1 : bits > whole.bits ? whole.bits : bits;
  return (Texture){whole.texels + ((4u << 2 * whole.bits) - (4u << 2 * bits)) / 3, bits};
}

INLINE Floats hazed(const Canvas *canvas, Floats color, float fog) {
  return clamp4(color + (canvas->haze - color) * fog, 0, 255) + 0.5f;
}

// A value that is linear in screen space: `at` an origin, and changing by `across` and `down` per pixel.
typedef struct { Floats at, across, down; } Linear;

// Takes the values at three corners, and the barycentric weights of the last two as (across, down, at).
// Returns the difference from the first corner's value.
INLINE Linear linear(Floats a, Floats b, Floats c, Floats of_b, Floats of_c) {
  return (Linear){(b - a) * of_b.z + (c - a) * of_c.z, (b - a) * of_b.x + (c - a) * of_c.x,
                  (b - a) * of_b.y + (c - a) * of_c.y};
}

INLINE Floats color_of(const Attribs *attrib) { return *(const Floats *)attrib; }
INLINE Floats uv_of(const Attribs *attrib) { return (Floats){attrib->u, attrib->v, attrib->u, attrib->v}; }

// Returns a bound on how much each channel varies over a triangle.
INLINE Floats color_range(const Attribs *p) {
  return __builtin_elementwise_abs(color_of(p + 1) - color_of(p)) +
         __builtin_elementwise_abs(color_of(p + 2) - color_of(p));
}

// Returns the change per pixel of (u, v) across and then down, from the gradients of (u, v) times depth, and of depth.
INLINE Floats uv_rates(Linear uv_depth, Floats depth, Floats uv, float w) {
  return (__builtin_shufflevector(uv_depth.across, uv_depth.down, 0, 1, 4, 5) - uv * depth.xxyy) * w;
}

// Most triangles are at most two quads wide, and to start a run in each row would cost more than their pixels. Their
// colours can be stepped down the rows in fixed point, unless they are slivers, whose gradients would overflow it.
INLINE int is_narrow(Rect rect, Linear color) {
  Floats reach = distance(color.at, 0) + distance(color.across, 0) + distance(color.down, 0);
  return rect.right - rect.left <= 2 * LANES && all(reach < MAX_FIXED_POINT);
}

// Draws the four columns from `x0`, with no texture. `quad` is in the top row, and `down` is its change per row.
INLINE void raster_columns(const Canvas *canvas, const Spans *spans, int x0, Quad quad, Quad down) {
  Ints columns = x0 + LANE_INDEX;
#pragma nounroll
  for (int row = spans->top, at = row * canvas->width + x0; row < spans->bottom; row++, at += canvas->width) {
    Floats *depths = (Floats *)(canvas->depth + at);
    Ints mask = (columns >= spans->left[row]) & (columns < spans->right[row]) & (quad.depth > *depths);
    blend((Ints *)(canvas->color + at), depths, mask, narrowed(quad.color >> 8), quad.depth);
    quad = advanced(quad, down);
  }
}

// Draws with colours that are linear on the screen, and one mip level. This suits most triangles, whose corners are
// at about the same depth.
INLINE void raster_affine(const Canvas *canvas, const Spans *spans, Rect rect, Polygon screen, Floats w,
                          const Attribs *p, Material material, int textured) {
  int x0 = rect.left;
  Floats xs = screen.x - screen.x.x, ys = screen.y - screen.y.x, depths = 1 / w, fog = fog_of(w * material.haze);
  float x = x0 + 0.5f - screen.x.x, y = spans->top + 0.5f - screen.y.x, scale = 1 / (xs.y * ys.z - ys.y * xs.z);
  Floats of_b = (Floats){ys.z, -xs.z, x * ys.z - y * xs.z, 0} * scale;
  Floats of_c = (Floats){-ys.y, xs.y, y * xs.y - x * ys.y, 0} * scale;
  Floats depth = (depths.y - depths.x) * of_b + (depths.z - depths.x) * of_c;
  Floats first_color = hazed(canvas, color_of(p), fog.x), first_uv = uv_of(p);
  Linear color = linear(first_color, hazed(canvas, color_of(p + 1), fog.y), hazed(canvas, color_of(p + 2), fog.z), of_b,
                        of_c);
  Linear uv = linear(first_uv * depths.x, uv_of(p + 1) * depths.y, uv_of(p + 2) * depths.z, of_b, of_c);
  color.at += first_color, uv.at += first_uv * depths.x;
  Floats middle_uv = (first_uv + uv_of(p + 1) + uv_of(p + 2)) / 3;
  Texture texture = material.texture;
  if (textured) texture = mip_level(texture, uv_rates(uv, depth, middle_uv, (w.x + w.y + w.z) / 3));
  Quad step = quad_step(depth.x, color.across, uv.across, texture);

  float row_depth = depth.z + depths.x;
  if (!textured && is_narrow(rect, color)) {
    Quad quad = quad_at(row_depth, depth.x, color.at, color.across, 0, 0, texture);
    Quad down = {.depth = depth.y, .color = broadcast(color.down)};
    raster_columns(canvas, spans, x0, quad, down);
    if (x0 + LANES < rect.right) raster_columns(canvas, spans, x0 + LANES, advanced(quad, step), down);
    return;
  }
  for (int row = spans->top, bottom = spans->bottom; row < bottom; row++) {
    int first = spans->left[row], count = spans->right[row] - first;
    float dx = first - x0;
    if (count > 0) {
      Quad quad = quad_at(row_depth + depth.x * dx, depth.x, color.at + color.across * dx, color.across,
                          uv.at + uv.across * dx, uv.across, texture);
      shade_run(canvas, row * canvas->width + first, count, quad, step, texture, textured);
    }
    row_depth += depth.y, color.at += color.down, uv.at += uv.down;
  }
}

// Returns the first column whose block may pass the depth test. `depth` is the triangle's, in column `origin`.
INLINE int skip_hidden(const float *depths, int first, int end, int origin, float depth, float depth_step) {
  depth += depth_step > 0 ? depth_step * (BLOCK - 1) : 0;  // the nearest in a block
#pragma nounroll
  for (; first < end; first += BLOCK) {
    const Floats *block = (const Floats *)(depths + first);
    Floats furthest = min4(min4(block[0], block[1]), min4(block[2], block[3]));
    if (any(furthest < depth + depth_step * (first - origin))) break;
  }
  return first;
}

typedef struct { double x, y, w; } Double3;

INLINE Double3 to_double(Vertex v) { return (Double3){v.x, v.y, v.w}; }
INLINE Double3 cross(Double3 a, Double3 b) {
  return (Double3){a.y * b.w - a.w * b.y, a.w * b.x - a.x * b.w, a.x * b.y - a.y * b.x};
}
INLINE double dot(Double3 a, Double3 b) { return a.x * b.x + a.y * b.y + a.w * b.w; }

// Draws in runs, each with its own mip level, and with colours that are in perspective at both of its ends.
INLINE void raster_perspective(const Canvas *canvas, const Spans *spans, const Vertex *corners, const Attribs *p,
                               Material material, int textured) {
  // Weights are taken about a pixel on the triangle's edge, where single precision is enough.
  int x0 = spans->left[spans->top], y0 = spans->top;
  Double3 v[3];
  for (int i = 0; i < 3; i++) {
    v[i] = to_double(corners[i]);
    v[i].x -= (x0 + 0.5) * v[i].w, v[i].y -= (y0 + 0.5) * v[i].w;
  }
  Double3 a = cross(v[1], v[2]), b = cross(v[2], v[0]), c = cross(v[0], v[1]);
  double scale = 1 / dot(v[0], a);
  Floats depth = {(a.x + b.x + c.x) * scale, (a.y + b.y + c.y) * scale, (a.w + b.w + c.w) * scale, 0};
  Floats of_b = {b.x * scale, b.y * scale, b.w * scale, 0}, of_c = {c.x * scale, c.y * scale, c.w * scale, 0};
  Floats first_color = color_of(p), first_uv = uv_of(p);
  Linear color = linear(first_color, color_of(p + 1), color_of(p + 2), of_b, of_c);
  Linear uv = linear(first_uv, uv_of(p + 1), uv_of(p + 2), of_b, of_c);
  uv.across += first_uv * depth.x, uv.down += first_uv * depth.y, uv.at += first_uv * depth.z;
  // Linear steps err by a quarter of the colour's change times the relative change in depth. Keep that to a few levels.
  float depth_change = least((Floats){MIP_DEPTH_CHANGE, 16 / greatest(color_range(p)), 1, 1});
  float run_per_depth = depth_change / __builtin_fabsf(depth.x);

  for (int row = y0, bottom = spans->bottom; row < bottom; row++) {
    float dy = row - y0, row_depth = depth.z + depth.y * dy;
    Floats row_color = color.at + color.down * dy, row_uv = uv.at + uv.down * dy;
    for (int first = spans->left[row], end = spans->right[row], count; first < end; first += count) {
      if ((first = skip_hidden(canvas->depth + row * canvas->width, first, end, x0, row_depth, depth.x)) >= end) break;
      float dx = first - x0, first_depth = row_depth + depth.x * dx;
      count = (pixel_at(first_depth * run_per_depth, MAX_RUN - 1) | (LANES - 1)) + 1;
      count = count < end - first ? count : end - first;
      float steps = count - 1, last_dx = dx + steps;
      Floats inverse = 1 / (Floats){first_depth, row_depth + depth.x * last_dx, steps + 1e-3f, 1};
      Floats fog = fog_of(inverse * material.haze), run_uv = row_uv + uv.across * dx;
      Floats from = hazed(canvas, first_color + (row_color + color.across * dx) * inverse.x, fog.x);
      Floats to = hazed(canvas, first_color + (row_color + color.across * last_dx) * inverse.y, fog.y);
      Floats color_step = (to - from) * inverse.z;
      Texture texture = material.texture;
      if (textured) texture = mip_level(texture, uv_rates(uv, depth, run_uv * inverse.x, inverse.x));
      shade_run(canvas, row * canvas->width + first, count,
                quad_at(first_depth, depth.x, from, color_step, run_uv, uv.across, texture),
                quad_step(depth.x, color_step, uv.across, texture), texture, textured);
    }
  }
}

// Returns whether `raster_affine` would draw a triangle with no visible error.
INLINE int is_affine(Polygon screen, Floats w, const Attribs *p, float haze, int textured) {
  float nearest = least(w), change = greatest(w) - nearest;
  if (any(distance(screen.x, screen.x.x) + distance(screen.y, screen.y.x) > 1000)) return 0;
  if (change < AFFINE_DEPTH_CHANGE * nearest) return 1;
  if (textured && change > MIP_DEPTH_CHANGE * nearest) return 0;
  return !any((color_range(p) + 200 * haze * change) * change > 30 * nearest);
}

// Returns the row from which on a rectangle is known to be hidden, if nothing in it is nearer than `depth`.
INLINE int hidden_from(const Band *band, Rect rect, float depth) {
  int cells = cells_in(rect.right - (rect.left & -CELL));
  for (int bottom = rect.bottom; bottom > rect.top; bottom = (bottom - 1) & -CELL) {
    const float *furthest = band->furthest + cell_at(band, rect.left, bottom - 1);
    for (int cell = 0; cell < cells; cell += LANES)
      if (any((*(const Floats *)(furthest + cell) < depth) & (LANE_INDEX < cells - cell))) return bottom;
  }
  return rect.top;
}

INLINE void raster(const Band *band, const Triangle *triangle, Rect rect, int textured) {
  const Canvas canvas = band->canvas;  // The compiler knows that no pixel write can alias a local copy.
  const Vertex *corners = triangle->corners;
  Floats w = {corners[0].w, corners[1].w, corners[2].w, corners[0].w};
  int whole = all(w >= canvas.near);
  Spans spans;
  spans.top = rect.top, spans.bottom = whole ? hidden_from(band, rect, greatest(1 / w)) : rect.bottom;
  if (spans.top >= spans.bottom) return;
  if (whole && is_affine(triangle->screen, w, triangle->attribs, triangle->material.haze, textured)) {
    scan_convert(&canvas, triangle->screen, 3, &spans);
    raster_affine(&canvas, &spans, rect, triangle->screen, w, triangle->attribs, triangle->material, textured);
    return;
  }
  scan_convert(&canvas, triangle->screen, 4, &spans);
  while (spans.top < spans.bottom && spans.left[spans.top] >= spans.right[spans.top]) spans.top++;
  if (spans.top < spans.bottom)
    raster_perspective(&canvas, &spans, corners, triangle->attribs, triangle->material, textured);
}

// Each call is inlined separately, with `textured` as a constant.
void raster_triangle(const Band *band, const Triangle *triangle, Rect rect) {
  if (triangle->material.texture.texels) raster(band, triangle, rect, 1);
  else raster(band, triangle, rect, 0);
}

// Queue the triangles that face the eye, or with `two_sided` all of them. `haze` is per metre; `texels` may be null.
EXPORT void fill(const Canvas *shared, const Vertex *vertices, const Attribs *attribs, uint32_t vertex_count,
                 const uint32_t *triangles, int32_t triangle_count, float haze, const int32_t *texels, int32_t bits,
                 int32_t two_sided) {
  const Canvas canvas = *shared;
  for (; triangle_count > 0; triangle_count--, triangles += 3) {
    uint32_t a = triangles[0], b = triangles[1], c = triangles[2];
    if (a >= vertex_count || b >= vertex_count || c >= vertex_count) continue;
    if (outcode(&canvas, vertices[a]) & outcode(&canvas, vertices[b]) & outcode(&canvas, vertices[c])) continue;
    double area = dot(to_double(vertices[a]), cross(to_double(vertices[b]), to_double(vertices[c])));
    if (two_sided && area > 0) b = triangles[2], c = triangles[1];
    else if (!(area < 0)) continue;
    Ints in_front = (Floats){vertices[a].w, vertices[b].w, vertices[c].w, vertices[a].w} >= canvas.near;
    if (!any(in_front)) continue;
    Polygon screen = all(in_front) ? projected(vertices[a], vertices[b], vertices[c], vertices[a])
                                   : clipped((Vertex[]){vertices[a], vertices[b], vertices[c]}, canvas.near);
    Rect rect = rect_around(&canvas, screen.x, screen.y, screen.x, screen.y);
    if (is_empty(rect)) continue;
    Triangle *triangle = &enqueue(shared, TRIANGLE, rect)->triangle;
    triangle->screen = screen, triangle->material = (Material){haze, {texels, bits}};
    triangle->corners[0] = vertices[a], triangle->corners[1] = vertices[b], triangle->corners[2] = vertices[c];
    triangle->attribs[0] = attribs[a], triangle->attribs[1] = attribs[b], triangle->attribs[2] = attribs[c];
  }
}
