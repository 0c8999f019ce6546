// The vertex stage: skinning, lighting and projection.

#include "interpolation.h"
#include "light.h"
#include "queue.h"

// A vertex and the bones that move it, in order of decreasing weight.
typedef struct { float position[3], normal[3]; Attribs attrib; float weights[4], bones[4]; } SkinVertex;

// A bone is a matrix of four rows.
INLINE const Floats *bone_at(const Floats *bones, int32_t count, float index) {
  int whole = rounded(index).x & 0xFFFF;
  return bones + 4 * (whole < count ? whole : 0);
}

// Skins and projects. Each vertex's colour becomes its normal in the world, until it is lit.
INLINE void pose(const View *view, const SkinVertex *source, int32_t count, const Floats *bones, int32_t bone_count,
                 Projected *vertices, Attribs *attribs) {
  for (int i = 0; i < count;) {
    if (source[i].weights[0] == 1) {  // Most vertices follow one bone, and the same one as those before them.
      float index = source[i].bones[0];
      const Floats *bone = bone_at(bones, bone_count, index), turn[] = {bone[0], bone[1], bone[2]};
      const Floats to_clip[] = {mul_dir(view->to_clip, bone[0]), mul_dir(view->to_clip, bone[1]),
                                mul_dir(view->to_clip, bone[2]), mul_point(view->to_clip, bone[3])};
      do {
        vertices[i] = project(mul_point(to_clip, *(const Floats *)source[i].position));
        *(Floats *)(attribs + i) = mul_dir(turn, *(const Floats *)source[i].normal);
      } while (++i < count && source[i].weights[0] == 1 && source[i].bones[0] == index);
      continue;
    }
    Floats position = 0, normal = 0;
    for (int k = 0; k < 4 && source[i].weights[k] > 0; k++) {
      const Floats *bone = bone_at(bones, bone_count, source[i].bones[k]);
      position += mul_point(bone, *(const Floats *)source[i].position) * source[i].weights[k];
      normal += mul_dir(bone, *(const Floats *)source[i].normal) * source[i].weights[k];
    }
    vertices[i] = project(mul_point(view->to_clip, position)), *(Floats *)(attribs + i) = normal;
    i++;
  }
}

// How a posed mesh is shaded. `Finish` in canvas.py describes each.
typedef struct { float rim, outline, flash, glow, opacity; } Finish;

// Replaces the normals that `pose` left with lit colours. `attribs` has room for a multiple of four.
INLINE void light_posed(Lighting lighting, Floats to_eye, float rim, const SkinVertex *source, int32_t count,
                        Attribs *attribs) {
  for (int first = 0; first < count; first += LANES) {
    Attribs *four = attribs + first;
    Lanes normals = transposed(color_of(four), color_of(four + 1), color_of(four + 2), color_of(four + 3));
    Floats sunward = normals.x * lighting.sun.x + normals.y * lighting.sun.y + normals.z * lighting.sun.z;
    Light light = light_on(&lighting, sunward, normals.y);
    Floats edge = 1 - magnitude(normals.x * to_eye.x + normals.y * to_eye.y + normals.z * to_eye.z);
    edge *= edge * rim;
    Lanes each = transposed(light.channels[0], light.channels[1], light.channels[2], light.sun);
    const Floats factors[] = {each.x, each.y, each.z, each.w};
#pragma unroll
    for (int i = 0; i < LANES; i++) {
      const Attribs *paint = &source[first + i < count ? first + i : first].attrib;
      *(Floats *)(four + i) = color_of(paint) * factors[i] + lighting.rim * edge[i];
      four[i].u = paint->u, four[i].v = paint->v;
    }
  }
}

// Changes lit colours, for the few meshes that glow, flash or fade.
static void apply_finish(Finish finish, const SkinVertex *source, int32_t count, Attribs *attribs) {
  for (int i = 0; i < count; i++) {
    Floats color = color_of(attribs + i);
    color += (color_of(&source[i].attrib) * (Floats){1, 1, 1, 0} - color) * finish.glow;
    color += ((Floats){255, 255, 255, 0} - color) * finish.flash;
    if (finish.opacity < 1) color.w = 255 * finish.opacity;
    *(Floats *)(attribs + i) = color;
  }
}

// Queues the line round some vertices, unless they reach behind the near plane.
INLINE void enqueue_silhouette(const Canvas *canvas, const Projected *vertices, int32_t count, float width) {
  Floats low = 1e30f, high = -1e30f;
  for (int i = 0; i < count; i++) low = min4(low, vertices[i].screen), high = max4(high, vertices[i].screen);
  int pixels = pixel_at(width, CELL);
  Rect rect = rect_between(canvas, low - (float)(pixels + 1), high + (float)(pixels + 1));
  if (low.w >= canvas->near && !is_empty(rect))
    enqueue(canvas, SILHOUETTE, rect)->silhouette = (Silhouette){low.z, high.z, pixels};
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

// Pose a mesh, with at least one bone, and queue it. Its textured parts take `texture_haze`, and the others `haze`.
static void draw_skinned(const Canvas *canvas, const View *view, const SkinnedMesh *mesh, const Floats *bones,
                         int32_t bone_count, float haze, float texture_haze, Finish finish) {
  Floats to_eye = view->rays[3] - mul_point(bones, (Floats){0, 1, 0});  // from about a character's middle
  to_eye /= __builtin_sqrtf(dot3(to_eye, to_eye)) + 1e-6f;
  pose(view, mesh->source, mesh->vertex_count, bones, bone_count, mesh->vertices, mesh->attribs);
  light_posed(canvas->lighting, to_eye, finish.rim, mesh->source, mesh->vertex_count, mesh->attribs);
  if (finish.glow > 0 || finish.flash > 0 || finish.opacity < 1)
    apply_finish(finish, mesh->source, mesh->vertex_count, mesh->attribs);
  for (const Submesh *part = mesh->submeshes; part < mesh->submeshes + mesh->submesh_count; part++) {
    Material material = {part->texels ? texture_haze : haze, {part->texels, part->bits}, finish.opacity < 1};
    Batch batch = {mesh->vertices, mesh->attribs, part->two_sided, material};
    enqueue_triangles(canvas, &batch, part->triangles, part->triangle_count);
  }
  if (finish.outline > 0) enqueue_silhouette(canvas, mesh->vertices, mesh->vertex_count, finish.outline);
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
                          int blends, Projected *scratch) {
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
    Batch batch = {scratch, tile->attribs, 0, {haze, {tile->texels, tile->bits}, blends}};
    enqueue_triangles(canvas, &batch, tile->triangles, tile->triangle_count);
    submitted += tile->triangle_count;
  }
  return submitted;
}
