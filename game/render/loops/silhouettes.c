// Draws a dark line round a character, so that it stands out from whatever is behind it.
//
// A pixel joins the line if one of its neighbours is the character's, and is much nearer than it is. That needs no
// second mesh. It must be done before the level is drawn, or the floor round the feet would get a line as well.

#include "queue.h"

static const int32_t INK = 0x00241410;  // No lit surface has exactly this colour with no sunlight, so it marks the line.
static const float DEPTH_STEP = 1.12f;  // how many times nearer the neighbour must be

void raster_silhouette(const Band *band, const Silhouette *silhouette, Rect rect) {
  const Canvas canvas = band->canvas;
  const int reach = silhouette->width;
  const float furthest = silhouette->furthest, nearest = silhouette->nearest;
  int left = rect.left > reach ? rect.left : reach;
  int right = rect.right < canvas.width - reach - LANES ? rect.right : canvas.width - reach - LANES;
  for (int row = rect.top; row < rect.bottom; row++) {
    // The depths of other bands are not at hand.
    const int neighbours[] = {-reach, reach, row - reach >= band->top ? -reach * canvas.width : 0,
                              row + reach < band->bottom ? reach * canvas.width : 0};
    for (int at = row * canvas.width + left, end = row * canvas.width + right; at < end; at += LANES) {
      Floats *depths = (Floats *)(canvas.depth + at), limit = *depths * DEPTH_STEP, around[4], source = 0;
      for (int i = 0; i < 4; i++) around[i] = *(const Floats *)(canvas.depth + at + neighbours[i]);
      if (!any(max4(max4(around[0], around[1]), max4(around[2], around[3])) > limit)) continue;
      for (int i = 0; i < 4; i++) {
        Ints is_line = *(const Ints *)(canvas.color + at + neighbours[i]) == INK;
        source = max4(source, (around[i] >= furthest) & (around[i] <= nearest) & ~is_line ? around[i] : 0);
      }
      Ints *colors = (Ints *)(canvas.color + at), mask = source > limit;
      *depths = mask ? source : *depths, *colors = mask ? INK : *colors;
    }
  }
}
