// From corners to the pixels of each row.

#pragma once
#include "canvas.h"

typedef struct { double x, y, w; } Exact;
typedef struct { int32_t top, bottom; int16_t left[MAX_ROWS], right[MAX_ROWS]; } Spans;

INLINE Exact exact(Vertex v) { return (Exact){v.x, v.y, v.w}; }
INLINE Exact cross(Exact a, Exact b) {
  return (Exact){a.y * b.w - a.w * b.y, a.w * b.x - a.x * b.w, a.x * b.y - a.y * b.x};
}
INLINE double dot(Exact a, Exact b) { return a.x * b.x + a.y * b.y + a.w * b.w; }

INLINE Exact projected(Vertex v) { return (Exact){v.x / (double)v.w, v.y / (double)v.w, 1}; }

// Where an edge crosses the near plane. Always from its visible end, so that both triangles on it get the same point.
INLINE Exact cut(Vertex a, Vertex b, double near) {
  Exact in = exact(a.w >= near ? a : b), out = exact(a.w >= near ? b : a);
  double t = (in.w - near) / (in.w - out.w);
  return (Exact){(in.x + (out.x - in.x) * t) / near, (in.y + (out.y - in.y) * t) / near, 1};
}

// The part of a triangle that is beyond the near plane, on the screen: up to four corners.
INLINE int clip(const Vertex *corners, double near, Exact *screen) {
  int kept = 0;
  for (int i = 0; i < 3; i++) {
    Vertex a = corners[i], b = corners[(i + 1) % 3];
    if (a.w >= near) screen[kept++] = projected(a);
    if ((a.w >= near) != (b.w >= near)) screen[kept++] = cut(a, b, near);
  }
  return kept;
}

// Find the pixels of each row inside an anticlockwise polygon. An edge is always walked downward, so two
// triangles that share it agree on it exactly: there are no cracks.
INLINE void outline(const Canvas *canvas, const Exact *screen, int count, Spans *spans) {
  spans->top = canvas->height, spans->bottom = 0;
  for (int i = 0; i < count; i++) {
    Exact from = screen[i], to = screen[i + 1 < count ? i + 1 : 0];
    int first = pixel_at(from.y, canvas->height), last = pixel_at(to.y, canvas->height);
    if (first == last) continue;
    int16_t *side = first < last ? spans->left : spans->right;
    Exact upper = first < last ? from : to, lower = first < last ? to : from;
    int top = first < last ? first : last, bottom = first + last - top;
    if (top < spans->top) spans->top = top;
    if (bottom > spans->bottom) spans->bottom = bottom;
    double slope = (lower.x - upper.x) / (lower.y - upper.y);
    for (int row = top; row < bottom; row++)
      side[row] = pixel_at(upper.x + (row + 0.5 - upper.y) * slope, canvas->width);
  }
}
