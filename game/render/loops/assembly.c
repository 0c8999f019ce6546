// Primitive assembly: culls and clips triangles, works out their gradients, and queues them as faces.
//
// Starting a face, and a run in each of its rows, costs more than its pixels. So two triangles in a row, (a, b, c) and
// (a, c, d), are queued as one face if they would look the same that way.

#include "queue.h"

// The fraction by which depth may change over a face whose colours are linear on the screen, whatever they are.
static const float AFFINE_DEPTH_CHANGE = 0.15f;
static const float MAX_AFFINE_SIDE = 1000;  // pixels
// How far a quad's last corner may be from what the other three imply: as a fraction of its depth, in texels, and in
// levels of colour. A step of a few levels shows only along an edge that is longer than SMALL_SIDE pixels.
static const float DEPTH_TOLERANCE = 5e-4f, TEXEL_TOLERANCE = 0.25f, COLOR_TOLERANCE = 1.5f, SMALL_COLOR_TOLERANCE = 16;
static const float SMALL_SIDE = 8;

// The corners of a face, anticlockwise. A triangle repeats its first.
typedef struct { const Projected *points[4]; const Attribs *attribs[4]; } Corners;

// The least and the greatest of some corners' `screen`.
typedef struct { Floats low, high; } Extent;

INLINE Corners corners_of(const Batch *batch, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
  const Projected *points = batch->points;
  const Attribs *attribs = batch->attribs;
  return (Corners){{points + a, points + b, points + c, points + d},
                   {attribs + a, attribs + b, attribs + c, attribs + d}};
}

INLINE Extent extent_of(Floats a, Floats b, Floats c, Floats d) {
  return (Extent){min4(min4(a, d), min4(b, c)), max4(max4(a, d), max4(b, c))};
}

// Returns the left, top, right and bottom of the pixels whose centres lie in an extent.
INLINE Ints pixels_in(const Canvas *canvas, Extent extent) {
  Floats limits = {canvas->width, canvas->height, canvas->width, canvas->height};
  return pixels_at(__builtin_shufflevector(extent.low, extent.high, 0, 1, 4, 5), limits);
}

// Returns twice the area between two vectors on the screen. It is negative if the second is anticlockwise of the first.
INLINE float area_of(Floats a, Floats b) {
  Floats products = a * b.yxwz;
  return products.x - products.y;
}

// Returns the plane through three corners' values, from the first. `of_b` and `of_c` are the other two's weights, as
// their change per pixel across and down.
INLINE Linear plane(Floats a, Floats b, Floats c, Floats of_b, Floats of_c) {
  return (Linear){a, (b - a) * of_b.x + (c - a) * of_c.x, (b - a) * of_b.y + (c - a) * of_c.y};
}

// Returns whether colours that are linear on the screen, and one mip level, would make no visible error.
INLINE int is_affine(Extent extent, const Attribs *const *attribs, Material material) {
  Floats size = extent.high - extent.low;
  float nearest = extent.low.w, change = size.w;
  if (any(size.xyxy > MAX_AFFINE_SIDE)) return 0;
  if (change < AFFINE_DEPTH_CHANGE * nearest) return 1;
  if (material.texture.texels && change > MIP_DEPTH_CHANGE * nearest) return 0;
  Floats range = color_range(attribs[0], attribs[1], attribs[2]);
  return !any((range + 200 * material.haze * change) * change > 30 * nearest);
}

INLINE void enqueue_perspective(const Canvas *canvas, Corners corners, Polygon screen, Rect rect, float nearest,
                                Material material) {
  PerspectiveFace *face = &enqueue(canvas, PERSPECTIVE_FACE, rect)->perspective;
  face->screen = screen, face->nearest = nearest, face->material = material;
  for (int i = 0; i < 3; i++)
    face->corners[i] = vertex_of(corners.points[i]->clip), face->attribs[i] = *corners.attribs[i];
}

INLINE int is_within_a_texel(Floats uv_error, Texture texture) {
  return !texture.texels || all(magnitude(uv_error.xyxy) * (float)(1 << texture.bits) < TEXEL_TOLERANCE);
}

// Returns whether a quad's last corner has the attributes that the others imply, with these weights in the world.
INLINE int continues_attribs(const Attribs *const *attribs, Floats weights, Texture texture) {
  Floats color = -color_of(attribs[3]), uv = -place_of(attribs[3], 1);
  for (int i = 0; i < 3; i++) color += color_of(attribs[i]) * weights[i], uv += place_of(attribs[i], weights[i]);
  return all(magnitude(color) < COLOR_TOLERANCE) && is_within_a_texel(uv, texture);
}

// Queues a face that is wholly in front of the near plane. Returns 0, and queues nothing, for a quad that is not convex
// and flat, or whose attributes are not.
INLINE int enqueue_whole(const Canvas *canvas, Corners corners, Material material, int is_quad) {
  const Attribs *const *attribs = corners.attribs;
  Floats a = corners.points[0]->screen, b = corners.points[1]->screen, c = corners.points[2]->screen;
  Floats d = corners.points[3]->screen, to_b = b - a, to_c = c - a, to_d = d - a;
  Floats scale = (Floats){1, -1, 0, 0} / area_of(to_b, to_c), of_b = to_c.yxwz * scale, of_c = -to_b.yxwz * scale;
  float d_of_b = area_of(to_d, to_c) * scale.x, d_of_c = area_of(to_b, to_d) * scale.x, d_of_a = 1 - d_of_b - d_of_c;
  if (is_quad) {
    float depth_error = __builtin_fabsf((to_b * d_of_b + to_c * d_of_c - to_d).z);
    if (!all((Floats){d_of_a, -d_of_b, d_of_c, DEPTH_TOLERANCE * d.z - depth_error} > 0)) return 0;
  }
  Extent extent = extent_of(a, b, c, d);
  Ints edges = pixels_in(canvas, extent);
  Rect rect = {edges.x, edges.y, edges.z, edges.w};
  Polygon screen = {{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}};
  Texture texture = material.texture;
  if (!is_affine(extent, attribs, material)) {
    Floats weights = (Floats){d_of_a * a.z, d_of_b * b.z, d_of_c * c.z, 0} * d.w;
    if (is_quad && !continues_attribs(attribs, weights, texture)) return 0;
    enqueue_perspective(canvas, corners, screen, rect, extent.high.z, material);
    return 1;
  }

  Floats fog = fog_of((Floats){a.w, b.w, c.w, d.w} * material.haze), colors[4];
  for (int i = 0; i < 4; i++) colors[i] = hazed(canvas, color_of(attribs[i]), fog[i]);
  Linear color = plane(colors[0], colors[1], colors[2], of_b, of_c), place;
  if (is_quad) {
    Floats implied = value_at(color, to_d.x, to_d.y);
    float tolerance = any((extent.high - extent.low).xyxy > SMALL_SIDE) ? COLOR_TOLERANCE : SMALL_COLOR_TOLERANCE;
    if (!all((magnitude(implied - colors[3]) < tolerance) & (distance(implied, 128) < 127.6f))) return 0;
  }
  if (texture.texels) {
    place = plane(place_of(attribs[0], a.z), place_of(attribs[1], b.z), place_of(attribs[2], c.z), of_b, of_c);
    Floats middle = (place_of(attribs[0], 1) + place_of(attribs[1], 1) + place_of(attribs[2], 1)) / 3;
    texture = mip_level(texture, place, middle, (a.w + b.w + c.w) / 3);
    Floats uv_error = value_at(place, to_d.x, to_d.y) * d.w - place_of(attribs[3], 1);
    if (is_quad && !is_within_a_texel(uv_error, texture)) return 0;
    Floats origin = repeat_near(middle);
    place = (Linear){in_texels(place.at, texture, origin), in_texels(place.across, texture, origin),
                     in_texels(place.down, texture, origin)};
  } else {
    place = plane(a, b, c, of_b, of_c);
  }
  enqueue(canvas, AFFINE_FACE, rect)->affine = (AffineFace){screen, extent.high.z, texture, color, place};
  return 1;
}

// Queues a triangle that has corners on both sides of the near plane, if it faces the eye or is two-sided.
static void enqueue_clipped(const Canvas *canvas, const Batch *batch, uint32_t a, uint32_t b, uint32_t c) {
  Vertex v[] = {vertex_of(batch->points[a].clip), vertex_of(batch->points[b].clip), vertex_of(batch->points[c].clip)};
  if (outcode(canvas, v[0]) & outcode(canvas, v[1]) & outcode(canvas, v[2])) return;
  double area = dot(to_double(v[0]), cross(to_double(v[1]), to_double(v[2])));
  int is_flipped = batch->two_sided && area > 0;
  if (!(area < 0 || is_flipped)) return;
  Polygon screen = clipped(is_flipped ? (Vertex[]){v[0], v[2], v[1]} : v, canvas->near);
  Rect rect = rect_around(canvas, screen.x, screen.y, screen.x, screen.y);
  if (is_empty(rect)) return;
  enqueue_perspective(canvas, corners_of(batch, a, b, c, a), screen, rect, 1 / canvas->near, batch->material);
}

// One bit for each of up to 32 triangles. A whole one is in front of the near plane, and may cover a pixel's centre.
typedef struct { uint32_t whole, flipped, clipped; } Visible;

// Returns one corner of each of four triangles, as x, y, 1 / w and w, each with a lane for a triangle.
INLINE Lanes corners_across(const Projected *points, const uint32_t *const *triangles, int corner) {
  return transposed(points[triangles[0][corner]].screen, points[triangles[1][corner]].screen,
                    points[triangles[2][corner]].screen, points[triangles[3][corner]].screen);
}

// Returns whether a pixel's centre lies between the least and the greatest of three coordinates.
INLINE Ints spans_a_pixel(Floats a, Floats b, Floats c, float limit) {
  return pixels_at(min4(a, min4(b, c)), limit) < pixels_at(max4(a, max4(b, c)), limit);
}

// Sorts out the triangles to draw, four at a time, with no branch that depends on the view: none could be predicted.
INLINE Visible culled(const Canvas *canvas, const Batch *batch, const uint32_t *triangles, int count) {
  uint32_t in_view = 0, backward = 0, whole = 0, reaches_front = 0;
  for (int first = 0; first < count; first += LANES) {
    const uint32_t *four[LANES];
    for (int i = 0; i < LANES; i++) four[i] = triangles + 3 * (first + i < count ? first + i : first);
    Lanes a = corners_across(batch->points, four, 0), b = corners_across(batch->points, four, 1);
    Lanes c = corners_across(batch->points, four, 2);
    Floats area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    Ints covers = spans_a_pixel(a.x, b.x, c.x, canvas->width) & spans_a_pixel(a.y, b.y, c.y, canvas->height);
    in_view |= lane_bits(covers & (magnitude(area) > 0)) << first, backward |= lane_bits(area > 0) << first;
    whole |= lane_bits(min4(a.w, min4(b.w, c.w)) >= canvas->near) << first;
    reaches_front |= lane_bits(max4(a.w, max4(b.w, c.w)) >= canvas->near) << first;
  }
  uint32_t real = ~0u >> (32 - count), facing = batch->two_sided ? ~0u : ~backward;
  return (Visible){real & whole & in_view & facing, whole & backward, real & reaches_front & ~whole};
}

void enqueue_triangles(const Canvas *shared, const Batch *shared_batch, const uint32_t *triangles, int32_t count) {
  const Canvas canvas = *shared;  // The compiler knows that no write to the queue can alias a local copy.
  const Batch batch = *shared_batch;
  for (; count > 0; count -= 32, triangles += 3 * 32) {
    Visible visible = culled(&canvas, &batch, triangles, count < 32 ? count : 32);
    for (uint32_t left = visible.whole | visible.clipped; left; left &= left - 1) {
      int i = __builtin_ctz(left), is_flipped = visible.flipped >> i & 1;
      const uint32_t *at = triangles + 3 * i, a = at[0], b = at[1 + is_flipped], c = at[2 - is_flipped];
      int begins_fan = ((visible.whole & ~visible.flipped) >> i & 3) == 3 && at[3] == a && at[4] == c;
      if (visible.clipped >> i & 1) enqueue_clipped(&canvas, &batch, a, b, c);
      else if (begins_fan && enqueue_whole(&canvas, corners_of(&batch, a, b, c, at[5]), batch.material, 1))
        left &= left - 1;  // The next triangle is part of the quad.
      else enqueue_whole(&canvas, corners_of(&batch, a, b, c, a), batch.material, 0);
    }
  }
}
