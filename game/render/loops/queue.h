// The queue of what is to be drawn. A frame's buffers are larger than the processor's cache, so draw calls only
// transform, cull and queue. frame.c then draws the whole queue into one band of rows after another.

#pragma once
#include "interpolation.h"
#include "polygons.h"

enum { QUEUE_LENGTH = 8192, BOX_SLABS = 6, BLOB_SLABS = 3 };
enum { BAND_PIXELS = 32768, MIN_BAND_ROWS = BLOCK, MAX_BAND_ROWS = 64 };
enum { MAX_CELLS = MAX_COLUMNS / CELL * MIN_BAND_ROWS / CELL };  // in a band
enum { STRIP = LANES * CELL, MAX_STRIPS = MAX_COLUMNS / STRIP };  // A strip is these columns of all a band's rows.

// A face is a triangle or a flat convex quadrilateral. Its `nearest` is the greatest depth value in it.

// Its colours are linear on the screen, and it has one mip level. This suits most faces, whose corners are at about the
// same depth. The origin of its values is its first corner, and its place is in texels.
typedef struct {
  Polygon screen;
  float nearest;
  Texture texture;
  int32_t blends;
  Linear color, place;
} AffineFace;

// Three corners give its plane. They may lie behind the eye.
typedef struct {
  Polygon screen;
  float nearest;
  Vertex corners[3];
  Attribs attribs[3];
  Material material;
} PerspectiveFace;

typedef struct {
  Floats center;  // w is the radius
  Floats pole;    // the axis of the two rings that show spin; w is their half-width
  Floats color, stripe;
  Floats squash;  // a unit axis; w is the fraction by which the sphere is shorter along it. It keeps its volume.
} Sphere;

// A sphere, with the eye and its rays in the space where the sphere has radius 1 and lies at the origin.
typedef struct {
  Sphere sphere;
  Floats eye, top_left, across, down;
  float fog, pixels;  // `pixels` is the radius on the screen
} ViewedSphere;

typedef struct { float x, y, one, constant, limit; } Slab;  // |(x px + y py + one) w + constant| < limit

// Four lines on the screen, one in each lane. A point is inside them all if x column + y row + one > 0 for each.
// Unlike a projected polygon, this needs no clipping.
typedef struct { Floats x, y, one; } Outline;

// A box's shadow is the intersection of six slabs. A blob is round in its first two slabs, and bounded by the third.
typedef struct {
  Slab slabs[BOX_SLABS];
  float furthest, nearest;  // the depth values between which it lies
  float darkness;           // of a blob
  Outline lit_face;         // a part of the screen that a box's shadow does not reach, which may be empty
} Shadow;

// A line of `width` pixels round what has been drawn between two depth values.
typedef struct { float furthest, nearest; int32_t width; } Silhouette;

typedef enum { AFFINE_FACE, PERSPECTIVE_FACE, SPHERE, SILHOUETTE, BOX_SHADOW, BLOB_SHADOW } Kind;
typedef union {
  AffineFace affine;
  PerspectiveFace perspective;
  ViewedSphere sphere;
  Silhouette silhouette;
  Shadow shadow;
} Shape;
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
  int top, bottom, is_measured;
  float furthest[MAX_CELLS + LANES], nearest[MAX_CELLS + LANES];
  float strip_furthest[MAX_STRIPS + LANES], strip_nearest[MAX_STRIPS + LANES];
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
void raster_affine(const Band *band, const AffineFace *face, Rect rect);
void raster_perspective(const Band *band, const PerspectiveFace *face, Rect rect);
void raster_sphere(const Band *band, const ViewedSphere *sphere, Rect rect);
void raster_silhouette(const Band *band, const Silhouette *silhouette, Rect rect);
void raster_box_shadow(const Band *band, const Shadow *shadow, Rect rect);
void raster_blob_shadow(const Band *band, const Shadow *shadow, Rect rect);
