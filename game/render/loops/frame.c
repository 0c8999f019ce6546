// Draws the queue, one band of rows at a time.

#include "queue.h"

EXPORT int32_t queue_size(void) { return sizeof(Queue); }

// Fills a band with the haze colour, and clears its depths.
INLINE void clear(const Band *band) {
  const Canvas canvas = band->canvas;
  Ints haze = narrowed(broadcast(canvas.haze) >> 8);
  int first = band->top * canvas.width, end = band->bottom * canvas.width;
#ifdef __wasm_bulk_memory__  // On memory that is not cached, the browser's memset and memcpy are quicker than a loop.
  enum { PATTERN = 1024 };
  int32_t pattern[PATTERN];
  for (int at = 0; at < PATTERN; at += LANES) *(Ints *)(pattern + at) = haze;
  for (int at = first; at < end; at += PATTERN)
    __builtin_memcpy(canvas.color + at, pattern, (end - at < PATTERN ? end - at : PATTERN) * sizeof(int32_t));
  __builtin_memset(canvas.depth + first, 0, (end - first) * sizeof(float));
#else
  for (int at = first; at < end; at += LANES) *(Ints *)(canvas.color + at) = haze, *(Floats *)(canvas.depth + at) = 0;
#endif
}

// Replaces the sunlit fraction with full alpha.
INLINE void make_opaque(const Band *band) {
  const Canvas canvas = band->canvas;
  for (int at = band->top * canvas.width, end = band->bottom * canvas.width; at < end; at += BLOCK)
    for (int i = 0; i < BLOCK / LANES; i++) ((Ints *)(canvas.color + at))[i] |= (int32_t)0xFF000000;
}

// Records the range of depths in each cell. One that runs over an edge takes in other pixels, which only widens it.
INLINE void measure_cells(Band *band) {
  const Canvas canvas = band->canvas;
  band->is_measured = 1;
  for (int top = band->top, cell = 0; top < band->bottom; top += CELL) {
    for (int left = 0; left < canvas.width; left += CELL, cell++) {
      const float *depths = canvas.depth + top * canvas.width + left;
      Ints low = INT32_MAX, high = 0;  // Floats that are not negative have the same order as their bits.
#pragma unroll
      for (int row = 0; row < CELL; row++) {
        const Ints *pair = (const Ints *)(depths + row * canvas.width);
        low = __builtin_elementwise_min(low, __builtin_elementwise_min(pair[0], pair[1]));
        high = __builtin_elementwise_max(high, __builtin_elementwise_max(pair[0], pair[1]));
      }
      band->furthest[cell] = least((Floats)low), band->nearest[cell] = greatest((Floats)high);
    }
  }
}

// Records the range of depths in each strip, from those of its cells.
INLINE void measure_strips(Band *band) {
  for (int left = 0; left < band->canvas.width; left += STRIP) {
    Floats low = __builtin_inff(), high = 0;
    Ints on_canvas = left + LANE_INDEX * CELL < band->canvas.width;
    for (int top = band->top; top < band->bottom; top += CELL) {
      low = min4(low, *(const Floats *)(band->furthest + cell_at(band, left, top)));
      high = max4(high, *(const Floats *)(band->nearest + cell_at(band, left, top)));
    }
    band->strip_furthest[left / STRIP] = least(on_canvas ? low : low.x);
    band->strip_nearest[left / STRIP] = greatest(on_canvas ? high : 0);
  }
}

// Returns one bit for each of the 32 entries from `first` that reaches into the band.
INLINE uint32_t entries_in(const Band *band, const Queue *queue, int first) {
  uint32_t found = 0;
  for (int i = 0; i < 32; i += LANES) {
    Ints tops = *(const Ints *)(queue->tops + first + i), bottoms = *(const Ints *)(queue->bottoms + first + i);
    found |= (uint32_t)lane_bits((tops < band->bottom) & (bottoms > band->top)) << i;
  }
  return queue->count - first < 32 ? found & ((1u << (queue->count - first)) - 1) : found;
}

INLINE void draw_band(Band *band, const Queue *queue) {
  band->is_measured = 0;
  int follows_shadow = 0, top = band->top, bottom = band->bottom;
  for (int first = 0; first < queue->count; first += 32) {
    for (uint32_t found = entries_in(band, queue, first); found; found &= found - 1) {
      int i = first + __builtin_ctz(found);
      const Entry *entry = queue->entries + i;
      Rect rect = {entry->left, queue->tops[i] > top ? queue->tops[i] : top, entry->right,
                   queue->bottoms[i] < bottom ? queue->bottoms[i] : bottom};
      int is_shadow = entry->kind == BOX_SHADOW || entry->kind == BLOB_SHADOW;
      if (is_shadow && !follows_shadow) measure_cells(band), measure_strips(band);
      follows_shadow = is_shadow;
      const Shape *shape = queue->shapes + i;
      if (entry->kind == AFFINE_FACE) raster_affine(band, &shape->affine, rect);
      else if (entry->kind == PERSPECTIVE_FACE) raster_perspective(band, &shape->perspective, rect);
      else if (entry->kind == SPHERE) raster_sphere(band, &shape->sphere, rect);
      else if (entry->kind == SILHOUETTE) raster_silhouette(band, &shape->silhouette, rect);
      else if (entry->kind == BOX_SHADOW) raster_box_shadow(band, &shape->shadow, rect);
      else raster_blob_shadow(band, &shape->shadow, rect);
    }
  }
}

// Draw all that is queued. With `finish`, also make the frame opaque; the next call then begins a new frame.
EXPORT void draw_queue(const Canvas *canvas, int32_t finish) {
  Queue *queue = canvas->queue;
  // The rows are a multiple of BLOCK, so that no block runs from one band into the next.
  int rows = BAND_PIXELS / (cells_in(canvas->width) * CELL) & -BLOCK;
  rows = rows < MIN_BAND_ROWS ? MIN_BAND_ROWS : rows > MAX_BAND_ROWS ? MAX_BAND_ROWS : rows;
  Band band;
  band.canvas = *canvas;
  for (band.top = 0; band.top < canvas->height; band.top = band.bottom) {
    band.bottom = band.top + rows < canvas->height ? band.top + rows : canvas->height;
    // Depths that no later call needs can all use the first band's memory, which is still in the cache.
    if (finish && !queue->frame_begun) band.canvas.depth = canvas->depth - band.top * canvas->width;
    if (!queue->frame_begun) clear(&band);
    draw_band(&band, queue);
    if (finish) make_opaque(&band);
  }
  queue->count = 0, queue->frame_begun = !finish;
}
