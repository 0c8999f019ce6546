// The queue of what is to be drawn. A frame's buffers are larger than the processor's cache, so draw calls only
// transform, cull and queue. frame.c then draws the whole queue into one band of rows after another.

#pragma once
#include "polygons.h"

enum { QUEUE_LENGTH = 8192, BOX_SLABS = 6 };
enum { BAND_PIXELS = 32768, MIN_BAND_ROWS = BLOCK, MAX_BAND_ROWS = 64 };
enum { MAX_CELLS = MAX_COLUMNS / CELL * MIN_BAND_ROWS / CELL };  // in a band

typedef struct { float haze; Texture texture; } Material;  // `haze` is per metre, and the texels may be null

typedef struct {
  Polygon screen;
  Vertex corners[3];
  Attribs attribs[3];
  Material material;
} Triangle;

typedef struct {
  Floats center;  // w is the radius
  Floats pole;    // the axis of the two rings that show spin; w is their half-width
  Floats color, stripe;
} Sphere;

// A sphere, with the eye and its rays in the space where the sphere has radius 1 and lies at the origin.
typedef struct {
  Sphere sphere;
  Floats eye, top_left, across, down;
  float fog, pixels;  // `pixels` is the radius on the screen
} ViewedSphere;

typedef struct { float x, y, one, constant, limit; } Slab;  // |(x px + y py + one) w + constant| < limit

// Four lines on the screen, one in each lane. A cell is inside them all if x column + y row + one > 0 for each, at its
// top left pixel. Unlike a projected polygon, this needs no clipping.
typedef struct { Floats x, y, one; } Outline;

// A box's shadow is the intersection of six slabs. A blob is round in its first two slabs, and bounded by the third.
typedef struct {
  Slab slabs[BOX_SLABS];
  float furthest, nearest;  // the depth values between which it lies
  float darkness;           // of a blob
  Outline lit_face;         // a part of the screen that a box's shadow does not reach, which may be empty
} Shadow;

typedef enum { TRIANGLE, SPHERE, BOX_SHADOW, BLOB_SHADOW } Kind;
typedef union { Triangle triangle; ViewedSphere sphere; Shadow shadow; } Shape;
typedef struct { int16_t kind, left, right; } Entry;

struct Queue {
  int32_t count;
  int32_t frame_begun;  // whether the buffers hold a part of this frame already
  int32_t tops[QUEUE_LENGTH], bottoms[QUEUE_LENGTH];  // apart, so that a band can test several entries at once
  Entry entries[QUEUE_LENGTH];
  Shape shapes[QUEUE_LENGTH];
};

// The rows that are being drawn, and the range of depth values in each of their squares of CELL x CELL pixels when
// they were last measured. Drawing only raises depth values, so `furthest` stays a lower bound.
typedef struct {
  Canvas canvas;
  int top, bottom;
  float furthest[MAX_CELLS + LANES], nearest[MAX_CELLS + LANES];
} Band;

// Returns the index of the cell that holds a pixel.
INLINE int cell_at(const Band *band, uint32_t column, uint32_t row) {
  return (row - band->top) / CELL * cells_in(band->canvas.width) + column / CELL;
}

EXPORT void draw_queue(const Canvas *canvas, int32_t finish);

// Adds an entry that covers at most `rect`, and returns its shape for the caller to fill in.
INLINE Shape *enqueue(const Canvas *canvas, Kind kind, Rect rect) {
  Queue *queue = canvas->queue;
  if (queue->count == QUEUE_LENGTH) draw_queue(canvas, 0);
  queue->entries[queue->count] = (Entry){kind, rect.left, rect.right};
  queue->tops[queue->count] = rect.top, queue->bottoms[queue->count] = rect.bottom;
  return queue->shapes + queue->count++;
}

// Each draws the part of a shape that is in `rect`, which lies within the band.
void raster_triangle(const Band *band, const Triangle *triangle, Rect rect);
void raster_sphere(const Band *band, const ViewedSphere *sphere, Rect rect);
void raster_box_shadow(const Band *band, const Shadow *shadow, Rect rect);
void raster_blob_shadow(const Band *band, const Shadow *shadow, Rect rect);
