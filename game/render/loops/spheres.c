// Draws balls by intersecting each pixel's ray with a sphere, which is faster and rounder than triangles.

#include "light.h"
#include "queue.h"

static const float RING = 0.225f;  // the distance of each ring from the equator, in radii

// A vector for each of four pixels.
typedef struct { Floats x, y, z; } Vectors;

INLINE Vectors along(Floats start, Floats step, Floats steps) {
  return (Vectors){start.x + step.x * steps, start.y + step.y * steps, start.z + step.z * steps};
}
INLINE Floats dots(Vectors a, Floats b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
INLINE Floats squares(Vectors a) { return a.x * a.x + a.y * a.y + a.z * a.z; }

// Works in the space of the unit sphere, where each pixel's ray from `eye` is `ray + across * column`.
INLINE void draw_row(const Canvas *canvas, const Sphere *sphere, int row, Floats eye, Floats ray, Floats across,
                     float fog, float sharpness) {
  // A ray meets the sphere where |ray|^2 > |eye x ray|^2, which is a quadratic in the column.
  Floats miss = cross3(eye, ray), miss_step = cross3(eye, across);
  float a = dot3(across, across) - dot3(miss_step, miss_step), b = dot3(ray, across) - dot3(miss, miss_step);
  int first = 0, end = canvas->width;
  if (a < 0) {  // Otherwise the sphere extends beside the eye, and may cover the whole row.
    float middle = -b / a;
    Floats closest_ray = ray + across * middle, closest_miss = miss + miss_step * middle;
    float spread = (dot3(closest_miss, closest_miss) - dot3(closest_ray, closest_ray)) / a;
    if (!(spread > 0)) return;
    first = pixel_at(middle - __builtin_sqrtf(spread), end), end = pixel_at(middle + __builtin_sqrtf(spread), end);
  }
  for (int column = first; column < end; column += LANES) {
    Floats *depths = (Floats *)(canvas->depth + row * canvas->width + column), x = column + 0.5f + LANE;
    Vectors rays = along(ray, across, x);
    Floats size = squares(rays), inside = size - squares(along(miss, miss_step, x));
    Floats w = (-dots(rays, eye) - __builtin_elementwise_sqrt(max4(inside, 0))) / size, depth = 1 / w;
    Ints mask = (inside > 0) & (w > canvas->near) & (depth > *depths) & (LANE_INDEX < end - column);
    if (!any(mask)) continue;

    Vectors normal = {eye.x + rays.x * w, eye.y + rays.y * w, eye.z + rays.z * w};
    Light light = light_on(&canvas->lighting, dots(normal, canvas->lighting.sun), normal.y);
    Floats off_ring = distance(magnitude(dots(normal, sphere->pole)), RING);
    Floats ring = min4(max4((sphere->pole.w - off_ring) * sharpness + 0.5f, 0), 1);
    Ints pixels = (rounded(light.sun * 255) & 255) << 24,
         *colors = (Ints *)(canvas->color + row * canvas->width + column);
    for (int i = 0; i < 3; i++) {
      Floats lit = min4((sphere->color[i] + (sphere->stripe[i] - sphere->color[i]) * ring) * light.channels[i], 255);
      pixels |= (rounded(lit + (canvas->haze[i] - lit) * fog) & 255) << 8 * i;
    }
    *depths = mask ? depth : *depths, *colors = mask ? pixels : *colors;
  }
}

void raster_sphere(const Band *band, const ViewedSphere *viewed, Rect rect) {
  const Canvas canvas = band->canvas;
  const Sphere sphere = viewed->sphere;
  for (int row = rect.top; row < rect.bottom; row++)
    draw_row(&canvas, &sphere, row, viewed->eye, viewed->top_left + viewed->down * (row + 0.5f), viewed->across,
             viewed->fog, viewed->pixels);
}

// Takes a vector from the world into the space in which a squashed sphere is round, and has a radius of 1.
INLINE Floats into_sphere(const Sphere *sphere, Floats vector) {
  float length = 1 - sphere->squash.w;
  Floats along = sphere->squash * dot3(sphere->squash, vector);
  return ((vector - along) * __builtin_sqrtf(length) + along / length) / sphere->center.w;
}

static void draw_spheres(const Canvas *shared, const View *view, const Sphere *spheres, int32_t count, float haze) {
  const Canvas canvas = *shared;
  for (int index = 0; index < count; index++) {
    const Sphere sphere = spheres[index];
    float radius = sphere.center.w * (1 + __builtin_fabsf(sphere.squash.w)), top = 1e30f, bottom = -1e30f;
    int hidden = -1;
    for (int i = 0; i < 8; i++) {
      Vertex corner = vertex_of(mul_point(view->to_clip, sphere.center + corner_of_cube(i) * radius));
      hidden &= outcode(&canvas, corner);
      float y = corner.y / corner.w;
      if (corner.w < canvas.near) top = -1e30f, bottom = 1e30f;
      top = y < top ? y : top, bottom = y > bottom ? y : bottom;
    }
    Floats eye = into_sphere(&sphere, view->rays[3] - sphere.center), across = into_sphere(&sphere, view->rays[0]);
    if (hidden || !(dot3(eye, eye) > 1)) continue;  // A sphere is invisible from inside.
    float w = mul_point(view->to_clip, sphere.center).z;
    Rect rect = {0, pixel_at(top, canvas.height), canvas.width, pixel_at(bottom, canvas.height)};
    ViewedSphere *viewed = &enqueue(shared, SPHERE, rect)->sphere;
    viewed->sphere = sphere, viewed->eye = eye, viewed->across = across;
    viewed->down = into_sphere(&sphere, view->rays[1]), viewed->top_left = into_sphere(&sphere, view->rays[2]);
    viewed->fog = fog_of(w * haze).x;
    viewed->pixels = 1 / (__builtin_sqrtf(dot3(across, across)) * (w > radius ? w : radius));
  }
}
