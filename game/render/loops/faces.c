// Splits faces into runs of pixels.

#include "queue.h"
#include "runs.h"

enum { MAX_RUN = 240 };  // pixels, over which the rounding of a colour's step adds up to under half a level

// Returns the row from which on a rectangle is known to be hidden, if nothing in it is nearer than `depth`.
INLINE int hidden_from(const Band *band, Rect rect, float depth) {
  if (!band->is_measured) return rect.bottom;
  int cells = cells_in(rect.right - (rect.left & -CELL));
  for (int bottom = rect.bottom; bottom > rect.top; bottom = (bottom - 1) & -CELL) {
    const float *furthest = band->furthest + cell_at(band, rect.left, bottom - 1);
    for (int cell = 0; cell < cells; cell += LANES)
      if (any((*(const Floats *)(furthest + cell) < depth) & (LANE_INDEX < cells - cell))) return bottom;
  }
  return rect.top;
}

// Most faces are at most two quads wide, and to start a run in each row would cost more than their pixels. Their
// colours can be stepped down the rows in fixed point, unless they are slivers, whose gradients would overflow it.
INLINE int is_narrow(Rect rect, Linear color) {
  Floats reach = magnitude(color.at) + magnitude(color.across) + magnitude(color.down);
  return rect.right - rect.left <= 2 * LANES && all(reach < MAX_FIXED_POINT);
}

// Draws the four columns from `x0`, with no texture. `quad` is in the top row, and `down` is its change per row.
INLINE void raster_columns(const Canvas *canvas, const Spans *spans, int x0, Quad quad, Step down) {
  Ints columns = x0 + LANE_INDEX;
#pragma nounroll
  for (int row = spans->top, at = row * canvas->width + x0; row < spans->bottom; row++, at += canvas->width) {
    Floats *depths = (Floats *)(canvas->depth + at);
    Ints mask = (columns >= spans->left[row]) & (columns < spans->right[row]) & (quad.depth > *depths);
    blend((Ints *)(canvas->color + at), depths, mask, narrowed(quad.color >> 8), quad.depth);
    quad = advanced(quad, down);
  }
}

INLINE void draw_affine(const Band *band, const AffineFace *face, Rect rect, int style) {
  const Canvas canvas = band->canvas;  // The compiler knows that no pixel write can alias a local copy.
  Spans spans;
  spans.top = rect.top, spans.bottom = hidden_from(band, rect, face->nearest);
  if (spans.top >= spans.bottom) return;
  scan_convert(&canvas, face->screen, &spans);
  Linear color = face->color, place = face->place;
  Texture texture = face->texture;
  float x = rect.left + 0.5f - face->screen.x.x, y = rect.top + 0.5f - face->screen.y.x;
  color.at = value_at(color, x, y), place.at = value_at(place, x, y);

  if (!style && is_narrow(rect, color)) {
    Run top = {place.at, place.across, color.at, color.across};
    Quad quad = first_quad(top);
    Step step = quad_step(top), down = {place.down.z, broadcast(color.down).lo};
    raster_columns(&canvas, &spans, rect.left, quad, down);
    if (rect.left + LANES < rect.right) raster_columns(&canvas, &spans, rect.left + LANES, advanced(quad, step), down);
    return;
  }
  for (int row = spans.top, bottom = spans.bottom; row < bottom; row++) {
    int first = spans.left[row], count = spans.right[row] - first;
    float dx = first - rect.left;
    Run run = {place.at + place.across * dx, place.across, color.at + color.across * dx, color.across};
    if (count > 0) draw_run(&canvas, row * canvas.width + first, count, run, texture, style);
    color.at += color.down, place.at += place.down;
  }
}

// Returns the first column of a row that may pass the depth test. `depth` is the face's, in column `origin`.
INLINE int skip_hidden(const Band *band, int row, int first, int end, int origin, float depth, float depth_step) {
  float rise = depth_step > 0 ? depth_step : 0;
#pragma nounroll
  for (; first < end && band->is_measured; first = (first & -CELL) + STRIP) {
    Floats furthest = *(const Floats *)(band->furthest + cell_at(band, first, row));
    if (any(furthest < depth + depth_step * (first - origin) + rise * (STRIP - 1))) break;
  }
#pragma nounroll
  for (const float *depths = band->canvas.depth + row * band->canvas.width; first < end; first += BLOCK) {
    const Floats *block = (const Floats *)(depths + first);
    Floats furthest = min4(min4(block[0], block[1]), min4(block[2], block[3]));
    if (any(furthest < depth + depth_step * (first - origin) + rise * (BLOCK - 1))) break;
  }
  return first;
}

// The barycentric weights of a face's last two corners, and their sum with the first's. Each is times the depth, so it
// is linear on the screen, and is given as (across, down, at).
typedef struct { Floats of_b, of_c, depth; } Weights;

// Takes a pixel on the face's edge as the origin, about which single precision is enough.
INLINE Weights weights_about(const Vertex *corners, int x0, int y0) {
  Double3 v[3];
  for (int i = 0; i < 3; i++) {
    v[i] = to_double(corners[i]);
    v[i].x -= (x0 + 0.5) * v[i].w, v[i].y -= (y0 + 0.5) * v[i].w;
  }
  Double3 a = cross(v[1], v[2]), b = cross(v[2], v[0]), c = cross(v[0], v[1]);
  double scale = 1 / dot(v[0], a);
  return (Weights){{b.x * scale, b.y * scale, b.w * scale, 0},
                   {c.x * scale, c.y * scale, c.w * scale, 0},
                   {(a.x + b.x + c.x) * scale, (a.y + b.y + c.y) * scale, (a.w + b.w + c.w) * scale, 0}};
}

// Takes the values at three corners. Returns the value times the depth.
INLINE Linear times_depth(Floats a, Floats b, Floats c, Weights weights) {
  Floats sums[3];
  for (int i = 0; i < 3; i++) sums[i] = a * weights.depth[i] + (b - a) * weights.of_b[i] + (c - a) * weights.of_c[i];
  return (Linear){sums[2], sums[0], sums[1]};
}

// Draws in runs, each with its own mip level, and with colours that are in perspective at both of its ends.
INLINE void draw_perspective(const Band *band, const PerspectiveFace *face, Rect rect, int style) {
  const Canvas canvas = band->canvas;
  Spans spans;
  spans.top = rect.top, spans.bottom = hidden_from(band, rect, face->nearest);
  scan_convert(&canvas, face->screen, &spans);
  while (spans.top < spans.bottom && spans.left[spans.top] >= spans.right[spans.top]) spans.top++;
  if (spans.top >= spans.bottom) return;
  const Attribs *p = face->attribs;
  const Material material = face->material;
  int x0 = spans.left[spans.top], y0 = spans.top;
  Weights weights = weights_about(face->corners, x0, y0);
  Linear color = times_depth(color_of(p), color_of(p + 1), color_of(p + 2), weights);
  Linear place = times_depth(place_of(p, 1), place_of(p + 1, 1), place_of(p + 2, 1), weights);
  // Linear steps err by a quarter of the colour's change times the relative change in depth. Keep that to a few levels.
  float depth_change = least((Floats){MIP_DEPTH_CHANGE, 16 / greatest(color_range(p, p + 1, p + 2)), 1, 1});
  float depth_step = place.across.z, run_per_depth = depth_change / __builtin_fabsf(depth_step);

  for (int row = y0, bottom = spans.bottom; row < bottom; row++) {
    float dy = row - y0;
    Floats row_color = color.at + color.down * dy, row_place = place.at + place.down * dy;
    for (int first = spans.left[row], end = spans.right[row], count; first < end; first += count) {
      first = skip_hidden(band, row, first, end, x0, row_place.z, depth_step);
      if (first >= end) break;
      float dx = first - x0;
      Floats start = row_place + place.across * dx, place_step = place.across;
      count = (pixel_at(start.z * run_per_depth, MAX_RUN - 1) | (LANES - 1)) + 1;
      count = count < end - first ? count : end - first;
      float steps = count - 1, last_dx = dx + steps;
      Floats inverse = 1 / (Floats){start.z, row_place.z + depth_step * last_dx, steps + 1e-3f, 1};
      Floats fog = fog_of(inverse * material.haze);
      Floats from = hazed(&canvas, (row_color + color.across * dx) * inverse.x, fog.x);
      Floats color_step = (hazed(&canvas, (row_color + color.across * last_dx) * inverse.y, fog.y) - from) * inverse.z;
      Texture texture = material.texture;
      if (style & TEXTURED) {
        Floats uv = start * inverse.x, origin = repeat_near(uv);
        texture = mip_level(texture, place, uv, inverse.x);
        start = in_texels(start, texture, origin), place_step = in_texels(place_step, texture, origin);
      }
      Run run = {start, place_step, from, color_step};
      draw_run(&canvas, row * canvas.width + first, count, run, texture, style);
    }
  }
}

// Each of these calls is inlined separately, with `style` as a constant.
void raster_affine(const Band *band, const AffineFace *face, Rect rect) {
  if (face->blends && face->texture.texels) draw_affine(band, face, rect, BLENDED | TEXTURED);
  else if (face->blends) draw_affine(band, face, rect, BLENDED);
  else if (face->texture.texels) draw_affine(band, face, rect, TEXTURED);
  else draw_affine(band, face, rect, 0);
}

void raster_perspective(const Band *band, const PerspectiveFace *face, Rect rect) {
  Material material = face->material;
  if (material.blends && material.texture.texels) draw_perspective(band, face, rect, BLENDED | TEXTURED);
  else if (material.blends) draw_perspective(band, face, rect, BLENDED);
  else if (material.texture.texels) draw_perspective(band, face, rect, TEXTURED);
  else draw_perspective(band, face, rect, 0);
}
