// Darkens every drawn pixel inside a shadow's volume, so all surfaces receive shadows alike. Each pixel's depth gives
// the point that it shows, and the slabs say how deep in shadow that point is.

#include "queue.h"

enum { CELL_QUADS = CELL * CELL / LANES };

// A square of CELL x CELL pixels, as two quads in each row.
typedef struct { int32_t *color; const float *depth; int left, top, width; } Cell;

#define EACH_QUAD(i) _Pragma("unroll") for (int i = 0; i < CELL_QUADS; i++)

INLINE Cell cell_from(const Canvas *canvas, int left, int top) {
  int first = top * canvas->width + left;
  return (Cell){canvas->color + first, canvas->depth + first, left, top, canvas->width};
}
INLINE Ints *colors_in(Cell cell, int quad) { return (Ints *)(cell.color + quad / 2 * cell.width) + quad % 2; }
INLINE Floats depths_in(Cell cell, int quad) { return ((Floats *)(cell.depth + quad / 2 * cell.width))[quad % 2]; }

// Returns 1 for the pixels of a quad that are on the canvas, and 0 for those past its right edge.
INLINE Floats on_canvas(Cell cell, int quad) {
  return LANE_INDEX + quad % 2 * LANES < cell.width - cell.left ? 1.f : 0;
}

// Returns the offsets in a slab of the points in a quad, whose view depths are `w`.
INLINE Floats offset_in(Slab slab, Cell cell, int quad, Floats w) {
  Floats columns = cell.left + 0.5f + LANE + (float)(quad % 2 * LANES);
  Floats ray = slab.x * columns + (slab.y * (cell.top + 0.5f) + slab.one);
  for (int row = 0; row < quad / 2; row++) ray += slab.y;  // Once this is unrolled, quads share the sums.
  return ray * w + slab.constant;
}

// Takes the light lost in each channel, out of 256.
INLINE Ints dimmed(Ints colors, Ints lost) {
  Words old = widened(colors);
  return narrowed(old - (old * widened(lost) >> 8));
}

// Spreads the light lost from red over all three colours. Blue loses least, so shade is cool.
INLINE Ints tinted(Ints lost) { return lost | (lost - (lost >> 3)) << 8 | ((lost >> 1) + (lost >> 3)) << 16; }

INLINE Ints sunlit_fraction(Ints colors) { return (Ints)((Unsigned)colors >> 24); }

INLINE void darken_by_blob(const Shadow *shadow, Cell cell) {
  const Slab across = shadow->slabs[0], along = shadow->slabs[1], height = shadow->slabs[2];
  float darkness = 255 * shadow->darkness;
  EACH_QUAD(i) {
    Floats w = 1 / depths_in(cell, i), u = offset_in(across, cell, i, w), v = offset_in(along, cell, i, w);
    Floats cover = clamp4(height.limit - magnitude(offset_in(height, cell, i, w)), 0, on_canvas(cell, i));
    cover = max4(0, cover * (1 - u * u - v * v) * darkness);
    if (any(cover > 0)) *colors_in(cell, i) = dimmed(*colors_in(cell, i), tinted(rounded(cover) & 255));
  }
}

// Returns one bit for each slab whose soft edge, or whose outside, may hold a point of the cell.
INLINE int crossing_slabs(const Shadow *shadow, Cell cell, float furthest, float nearest) {
  Floats w = 1 / (Floats){furthest, nearest, furthest, nearest};
  int crossing = 0;
  for (int i = 0; i < BOX_SLABS; i++) {
    Slab slab = shadow->slabs[i];
    float middle = slab.x * (cell.left + CELL / 2) + slab.y * (cell.top + CELL / 2) + slab.one;
    float reach = (__builtin_fabsf(slab.x) + __builtin_fabsf(slab.y)) * (CELL / 2);
    Floats extremes = (middle + reach * (Floats){1, 1, -1, -1}) * w + slab.constant;
    crossing |= !all(magnitude(extremes) < slab.limit - 1) << i;
  }
  return crossing;
}

// `first_slab` is tested first, and becomes the one that rules the cell out, as it will likely rule out the next too.
INLINE void darken_by_box(const Shadow *shadow, Cell cell, float furthest, float nearest, int *first_slab) {
  Ints every_color = 0;
  EACH_QUAD(i) every_color |= *colors_in(cell, i);
  if (!any(sunlit_fraction(every_color) > 0)) return;

  int slabs = crossing_slabs(shadow, cell, furthest, nearest);
  if (!slabs && cell.left + CELL <= cell.width) {
    EACH_QUAD(i) {
      Ints old = *colors_in(cell, i);
      *colors_in(cell, i) = dimmed(old, tinted(sunlit_fraction(old))) & 0xFFFFFF;
    }
    return;
  }
  Floats w[CELL_QUADS], cover[CELL_QUADS];
  EACH_QUAD(i) w[i] = 1 / depths_in(cell, i), cover[i] = on_canvas(cell, i);
#pragma nounroll
  while (slabs) {
    int index = slabs >> *first_slab & 1 ? *first_slab : 31 - __builtin_clz(slabs);
    Slab slab = shadow->slabs[index];
    Floats most = 0;
    EACH_QUAD(i) {
      cover[i] = min4(slab.limit - magnitude(offset_in(slab, cell, i, w[i])), cover[i]);
      most = max4(most, cover[i]);
    }
    if (!any(most > 0)) {
      *first_slab = index;
      return;
    }
    slabs ^= 1 << index;
  }
  EACH_QUAD(i) {
    if (!any(cover[i] > 0)) continue;
    Ints old = *colors_in(cell, i), amount = rounded(max4(0, cover[i]) * 255) & 255;
    *colors_in(cell, i) = dimmed(old, tinted(amount * sunlit_fraction(old) >> 8) | amount << 24);
  }
}

// The faces of the slabs, as bounds on the depth of the points inside them. Each is x column + y row + z, for the
// rectangle of a certain size whose top left pixel is in that column and row.
typedef struct { Floats lower[2 * BOX_SLABS], upper[2 * BOX_SLABS]; int lowers, uppers; } Bounds;

// Multiplying a slab's inequality by the depth, 1 / w, gives side (x px + y py + one) < (limit - side constant) depth.
INLINE void find_bounds(Bounds *bounds, const Slab *slabs, int count, float width, float height) {
  int lowers = 0, uppers = 0;
  for (const Slab *slab = slabs; slab < slabs + count; slab++) {
    Floats middle = {slab->x, slab->y, slab->one + (slab->x * width + slab->y * height) / 2, 0};
    Floats reach = {0, 0, (__builtin_fabsf(slab->x) * width + __builtin_fabsf(slab->y) * height) / 2, 0};
    for (int side = -1; side <= 1; side += 2) {
      float factor = slab->limit - side * slab->constant;
      bounds->lower[lowers] = bounds->upper[uppers] = (middle * (float)side - reach) / factor;
      lowers += factor > 0, uppers += factor < 0;
    }
  }
  bounds->lowers = lowers, bounds->uppers = uppers;
}

// Returns one bit for each of four rectangles in a row whose range of depths meets the shadow's.
INLINE int reached(const Shadow *shadow, const Bounds *bounds, Floats lefts, float top, const float *furthest,
                   const float *nearest) {
  Floats lower = max4(shadow->furthest, *(const Floats *)furthest);
  Floats upper = min4(shadow->nearest, *(const Floats *)nearest);
  if (!any(lower <= upper)) return 0;
  for (const Floats *b = bounds->lower; b < bounds->lower + bounds->lowers; b++)
    lower = max4(lower, b->x * lefts + (b->y * top + b->z));
  for (const Floats *b = bounds->upper; b < bounds->upper + bounds->uppers; b++)
    upper = min4(upper, b->x * lefts + (b->y * top + b->z));
  return lane_bits(lower <= upper);
}

// Returns one bit for each of four squares of `size` from `left` that begins before `right`.
INLINE int before(int right, int left, int size) { return lane_bits(left + LANE_INDEX * size < right); }

INLINE int contains(Outline outline, float left, float top, float width, float height) {
  Floats least_inside = min4(outline.x * width, 0) + min4(outline.y * height, 0);
  return all(outline.x * left + outline.y * top + outline.one + least_inside > 0);
}

// Finds the band's strips that a shadow reaches, and then their cells, and darkens those.
INLINE void darken(const Band *band, const Shadow *shadow, Rect rect, int blob) {
  const Canvas canvas = band->canvas;
  int slabs = blob ? BLOB_SLABS : BOX_SLABS, first_slab = BOX_SLABS - 1, has_cell_bounds = 0;
  Bounds of_strips, of_cells;
  find_bounds(&of_strips, shadow->slabs, slabs, STRIP, rect.bottom - rect.top);
  for (int first = rect.left / STRIP; first * STRIP < rect.right; first += LANES) {
    int strips = reached(shadow, &of_strips, ((float)first + LANE) * STRIP, rect.top, band->strip_furthest + first,
                         band->strip_nearest + first);
    for (strips &= before(rect.right, first * STRIP, STRIP); strips; strips &= strips - 1) {
      int left = (first + __builtin_ctz(strips)) * STRIP;
      if (!blob && contains(shadow->lit_face, left, rect.top, STRIP, rect.bottom - rect.top)) continue;
      if (!has_cell_bounds++) find_bounds(&of_cells, shadow->slabs, slabs, CELL, CELL);
      for (int top = rect.top & -CELL; top < rect.bottom; top += CELL) {
        int index = cell_at(band, left, top);
        const float *furthest = band->furthest + index, *nearest = band->nearest + index;
        int cells = reached(shadow, &of_cells, (float)left + LANE * CELL, top, furthest, nearest);
        for (cells &= before(rect.right, left, CELL); cells; cells &= cells - 1) {
          int i = __builtin_ctz(cells);
          Cell cell = cell_from(&canvas, left + i * CELL, top);
          if (blob) darken_by_blob(shadow, cell);
          else if (!contains(shadow->lit_face, cell.left, top, CELL, CELL))
            darken_by_box(shadow, cell, furthest[i], nearest[i], &first_slab);
        }
      }
    }
  }
}

void raster_box_shadow(const Band *band, const Shadow *shadow, Rect rect) { darken(band, shadow, rect, 0); }
void raster_blob_shadow(const Band *band, const Shadow *shadow, Rect rect) { darken(band, shadow, rect, 1); }
