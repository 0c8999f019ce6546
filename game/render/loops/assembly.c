// Primitive assembly: culls and clips triangles, works out their gradients, and queues them as faces.
//
// Starting a face, and a run in each of its rows, costs more than its pixels. So two triangles in a row, (a, b, c) and
// (a, c, d), are queued as one face if they would look the same that way.

#include "queue.h"

// The fraction by which depth may change over a face whose colours are linear on the screen, whatever they are.
static const float AFFINE_DEPTH_CHANGE = 0.15f;
static const float MAX_AFFINE_SIDE = 1000;  // pixels
// How far a pair's last corner may be from what the other three imply: as a fraction of its depth, in texels, and in
// levels of colour. A step of a few levels shows only along an edge that is longer than SMALL_SIDE pixels.
static const float DEPTH_TOLERANCE = 5e-4f, TEXEL_TOLERANCE = 0.25f, COLOR_TOLERANCE = 1.5f;
static const float SMALL_COLOR_TOLERANCE = 16, SMALL_SIDE = 8;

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

// Returns twice the area between two vectors on the screen. It is negative if the second is anticlockwise of the first.
INLINE float area_of(Floats a, Floats b) {
  Floats products = a * b.yxwz;
  return products.x - products.y;
}

// A face's place on the screen. `of_b` and `of_c` are the change in its second and third corners' barycentric weights,
// per pixel across and down. `last` has the first three corners' weights at the fourth.
typedef struct { Polygon screen; Extent extent; Floats of_b, of_c, last; } Footprint;

INLINE Footprint footprint_of(Corners corners) {
  Floats a = corners.points[0]->screen, b = corners.points[1]->screen;
  Floats c = corners.points[2]->screen, d = corners.points[3]->screen;
  Floats scale = (Floats){1, -1, 0, 0} / area_of(b - a, c - a);
  float of_b = area_of(d - a, c - a) * scale.x, of_c = area_of(b - a, d - a) * scale.x;
  return (Footprint){{{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}}, extent_of(a, b, c, d), (c - a).yxwz * scale,
                     (a - b).yxwz * scale, {1 - of_b - of_c, of_b, of_c, 0}};
}

// Returns the plane through the values at a face's first three corners, with the first as its origin.
INLINE Linear plane(Footprint face, Floats a, Floats b, Floats c) {
  return (Linear){a, (b - a) * face.of_b.x + (c - a) * face.of_c.x, (b - a) * face.of_b.y + (c - a) * face.of_c.y};
}

// Returns the value at a face's last corner that those at the other three imply, if it is linear on the screen.
INLINE Floats implied(Footprint face, Floats a, Floats b, Floats c) {
  return a + (b - a) * face.last.y + (c - a) * face.last.z;
}

INLINE int is_flat_and_convex(Footprint face, Corners corners) {
  const Projected *const *points = corners.points;
  float depth = points[3]->screen.z;
  float error = implied(face, points[0]->screen, points[1]->screen, points[2]->screen).z - depth;
  return all((Floats){face.last.x, -face.last.y, face.last.z, DEPTH_TOLERANCE * depth - __builtin_fabsf(error)} > 0);
}

INLINE Floats place_at(Corners corners, int i) { return place_of(corners.attribs[i], corners.points[i]->screen.z); }

INLINE int continues_texture(Footprint face, Corners corners, Texture texture) {
  Floats place = implied(face, place_at(corners, 0), place_at(corners, 1), place_at(corners, 2));
  Floats error = place / place.z - place_of(corners.attribs[3], 1);
  return all(magnitude(error.xyxy) * (float)(1 << texture.bits) < TEXEL_TOLERANCE);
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

// This and the next return 0, and queue nothing, for a pair of triangles that would not look the same as one face.
INLINE int try_perspective(const Canvas *canvas, Footprint face, Corners corners, Material material, int is_pair) {
  if (is_pair) {
    Floats colors[4];  // times the depth
    for (int i = 0; i < 4; i++) colors[i] = color_of(corners.attribs[i]) * corners.points[i]->screen.z;
    Floats error = (implied(face, colors[0], colors[1], colors[2]) - colors[3]) * corners.points[3]->screen.w;
    if (!all(magnitude(error) < COLOR_TOLERANCE)) return 0;
    if (material.texture.texels && !continues_texture(face, corners, material.texture)) return 0;
  }
  Rect rect = rect_between(canvas, face.extent.low, face.extent.high);
  enqueue_perspective(canvas, corners, face.screen, rect, face.extent.high.z, material);
  return 1;
}

INLINE int try_affine(const Canvas *canvas, Footprint face, Corners corners, Material material, int is_pair) {
  Floats a = corners.points[0]->screen, b = corners.points[1]->screen, c = corners.points[2]->screen;
  Floats fog = fog_of((Floats){a.w, b.w, c.w, corners.points[3]->screen.w} * material.haze), colors[4];
  for (int i = 0; i < 4; i++) colors[i] = hazed(canvas, color_of(corners.attribs[i]), fog[i]);
  if (is_pair) {
    Floats last = implied(face, colors[0], colors[1], colors[2]), size = face.extent.high - face.extent.low;
    float tolerance = any(size.xyxy > SMALL_SIDE) ? COLOR_TOLERANCE : SMALL_COLOR_TOLERANCE;
    Ints fits_a_byte = distance(last, 128) < 127.6f;
    if (!all((magnitude(last - colors[3]) < tolerance) & fits_a_byte)) return 0;
  }
  Texture texture = material.texture;
  Linear place = plane(face, a, b, c);  // With no texture, only its depth is used.
  if (texture.texels) {
    const Attribs *const *attribs = corners.attribs;
    Floats middle = (place_of(attribs[0], 1) + place_of(attribs[1], 1) + place_of(attribs[2], 1)) / 3;
    Floats origin = repeat_near(middle);
    place = plane(face, place_at(corners, 0), place_at(corners, 1), place_at(corners, 2));
    texture = mip_level(texture, place, middle, (a.w + b.w + c.w) / 3);
    if (is_pair && !continues_texture(face, corners, texture)) return 0;
    place = (Linear){in_texels(place.at, texture, origin), in_texels(place.across, texture, origin),
                     in_texels(place.down, texture, origin)};
  }
  enqueue(canvas, AFFINE_FACE, rect_between(canvas, face.extent.low, face.extent.high))->affine =
      (AffineFace){face.screen, face.extent.high.z, texture, material.blends,
                   plane(face, colors[0], colors[1], colors[2]), place};
  return 1;
}

// Queues a face that is wholly in front of the near plane, and returns whether it could. A single triangle always can.
INLINE int enqueue_whole(const Canvas *canvas, Corners corners, Material material, int is_pair) {
  Footprint face = footprint_of(corners);
  if (is_pair && !is_flat_and_convex(face, corners)) return 0;
  if (is_affine(face.extent, corners.attribs, material)) return try_affine(canvas, face, corners, material, is_pair);
  return try_perspective(canvas, face, corners, material, is_pair);
}

// Queues a triangle that has corners on both sides of the near plane, if it faces the eye or is two-sided.
static void enqueue_clipped(const Canvas *canvas, const Batch *batch, uint32_t a, uint32_t b, uint32_t c) {
  Vertex v[] = {vertex_of(batch->points[a].clip), vertex_of(batch->points[b].clip), vertex_of(batch->points[c].clip)};
  if (outcode(canvas, v[0]) & outcode(canvas, v[1]) & outcode(canvas, v[2])) return;
  double area = dot(to_double(v[0]), cross(to_double(v[1]), to_double(v[2])));
  int is_flipped = batch->two_sided && area > 0;
  if (!(area < 0 || is_flipped)) return;
  Polygon screen = clipped(is_flipped ? (Vertex[]){v[0], v[2], v[1]} : v, canvas->near);
  Floats low = {least(screen.x), least(screen.y)}, high = {greatest(screen.x), greatest(screen.y)};
  Rect rect = rect_between(canvas, low, high);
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
        left &= left - 1;  // The next triangle is part of that face.
      else enqueue_whole(&canvas, corners_of(&batch, a, b, c, a), batch.material, 0);
    }
  }
}
