// Works out the volumes of shadows, and queues them. darkening.c draws them.

#include "queue.h"

static const float SOFT = 0.09f;   // metres over which the edge of a box's shadow fades
static const float BIAS = 0.004f;  // metres behind a sunlit face at which its own shadow begins

// Returns the slab of points whose offset from `center` along `axis` is within plus or minus `limit`.
INLINE Slab slab_of(const View *view, Floats axis, Floats center, float limit) {
  const Floats *rays = view->rays;
  return (Slab){dot3(axis, rays[0]), dot3(axis, rays[1]), dot3(axis, rays[2]), dot3(axis, rays[3] - center), limit};
}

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
  if (low.z >= canvas->near) rect = rect_between(canvas, low, high);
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
      float sine = __builtin_sqrtf(__builtin_fabsf(1 - steep * steep));
      Floats side = cross3(pose[i], canvas.lighting.sun) / (sine + 1e-9f);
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
