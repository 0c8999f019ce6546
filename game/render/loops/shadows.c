// Shadow volumes. Every drawn pixel inside a volume is darkened, so all surfaces receive shadows alike.

#include "queue.h"

enum { BLOB_SLABS = 3 };
static const float SOFT = 0.09f;   // metres over which the edge of a box's shadow fades
static const float BIAS = 0.004f;  // metres behind a sunlit face at which its own shadow begins

// Returns the slab of points whose offset from `center` along `axis` is within plus or minus `limit`.
INLINE Slab slab_of(const View *view, Floats axis, Floats center, float limit) {
  const Floats *rays = view->rays;
  return (Slab){dot3(axis, rays[0]), dot3(axis, rays[1]), dot3(axis, rays[2]), dot3(axis, rays[3] - center), limit};
}

INLINE Floats offset_in(Slab slab, Floats x, float y, Floats w) {
  return (slab.x * x + (slab.y * y + slab.one)) * w + slab.constant;
}

INLINE Floats coverage(Slab slab, Floats x, float y, Floats w, Floats upper) {
  return min4(upper, slab.limit - __builtin_elementwise_abs(offset_in(slab, x, y, w)));
}

// Each pixel's depth gives the point that it shows, and the slabs say how deep in shadow that point is.
INLINE void darken_cell(const Canvas *canvas, const Shadow *shadow, int left, int top, int blob) {
  const Slab *slabs = shadow->slabs;
  int bottom = top + CELL < canvas->height ? top + CELL : canvas->height;
  for (int column = left; column < left + CELL; column += LANES) {
    Floats x = (column + 0.5f) + LANE;
    Ints on_canvas = LANE_INDEX < canvas->width - column;
    float y = top + 0.5f;
#pragma nounroll
    for (int at = top * canvas->width + column; at < bottom * canvas->width + column; at += canvas->width, y++) {
      Floats depth = *(const Floats *)(canvas->depth + at);
      Ints old = *(Ints *)(canvas->color + at), sunlit = old >> 24 & 255, mask = on_canvas & (depth > 0);
      if (!blob && !any(mask &= sunlit > 0)) continue;

      Floats w = 1 / depth, cover = 1;
      if (blob) {
        Floats u = offset_in(slabs[0], x, y, w), v = offset_in(slabs[1], x, y, w);
        cover = max4(coverage(slabs[2], x, y, w, cover), 0) * (1 - u * u - v * v) * shadow->darkness;
      } else {  // the last three go first, since they rule out the box's own sunlit faces
        for (int i = 3; i < BOX_SLABS; i++) cover = coverage(slabs[i], x, y, w, cover);
        if (!any(mask & (cover > 0))) continue;
        for (int i = 0; i < 3; i++) cover = coverage(slabs[i], x, y, w, cover);
      }
      if (!any(mask &= cover > 0)) continue;

      // The light lost, out of 255. Red loses most and blue least, so shade is cool. The sunlit fraction drops too.
      Ints amount = rounded(cover * 255) & 255, lost = blob ? amount : amount * sunlit >> 8;
      lost |= (lost - (lost >> 3)) << 8 | ((lost >> 1) + (lost >> 3)) << 16 | (blob ? 0 : amount << 24);
      *(Ints *)(canvas->color + at) = narrowed(widened(old) * (256 - widened(lost & mask)) >> 8);
    }
  }
}

// One face of a slab, as a bound on the depth of the points inside it: x column + y row + one, for the cell whose top
// left pixel is in that column and row.
typedef struct { float x, y, one; } Bound;
typedef struct { Bound lower[2 * BOX_SLABS], upper[2 * BOX_SLABS]; int lowers, uppers; } Bounds;

// Multiplying a slab's inequality by the depth, 1 / w, gives side (x px + y py + one) < (limit - side constant) depth.
INLINE void add_bounds(Bounds *bounds, Slab slab) {
  for (int side = -1; side <= 1; side += 2) {
    float x = side * slab.x, y = side * slab.y, factor = slab.limit - side * slab.constant;
    float one = side * slab.one + (x + y) * (CELL / 2) - (__builtin_fabsf(x) + __builtin_fabsf(y)) * (CELL / 2);
    Bound bound = {x / factor, y / factor, one / factor};
    if (factor > 0) bounds->lower[bounds->lowers++] = bound;
    if (factor < 0) bounds->upper[bounds->uppers++] = bound;
  }
}

INLINE int contains_cell(Outline outline, float left, float top) {
  return all(outline.x * left + outline.y * top + outline.one > 0);
}

// Darkens the cells whose range of depths meets the shadow's.
INLINE void darken(const Band *band, const Shadow *shadow, Rect rect, int blob) {
  const Canvas canvas = band->canvas;
  Bounds bounds;
  bounds.lowers = bounds.uppers = 0;
  for (int i = 0; i < (blob ? BLOB_SLABS : BOX_SLABS); i++) add_bounds(&bounds, shadow->slabs[i]);

  for (int top = rect.top & -CELL; top < rect.bottom; top += CELL) {
    for (int left = rect.left & -CELL; left < rect.right; left += LANES * CELL) {  // four cells at a time
      int cell = cell_at(band, left, top);
      Floats lower = max4(shadow->furthest, *(const Floats *)(band->furthest + cell));
      Floats upper = min4(shadow->nearest, *(const Floats *)(band->nearest + cell));
      Ints in_rect = LANE_INDEX * CELL < rect.right - left;
      if (!any(in_rect & (lower <= upper))) continue;
      Floats x = (float)left + LANE * CELL;
      for (const Bound *b = bounds.lower; b < bounds.lower + bounds.lowers; b++)
        lower = max4(lower, b->x * x + (b->y * top + b->one));
      for (const Bound *b = bounds.upper; b < bounds.upper + bounds.uppers; b++)
        upper = min4(upper, b->x * x + (b->y * top + b->one));
      for (int lanes = lane_bits(in_rect & (lower <= upper)); lanes; lanes &= lanes - 1) {
        int column = left + __builtin_ctz(lanes) * CELL;
        if (blob || !contains_cell(shadow->lit_face, column, top)) darken_cell(&canvas, shadow, column, top, blob);
      }
    }
  }
}

void raster_box_shadow(const Band *band, const Shadow *shadow, Rect rect) { darken(band, shadow, rect, 0); }
void raster_blob_shadow(const Band *band, const Shadow *shadow, Rect rect) { darken(band, shadow, rect, 1); }

// Queues a shadow for the caller to describe, or returns null if it is out of view. `corners` are those of a box around
// the shadow, or of two boxes at its ends.
INLINE Shadow *enqueue_shadow(const Canvas *canvas, Kind kind, const Vertex *corners, int count) {
  int hidden = -1;
  for (int i = 0; i < count; i++) hidden &= outcode(canvas, corners[i]);
  if (hidden) return 0;
  Floats low = 1e30f, high = -1e30f;  // of screen x, screen y and w
  for (int i = 0; i < count; i++) {
    Floats corner = {corners[i].x / corners[i].w, corners[i].y / corners[i].w, corners[i].w, 0};
    low = min4(low, corner), high = max4(high, corner);
  }
  Rect rect = {0, 0, canvas->width, canvas->height};
  if (low.z >= canvas->near) rect = rect_around(canvas, low.x, low.y, high.x, high.y);
  Shadow *shadow = &enqueue(canvas, kind, rect)->shadow;
  shadow->furthest = 1 / high.z, shadow->nearest = 1 / (low.z > canvas->near ? low.z : canvas->near);
  return shadow;
}

// Takes the corners of a face in clip space, anticlockwise as they are seen.
INLINE Outline outline_of(const Floats *corners) {
  Outline outline;
  for (int i = 0; i < 4; i++) {
    Floats line = cross3(corners[(i + 1) % 4], corners[i]);
    outline.x[i] = line.x, outline.y[i] = line.y, outline.one[i] = line.z;
  }
  Floats slack = __builtin_elementwise_abs(outline.x) + __builtin_elementwise_abs(outline.y);
  outline.one += (outline.x + outline.y - slack) * (CELL / 2);
  return outline;
}

// Returns the sunlit face that is largest on screen. It can be skipped, as the box never shades it.
INLINE Outline largest_lit_face(const Canvas *canvas, const View *view, const Floats *pose, Floats half) {
  Floats out = 0, u = 0, v = 0;
  float largest = 0;
  for (int i = 0; i < 3; i++) {
    int j = (i + 1) % 3, k = (i + 2) % 3;
    float side = dot3(pose[i], canvas->lighting.sun) < 0 ? -1 : 1;
    float size = (side * dot3(pose[i], view->rays[3] - pose[3]) - half[i]) * half[j] * half[k];
    if (size > largest)
      largest = size, out = pose[i] * (side * half[i]), u = pose[j] * (side * half[j]), v = pose[k] * half[k];
  }
  if (!(largest > 0)) return (Outline){};
  Floats corners[4];
  for (int i = 0; i < 4; i++)
    corners[i] = mul_point(view->to_clip, pose[3] + out + (i == 1 || i == 2 ? u : -u) + (i < 2 ? -v : v));
  return outline_of(corners);
}

// Each box has a matrix of four rows, and its half-sizes followed by the length of its shadow.
static void shade_boxes(const Canvas *shared, const View *view, const Floats *pose, const Floats *size, int32_t count) {
  const Canvas canvas = *shared;
  for (; count > 0; count--, pose += 4, size++) {
    Floats half = *size, away = mul_dir(view->to_clip, canvas.lighting.sun * -half.w);
    Vertex corners[16];
    for (int i = 0; i < 8; i++) {
      Floats clip = mul_point(view->to_clip, mul_point(pose, corner_of_cube(i) * (half + SOFT)));
      corners[i] = vertex_of(clip), corners[8 + i] = vertex_of(clip + away);
    }
    Shadow *shadow = enqueue_shadow(shared, BOX_SHADOW, corners, 16);
    if (!shadow) continue;
    shadow->lit_face = largest_lit_face(&canvas, view, pose, half);
    Slab *slabs = shadow->slabs;
    for (int i = 0; i < 3; i++) {
      // Seen from the sun a box is a hexagon: three slabs. Three more begin behind its sunlit faces.
      float sunward = dot3(pose[i], canvas.lighting.sun), steep = __builtin_fabsf(sunward), width = 0;
      Floats side = cross3(pose[i], canvas.lighting.sun) / (__builtin_sqrtf(__builtin_fabsf(1 - steep * steep)) + 1e-9f);
      for (int k = 0; k < 3; k++) width += __builtin_fabsf(dot3(side, pose[k])) * half[k];
      slabs[i] = slab_of(view, side / SOFT, pose[3], steep > 0.999999f ? 1e6f : width / SOFT + 0.5f);
      Floats lit = sunward < 0 ? -pose[i] : pose[i];
      float run = steep * half.w / 2 + 1;
      slabs[3 + i] = slab_of(view, lit / BIAS, pose[3] - lit * run, (half[i] + run) / BIAS - 1);
    }
  }
}

// A soft round shadow straight below a point. It fades as the drop grows.
typedef struct { float x, y, z, radius, drop; } Blob;

static void shade_blobs(const Canvas *canvas, const View *view, const Blob *blob, int32_t count) {
  for (; count > 0; count--, blob++) {
    float radius = blob->radius * (1 + 0.04f * blob->drop);
    Floats half = {radius, blob->drop / 2 + radius, radius}, center = {blob->x, blob->y - half.y, blob->z};
    Vertex corners[8];
    for (int i = 0; i < 8; i++) corners[i] = vertex_of(mul_point(view->to_clip, center + corner_of_cube(i) * half));
    Shadow *shadow = enqueue_shadow(canvas, BLOB_SHADOW, corners, 8);
    if (!shadow) continue;
    shadow->slabs[0] = slab_of(view, (Floats){1 / radius, 0, 0}, center, 1);
    shadow->slabs[1] = slab_of(view, (Floats){0, 0, 1 / radius}, center, 1);
    shadow->slabs[2] = slab_of(view, (Floats){0, 2 / radius, 0}, center, 2 * half.y / radius);
    shadow->darkness = 0.16f + 0.42f / (1 + 0.35f * blob->drop);
  }
}
