// Runs a frame's draw calls, which canvas.py packs into one buffer: in the browser, each call from Python costs 30 us.
// The files are compiled as one, in alphabetical order, so this follows the functions that it calls.

#include "canvas.h"

enum { DRAW_SKINNED, DRAW_TILES, BLEND_TILES, DRAW_SPHERES, DRAW_SHAPES, DRAW_RIBBON, SHADE_BOXES, SHADE_BLOBS };

// It is followed by `data_bytes` of bones, spheres, placements, rungs, boxes or blobs. `count` is the number of those,
// or of tiles.
typedef struct __attribute__((packed, aligned(4))) {
  void *source, *scratch;
  int32_t kind, count, data_bytes;
  float haze, texture_haze;
  float shift[3];  // by which a skinned mesh is moved after it is posed
  Finish finish;
  View view;
} Call;

// Returns the number of triangles in the tiles that are in view.
EXPORT int32_t submit(const Canvas *canvas, const char *calls, int32_t bytes) {
  int32_t triangles = 0;
  for (const char *end = calls + bytes; calls < end;) {
    const Call *call = (const Call *)calls;
    const View *view = &call->view;
    const Floats *data = (const Floats *)(call + 1);
    int count = call->count;
    switch (call->kind) {
      case DRAW_SKINNED: {
        View shifted = *view;
        shifted.to_clip[3] = mul_point(view->to_clip, (Floats){call->shift[0], call->shift[1], call->shift[2]});
        draw_skinned(canvas, &shifted, call->source, data, count, call->haze, call->texture_haze, call->finish);
        break;
      }
      case DRAW_TILES:
      case BLEND_TILES:
        triangles += draw_tiles(canvas, view, call->source, count, call->haze, call->kind == BLEND_TILES, call->scratch);
        break;
      case DRAW_SHAPES: draw_shapes(canvas, view, call->source, (const Placement *)data, count); break;
      case DRAW_RIBBON: draw_ribbon(canvas, view, (const Rung *)data, count); break;
      case DRAW_SPHERES: draw_spheres(canvas, view, (const Sphere *)data, count, call->haze); break;
      case SHADE_BOXES: shade_boxes(canvas, view, data, data + 4 * count, count); break;
      case SHADE_BLOBS: shade_blobs(canvas, view, (const Blob *)data, count); break;
    }
    calls += sizeof(Call) + call->data_bytes;
  }
  return triangles;
}
