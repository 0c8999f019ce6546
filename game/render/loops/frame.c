// Draws the queue, one band of rows at a time.

#include "queue.h"

EXPORT int32_t queue_size(void) { return sizeof(Queue); }

// Fills a band with the haze colour, and clears its depths.
INLINE void clear(const Band *band) {
  const Canvas canvas = band->canvas;
  Ints haze = narrowed(broadcast(canvas.haze) >> 8);
  int first = band->top * canvas.width, end = band->bottom * canvas.width;
#ifdef __wasm_bulk_memory__  // The browser's own memset and memcpy are quicker than a loop on memory that is not cached.
  enum { STRIP = 1024 };
  int32_t strip[STRIP];
  for (int at = 0; at < STRIP; at += LANES) *(Ints *)(strip + at) = haze;
  for (int at = first; at < end; at += STRIP)
    __builtin_memcpy(canvas.color + at, strip, (end - at < STRIP ? end - at : STRIP) * sizeof(int32_t));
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

// Records the range of depths in each cell. One at the right edge runs into the next row, which only widens it.
INLINE void measure_depth(Band *band) {
  const Canvas canvas = band->canvas;
  for (int top = band->top, cell = 0; top < band->bottom; top += CELL) {
    int last_row = band->bottom - top - 1;
    for (int left = 0; left < canvas.width; left += CELL, cell++) {
      const float *depths = canvas.depth + top * canvas.width + left;
      Ints low = INT32_MAX, high = 0;  // Floats that are not negative have the same order as their bits.
#pragma unroll
      for (int row = 0; row < CELL; row++) {
        const Ints *pair = (const Ints *)(depths + (row < last_row ? row : last_row) * canvas.width);
        low = __builtin_elementwise_min(low, __builtin_elementwise_min(pair[0], pair[1]));
        high = __builtin_elementwise_max(high, __builtin_elementwise_max(pair[0], pair[1]));
      }
      band->furthest[cell] = least((Floats)low), band->nearest[cell] = greatest((Floats)high);
    }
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
  int cells = cells_in(band->canvas.width) * cells_in(band->bottom - band->top);
  for (int cell = 0; cell < cells; cell += LANES) *(Floats *)(band->furthest + cell) = 0;
  int measured = 0, top = band->top, bottom = band->bottom;
  for (int first = 0; first < queue->count; first += 32) {
    for (uint32_t found = entries_in(band, queue, first); found; found &= found - 1) {
      int i = first + __builtin_ctz(found);
      const Entry *entry = queue->entries + i;
      Rect rect = {entry->left, queue->tops[i] > top ? queue->tops[i] : top, entry->right,
                   queue->bottoms[i] < bottom ? queue->bottoms[i] : bottom};
      int is_shadow = entry->kind == BOX_SHADOW || entry->kind == BLOB_SHADOW;
      if (is_shadow && !measured) measure_depth(band);
      measured = is_shadow;
      const Shape *shape = queue->shapes + i;
      if (entry->kind == TRIANGLE) raster_triangle(band, &shape->triangle, rect);
      else if (entry->kind == SPHERE) raster_sphere(band, &shape->sphere, rect);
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
