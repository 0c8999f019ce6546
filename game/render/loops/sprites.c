// Queues what effects are made of: flat shapes and ribbons, which take no light and blend with what is behind them.

#include "queue.h"

enum { MAX_SHAPE_POINTS = 160 };

// A shape's x and y go along `across` and `up`, and its colours and opacities are multiplied by `tint`.
typedef struct { Floats origin, across, up, tint; } Placement;

// A run's channels are stepped in fixed point, and would wrap round if they came too close to either end.
INLINE Attribs translucent(Floats color) {
  color = clamp4(color, 3, 252);
  return (Attribs){color.x, color.y, color.z, color.w};
}

static void draw_shapes(const Canvas *canvas, const View *view, const Tile *shape, const Placement *placement,
                        int32_t count) {
  Projected points[MAX_SHAPE_POINTS];
  Attribs attribs[MAX_SHAPE_POINTS];
  const Batch batch = {points, attribs, 1, {.blends = 1}};
  for (; count > 0 && shape->point_count <= MAX_SHAPE_POINTS; count--, placement++) {
    Floats origin = mul_point(view->to_clip, placement->origin);
    Floats across = mul_dir(view->to_clip, placement->across), up = mul_dir(view->to_clip, placement->up);
    for (int i = 0; i < shape->point_count; i++) {
      points[i] = project(origin + across * shape->points[i].x + up * shape->points[i].y);
      attribs[i] = translucent(color_of(shape->attribs + i) * placement->tint);
    }
    enqueue_triangles(canvas, &batch, shape->triangles, shape->triangle_count);
  }
}

// A line across a ribbon: its two ends, and their colours with opacities.
typedef struct { Floats ends[2], colors[2]; } Rung;

static void draw_ribbon(const Canvas *canvas, const View *view, const Rung *rungs, int32_t count) {
  static const uint32_t QUAD[] = {0, 1, 3, 0, 3, 2};
  Projected points[4];
  Attribs attribs[4];
  const Batch batch = {points, attribs, 1, {.blends = 1}};
  for (; count > 1; count--, rungs++) {
    for (int i = 0; i < 4; i++) {
      points[i] = project(mul_point(view->to_clip, rungs[i / 2].ends[i % 2]));
      attribs[i] = translucent(rungs[i / 2].colors[i % 2]);
    }
    enqueue_triangles(canvas, &batch, QUAD, 2);
  }
}
