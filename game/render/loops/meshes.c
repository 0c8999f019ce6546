// From meshes to vertices: skinning, light and projection.

#include "light.h"

// A vertex of a figure, and the bones that move it, the strongest first.
typedef struct { float place[3], normal[3]; Paint paint; float weights[4], bones[4]; } Bound;

// Skin, project and light. A bone is a matrix of four rows.
EXPORT void pose(const Canvas *canvas, const View *view, const Bound *bound, int32_t count, const Floats *bones,
                 int32_t bone_count, Vertex *vertices, Paint *paints) {
  for (int first = 0; first < count && bone_count > 0; first += LANES) {
    int lanes = count - first < LANES ? count - first : LANES;
    Floats sunward = 0, upward = 0;
    for (int i = 0; i < lanes; i++) {
      const Bound *point = bound + first + i;
      Floats place = 0, normal = 0;
      for (int k = 0; k < 4 && point->weights[k] > 0; k++) {
        int number = rounded(point->bones[k]).x & 0xFFFF;
        const Floats *bone = bones + 4 * (number < bone_count ? number : 0);
        place += moved(bone, *(const Floats *)point->place) * point->weights[k];
        normal += turned(bone, *(const Floats *)point->normal) * point->weights[k];
      }
      vertices[first + i] = vertex_of(moved(view->to_clip, place));
      sunward[i] = dot3(normal, canvas->sun), upward[i] = normal.y;
    }
    Light light = light_on(sunward, upward);
    for (int i = 0; i < lanes; i++) {
      Paint *paint = paints + first + i;
      *paint = bound[first + i].paint;
      *(Floats *)paint *= (Floats){light.channels[0][i], light.channels[1][i], light.channels[2][i], light.sun[i]};
    }
  }
}

// Light paint that never moves, in place.
EXPORT void light_paint(const Floats *sun, const float *normal, Paint *paint, int32_t count) {
  for (; count > 0; count--, normal += 3, paint++) {
    Light light = light_on(dot3((Floats){normal[0], normal[1], normal[2]}, *sun), normal[1]);
    *(Floats *)paint *= (Floats){light.channels[0].x, light.channels[1].x, light.channels[2].x, light.sun.x};
  }
}

// A piece of still geometry. A point whose fourth number is 0 is a direction, as in the sky.
typedef struct {
  const Floats *points;
  const Paint *paints;
  const uint32_t *triangles;
  const int32_t *texels;
  int32_t point_count, triangle_count, bits;
  Floats center, half;  // of an upright box that holds it
  float ahead;
} Tile;

INLINE Floats placed(const View *view, Floats point) { return turned(view->to_clip, point) + view->to_clip[3] * point.w; }

// Draw the tiles in view, the nearest first, so that hidden pixels are not painted. Returns the triangles submitted.
EXPORT int32_t draw_tiles(const Canvas *canvas, const View *view, Tile *tiles, int32_t count, float haze, Vertex *room) {
  for (int i = 0; i < count; i++) {  // they are left in order, which is nearly right for the next frame
    Tile tile = tiles[i];
    tile.ahead = placed(view, tile.center).z;
    int at = i;
    for (; at > 0 && tiles[at - 1].ahead > tile.ahead; at--) tiles[at] = tiles[at - 1];
    tiles[at] = tile;
  }
  int32_t submitted = 0;
  for (const Tile *tile = tiles; tile < tiles + count; tile++) {
    int hidden = -1;
    for (int i = 0; i < 8; i++)
      hidden &= beyond(canvas, vertex_of(placed(view, tile->center + corner_of_cube(i) * tile->half)));
    if (hidden) continue;
    for (int i = 0; i < tile->point_count; i++) room[i] = vertex_of(placed(view, tile->points[i]));
    fill(canvas, room, tile->paints, tile->point_count, tile->triangles, tile->triangle_count, haze, tile->texels,
         tile->bits, 0);
    submitted += tile->triangle_count;
  }
  return submitted;
}
