// The vertex stage: skinning, lighting and projection.

#include "light.h"

// A vertex and the bones that move it, in order of decreasing weight.
typedef struct { float position[3], normal[3]; Attribs attrib; float weights[4], bones[4]; } SkinVertex;

// Skin, project and light. A bone is a matrix of four rows.
INLINE void pose(const Canvas *canvas, const View *view, const SkinVertex *source, int32_t count, const Floats *bones,
                 int32_t bone_count, Projected *vertices, Attribs *attribs) {
  for (int first = 0; first < count && bone_count > 0; first += LANES) {
    int lanes = count - first < LANES ? count - first : LANES;
    Floats sunward = 0, upward = 0;
    for (int i = 0; i < lanes; i++) {
      const SkinVertex *point = source + first + i;
      Floats position = 0, normal = 0;
      for (int k = 0; k < 4 && point->weights[k] > 0; k++) {
        int index = rounded(point->bones[k]).x & 0xFFFF;
        const Floats *bone = bones + 4 * (index < bone_count ? index : 0);
        position += mul_point(bone, *(const Floats *)point->position) * point->weights[k];
        normal += mul_dir(bone, *(const Floats *)point->normal) * point->weights[k];
      }
      vertices[first + i] = project(mul_point(view->to_clip, position));
      sunward[i] = dot3(normal, canvas->lighting.sun), upward[i] = normal.y;
    }
    Light light = light_on(&canvas->lighting, sunward, upward);
    for (int i = 0; i < lanes; i++) {
      Attribs *attrib = attribs + first + i;
      *attrib = source[first + i].attrib;
      *(Floats *)attrib *= (Floats){light.channels[0][i], light.channels[1][i], light.channels[2][i], light.sun[i]};
    }
  }
}

typedef struct { const uint32_t *triangles; const int32_t *texels; int32_t triangle_count, bits, two_sided; } Submesh;

// `vertices` and `attribs` are room for the posed mesh.
typedef struct {
  const SkinVertex *source;
  Projected *vertices;
  Attribs *attribs;
  const Submesh *submeshes;
  int32_t vertex_count, submesh_count;
} SkinnedMesh;

// Pose a mesh and queue it. Its textured parts take `texture_haze`, and the others `haze`.
static void draw_skinned(const Canvas *canvas, const View *view, const SkinnedMesh *mesh, const Floats *bones,
                         int32_t bone_count, float haze, float texture_haze) {
  pose(canvas, view, mesh->source, mesh->vertex_count, bones, bone_count, mesh->vertices, mesh->attribs);
  for (const Submesh *part = mesh->submeshes; part < mesh->submeshes + mesh->submesh_count; part++) {
    Material material = {part->texels ? texture_haze : haze, {part->texels, part->bits}};
    Batch batch = {mesh->vertices, mesh->attribs, mesh->vertex_count, part->two_sided, material};
    enqueue_triangles(canvas, &batch, part->triangles, part->triangle_count);
  }
}

// Bakes lighting into the colours of static vertices, in place.
EXPORT void light_paint(const Lighting *lighting, const float *normal, Attribs *attrib, int32_t count) {
  for (; count > 0; count--, normal += 3, attrib++) {
    Light light = light_on(lighting, dot3((Floats){normal[0], normal[1], normal[2]}, lighting->sun), normal[1]);
    *(Floats *)attrib *= (Floats){light.channels[0].x, light.channels[1].x, light.channels[2].x, light.sun.x};
  }
}

// A chunk of static geometry. A point with w = 0 is a direction, as in the sky.
typedef struct {
  const Floats *points;
  const Attribs *attribs;
  const uint32_t *triangles;
  const int32_t *texels;
  int32_t point_count, triangle_count, bits;
  Floats center, half;  // its axis-aligned bounding box
  float depth;
} Tile;

INLINE Floats clip_of(const View *view, Floats p) { return mul_dir(view->to_clip, p) + view->to_clip[3] * p.w; }

// Queue the tiles in view, the nearest first, so that hidden pixels are not painted. Returns the triangles submitted.
static int32_t draw_tiles(const Canvas *canvas, const View *view, Tile *tiles, int32_t count, float haze,
                          Projected *scratch) {
  for (int i = 0; i < count; i++) {  // Insertion sort is quick, as the last frame's order is nearly right.
    Tile tile = tiles[i];
    tile.depth = clip_of(view, tile.center).z;
    int at = i;
    for (; at > 0 && tiles[at - 1].depth > tile.depth; at--) tiles[at] = tiles[at - 1];
    tiles[at] = tile;
  }
  int32_t submitted = 0;
  for (const Tile *tile = tiles; tile < tiles + count; tile++) {
    int hidden = -1;
    for (int i = 0; i < 8; i++)
      hidden &= outcode(canvas, vertex_of(clip_of(view, tile->center + corner_of_cube(i) * tile->half)));
    if (hidden) continue;
    for (int i = 0; i < tile->point_count; i++) scratch[i] = project(clip_of(view, tile->points[i]));
    Batch batch = {scratch, tile->attribs, tile->point_count, 0, {haze, {tile->texels, tile->bits}}};
    enqueue_triangles(canvas, &batch, tile->triangles, tile->triangle_count);
    submitted += tile->triangle_count;
  }
  return submitted;
}
