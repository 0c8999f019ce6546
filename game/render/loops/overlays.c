// Blends the HUD's images onto the finished frame.

#include "canvas.h"

// Both have red, green, blue and alpha in each pixel, and `target` is opaque. A pitch is the bytes from row to row.
EXPORT void blend_image(char *target, int32_t target_pitch, const char *image, int32_t image_pitch, int32_t width,
                        int32_t height) {
  for (; height > 0; height--, target += target_pitch, image += image_pitch) {
    int32_t *to = (int32_t *)target;
    const int32_t *from = (const int32_t *)image;
    int x = 0;
    for (; x + LANES <= width; x += LANES) *(Ints *)(to + x) = over(*(const Ints *)(from + x), *(Ints *)(to + x));
    for (; x < width; x++) to[x] = over(from[x], to[x]).x;
  }
}
