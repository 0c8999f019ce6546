// Near-plane clipping, and scan conversion of convex polygons into one span per row.

#pragma once
#include "canvas.h"

// The corners of a convex polygon on the screen, one in each lane. A triangle repeats its first corner.
typedef struct { Floats x, y; } Polygon;

// The pixels from `left` and `top` up to, but not including, `right` and `bottom`.
typedef struct { int left, top, right, bottom; } Rect;

typedef struct { int32_t top, bottom, left[MAX_ROWS + LANES], right[MAX_ROWS + LANES]; } Spans;

// Returns the rectangle of the pixels whose centres lie between the x and y of two points.
INLINE Rect rect_between(const Canvas *canvas, Floats low, Floats high) {
  Floats limits = {canvas->width, canvas->height, canvas->width, canvas->height};
  Ints edges = pixels_at(__builtin_shufflevector(low, high, 0, 1, 4, 5), limits);
  return (Rect){edges.x, edges.y, edges.z, edges.w};
}

INLINE int is_empty(Rect rect) { return (rect.left >= rect.right) | (rect.top >= rect.bottom); }

// Intersects an edge with the near plane. It starts from the visible end, so adjacent triangles get the same point.
INLINE Vertex clip_edge(Vertex a, Vertex b, double near) {
  Vertex in = a.w >= near ? a : b, out = a.w >= near ? b : a;
  double t = (in.w - near) / ((double)in.w - out.w);
  return (Vertex){in.x + ((double)out.x - in.x) * t, in.y + ((double)out.y - in.y) * t, near};
}

// Takes four corners in clip space, none of which is behind the near plane.
INLINE Polygon projected(Vertex a, Vertex b, Vertex c, Vertex d) {
  Floats depth = 1 / (Floats){a.w, b.w, c.w, d.w};
  return (Polygon){(Floats){a.x, b.x, c.x, d.x} * depth, (Floats){a.y, b.y, c.y, d.y} * depth};
}

// Clips and projects a triangle that has corners on both sides of the near plane.
INLINE Polygon clipped(const Vertex *corners, float near) {
  Vertex kept[4] = {};
  int count = 0;
  for (int i = 0; i < 3; i++) {
    Vertex a = corners[i], b = corners[(i + 1) % 3];
    if (a.w >= near) kept[count++] = a;
    if ((a.w >= near) != (b.w >= near)) kept[count++] = clip_edge(a, b, near);
  }
  return projected(kept[0], kept[1], kept[2], kept[count == 4 ? 3 : 0]);
}

// Finds the pixels inside an anticlockwise polygon, four rows at a time, from `spans->top` to `spans->bottom`.
// An edge's line does not depend on its direction, so two polygons that share it agree exactly: there are no cracks.
INLINE void scan_convert(const Canvas *canvas, Polygon from, Spans *spans) {
  Polygon to = {from.x.yzwx, from.y.yzwx};
  // A line is measured from the end that is nearer to the screen, since a clipped end may be too far off to be precise.
  Floats from_off = distance(from.y, -0.25f), to_off = distance(to.y, -0.25f);
  Ints use_from = (from_off < to_off) | ((from_off == to_off) & (from.y < to.y));
  Floats x = use_from ? from.x : to.x, y = (use_from ? from.y : to.y) - 0.5f, slope = (to.x - from.x) / (to.y - from.y);
  Floats corner_row = __builtin_convertvector(pixels_at(from.y, (float)canvas->height), Floats);
  Floats rows = (float)spans->top + LANE, width = (float)canvas->width;
  for (int row = spans->top, bottom = spans->bottom; row < bottom; row += LANES, rows += LANES) {
    Ints left = 0, right = 0;  // the bits of floats: each row takes them from exactly one edge
#pragma unroll
    for (int i = 0; i < 4; i++) {
      Ints above_start = rows < corner_row[i], above_end = rows < corner_row[(i + 1) % 4];
      Ints crossing = (Ints)(x[i] + (rows - y[i]) * slope[i]);
      left |= crossing & above_end & ~above_start, right |= crossing & above_start & ~above_end;
    }
    *(Ints *)(spans->left + row) = pixels_at((Floats)left, width);
    *(Ints *)(spans->right + row) = pixels_at((Floats)right, width);
  }
}
