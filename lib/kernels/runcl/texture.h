// Textures, read as OpenGL ES 3.0 reads them, but from plain memory. No coordinate reads out of bounds.
#pragma once

// A pointer to one of these is a texture input. runcl knows them by their first field, and puts the texels
// behind them: see lib/image/texture.c.
typedef struct {
    int width, height, depth, last_level, filter, wrap, has_floats;
} rc__texture_facts;

typedef struct {
    int rc__flat;
    rc__texture_facts facts;
} rc_texture;

typedef struct {
    int rc__cube;
    rc__texture_facts facts;
} rc_cube;

typedef struct {
    int rc__volume;
    rc__texture_facts facts;
} rc_volume;

#define RC_NEAREST 1
#define RC_LINEAR 2
#define RC_MIPMAP 3
#define RC_CLAMP 1
#define RC_REPEAT 2

// PoCL inlines nothing unless it is forced to. With the helpers forced, a read is one function and one call.
// Forcing the reads too gains a quarter in speed, but a kernel with 20 of them compiles twice as long.
// Oclgrind cannot run a forced function that returns a struct.
#define RC__INLINE static inline __attribute__((always_inline))

// A texture and the way in which it is read. A kernel may change `filter` and `wrap`.
typedef struct {
    int width, height, depth, filter, wrap;
    int faces, last_level;
    int has_floats;  // or else RGBA8
    int is_top_down; // the rows are stored as a picture's are
    float snap;      // a place so near to a texel's centre, in texels, reads that texel alone
    global const uint *pixels, *levels;
} rc_sampler;

static inline rc_sampler rc_sampler_of_none(void) {
    // Oclgrind cannot load an initialiser that holds null pointers.
    rc_sampler s;
    s.width = s.height = s.depth = s.faces = s.last_level = s.has_floats = s.is_top_down = 0;
    s.filter = RC_NEAREST, s.wrap = RC_CLAMP, s.snap = 0;
    s.pixels = s.levels = 0;
    return s;
}

static inline rc_sampler rc__sampler_of_input(global const rc__texture_facts *facts, int faces) {
    rc_sampler s = rc_sampler_of_none();
    s.width = facts->width, s.height = facts->height, s.depth = facts->depth, s.faces = faces;
    s.filter = facts->filter, s.wrap = facts->wrap;
    s.last_level = facts->last_level, s.has_floats = facts->has_floats;
    s.pixels = (global const uint *)(facts + 1);
    s.levels = s.pixels + (size_t)(s.width * s.height * s.depth * faces) * (s.has_floats ? 4 : 1);
    return s;
}

static inline rc_sampler __attribute__((overloadable)) rc_sampler_of(global const rc_texture *texture) {
    return rc__sampler_of_input(&texture->facts, 1);
}

static inline rc_sampler __attribute__((overloadable)) rc_sampler_of(global const rc_cube *cube) {
    return rc__sampler_of_input(&cube->facts, 6);
}

static inline rc_sampler __attribute__((overloadable)) rc_sampler_of(global const rc_volume *volume) {
    return rc__sampler_of_input(&volume->facts, 1);
}

// The top row of `pixels` comes first, and v = 0 is the bottom. `levels` may be 0.
static inline rc_sampler rc_sampler_of_buffer(global const float4 *pixels, global const float4 *levels,
                                              int width, int height) {
    rc_sampler s = rc_sampler_of_none();
    s.width = width, s.height = height, s.depth = 1;
    s.faces = width > 0 && height > 0;
    s.filter = levels ? RC_MIPMAP : RC_LINEAR;
    s.last_level = levels ? 31 - (int)clz(width | height | 1) : 0;
    s.has_floats = s.is_top_down = 1;
    // A GPU's weights have 8 bits. Simulations count on that to read their own cell back unchanged.
    s.snap = 1.0f / 512;
    s.pixels = (global const uint *)pixels, s.levels = (global const uint *)levels;
    return s;
}

// The faces are +X, -X, +Y, -Y, +Z and -Z, each with OpenGL's row 0 first.
static inline rc_sampler rc_sampler_of_cube_buffer(global const float4 *pixels, global const float4 *levels,
                                                   int side) {
    rc_sampler s = rc_sampler_of_buffer(pixels, levels, side, side);
    s.faces *= 6, s.is_top_down = 0;
    return s;
}

// On PoCL a builtin is a call, which costs more than this. A NaN becomes `low`.
RC__INLINE float rc__within(float x, float low, float high) {
    x = x > low ? x : low;
    return x < high ? x : high;
}

RC__INLINE int rc__below(int i, int size) {
    return i < 0 ? 0 : i < size ? i : size - 1;
}

RC__INLINE float4 rc__blend(float4 a, float4 b, float weight) {
    return a + (b - a) * weight;
}

typedef struct {
    global const uint *texels;
    int width, height, depth;
} rc__level;

// Where a level from 1 on starts, in texels. The gaps between levels are the price of needing no table.
RC__INLINE size_t rc__level_start(const rc_sampler *s, int level) {
    int rows = s->height - (s->height >> (level - 1)) + level - 1;
    return (size_t)rows * (size_t)((s->width / 2 + 1) * (s->depth / 2 + 1) * s->faces);
}

// The level must exist.
RC__INLINE void rc__find_level(const rc_sampler *s, int level, rc__level *l) {
    l->texels = level ? s->levels + rc__level_start(s, level) * (s->has_floats ? 4 : 1) : s->pixels;
    l->width = s->width >> level, l->height = s->height >> level, l->depth = s->depth >> level;
    if (level) l->width += !l->width, l->height += !l->height, l->depth += !l->depth;
}

RC__INLINE int rc__row_start(const rc_sampler *s, const rc__level *l, int y, int z) {
    return (z * l->height + (s->is_top_down ? l->height - 1 - y : y)) * l->width;
}

RC__INLINE float4 rc__texel(const rc_sampler *s, const rc__level *l, int index) {
    if (s->has_floats) return ((global const float4 *)l->texels)[index];
    uint bits = l->texels[index];
    int r = (int)(bits & 255), g = (int)(bits >> 8 & 255), b = (int)(bits >> 16 & 255), a = (int)(bits >> 24);
    return (float4)((float)r, (float)g, (float)b, (float)a) * (1.0f / 255);
}

// The two texels along one axis that a place lies between, and the weight of the second.
typedef struct {
    int first, second;
    float weight;
} rc__pair;

RC__INLINE void rc__find_texels(const rc_sampler *s, float u, int offset, int size, rc__pair *pair) {
    float place = u * (float)size + (float)offset;
    if (s->filter != RC_NEAREST) place += s->snap - 0.5f;
    place = rc__within(place, -1e9f, 1e9f);
    int cell = (int)place - (place < (float)(int)place);
    pair->weight = rc__within((place - (float)cell - 2 * s->snap) * (1 / (1 - 2 * s->snap)), 0, 1);
    if (s->wrap == RC_REPEAT) {
        cell = size & (size - 1) ? cell % size : cell & (size - 1);
        pair->first = cell < 0 ? cell + size : cell;
        pair->second = pair->first + 1 < size ? pair->first + 1 : 0;
    } else {
        pair->first = rc__below(cell, size), pair->second = rc__below(cell + 1, size);
    }
}

RC__INLINE float4 rc__read_layer(const rc_sampler *s, const rc__level *l, float2 uv, int2 offset, int z) {
    rc__pair x, y;
    rc__find_texels(s, uv.x, offset.x, l->width, &x);
    rc__find_texels(s, uv.y, offset.y, l->height, &y);
    int low = rc__row_start(s, l, y.first, z), high = rc__row_start(s, l, y.second, z);
    float4 a = rc__texel(s, l, low + x.first);
    if (s->filter == RC_NEAREST) return a;
    float4 b = rc__texel(s, l, low + x.second);
    float4 c = rc__texel(s, l, high + x.first), d = rc__texel(s, l, high + x.second);
    return rc__blend(rc__blend(a, b, x.weight), rc__blend(c, d, x.weight), y.weight);
}

RC__INLINE void rc__find_levels(const rc_sampler *s, float lod, rc__pair *levels) {
    levels->first = levels->second = 0, levels->weight = 0;
    if (s->filter != RC_MIPMAP) return;
    lod = rc__within(lod, 0, (float)s->last_level);
    levels->first = rc__below((int)lod, s->last_level + 1);
    levels->weight = lod - (float)levels->first;
    levels->second = levels->first + (levels->weight > 0 && levels->first < s->last_level);
}

// Each reader loops over its one or two levels, so that the code for a level is compiled once.
static inline float4 rc_texture_lod(const rc_sampler *s, float2 uv, float lod, int2 offset) {
    float4 color = (float4)(0, 0, 0, 1);
    if (s->faces == 0) return color;
    rc__pair levels;
    rc__find_levels(s, lod, &levels);
    for (int level = levels.first; level <= levels.second; level++) {
        rc__level l;
        rc__find_level(s, level, &l);
        float4 read = rc__read_layer(s, &l, uv, offset, 0);
        color = level == levels.first ? read : rc__blend(color, read, levels.weight);
    }
    return color;
}

RC__INLINE float4 rc__read_volume(const rc_sampler *s, const rc__level *l, float3 uvw, int3 offset) {
    rc__pair z;
    rc__find_texels(s, uvw.z, offset.z, l->depth, &z);
    float4 color = (float4)(0);
#pragma unroll 1
    for (int i = 0; i < (s->filter == RC_NEAREST ? 1 : 2); i++) {
        float4 read = rc__read_layer(s, l, uvw.xy, offset.xy, i ? z.second : z.first);
        color = i ? rc__blend(color, read, z.weight) : read;
    }
    return color;
}

static inline float4 rc_volume_lod(const rc_sampler *s, float3 uvw, float lod, int3 offset) {
    float4 color = (float4)(0, 0, 0, 1);
    if (s->faces == 0) return color;
    rc__pair levels;
    rc__find_levels(s, lod, &levels);
    for (int level = levels.first; level <= levels.second; level++) {
        rc__level l;
        rc__find_level(s, level, &l);
        float4 read = rc__read_volume(s, &l, uvw, offset);
        color = level == levels.first ? read : rc__blend(color, read, levels.weight);
    }
    return color;
}

RC__INLINE int rc__face_of(float3 v) {
    float x = fabs(v.x), y = fabs(v.y), z = fabs(v.z);
    if (z >= x && z >= y) return 4 + (v.z < 0);
    return y >= x ? 2 + (v.y < 0) : (v.x < 0);
}

// A vector in a face's own axes: along its rows, along its columns, and outwards.
RC__INLINE float3 rc__onto_face(int face, float3 v) {
    float way = face & 1 ? -1.0f : 1.0f;
    if (face < 2) return (float3)(-way * v.z, -v.y, way * v.x);
    return face < 4 ? (float3)(v.x, way * v.z, way * v.y) : (float3)(way * v.x, -v.y, way * v.z);
}

RC__INLINE float3 rc__off_face(int face, float3 v) {
    float way = face & 1 ? -1.0f : 1.0f;
    if (face < 2) return (float3)(way * v.z, -v.y, -way * v.x);
    return face < 4 ? (float3)(v.x, way * v.z, way * v.y) : (float3)(way * v.x, -v.y, way * v.z);
}

// A texel just outside its face is the nearest one of the face across that edge.
RC__INLINE float4 rc__cube_texel(const rc_sampler *s, const rc__level *l, int face, int x, int y) {
    int side = l->width;
    if (x < 0 || x >= side || y < 0 || y >= side) {
        float3 centre = (float3)((float)(2 * x + 1 - side), (float)(2 * y + 1 - side), (float)side);
        centre = rc__off_face(face, centre);
        face = rc__face_of(centre);
        centre = rc__onto_face(face, centre);
        x = rc__below(((int)centre.x + side) / 2, side), y = rc__below(((int)centre.y + side) / 2, side);
    }
    return rc__texel(s, l, (face * side + y) * side + x);
}

RC__INLINE float4 rc__read_cube(const rc_sampler *s, const rc__level *l, int face, float2 uv) {
    int side = l->width;
    float2 place = uv * (float)side + (s->filter == RC_NEAREST ? 0.0f : 0.5f);
    int x = rc__below((int)place.x, side + 1), y = rc__below((int)place.y, side + 1);
    if (s->filter == RC_NEAREST)
        return rc__texel(s, l, (face * side + rc__below(y, side)) * side + rc__below(x, side));
    float2 part = place - (float2)((float)x, (float)y);
    float4 color = (float4)(0), sum = (float4)(0);
    float corner = 0;
#pragma unroll 1
    for (int i = 0; i < 4; i++) {
        int column = x - 1 + (i & 1), row = y - 1 + (i >> 1);
        float weight = (i & 1 ? part.x : 1 - part.x) * (i & 2 ? part.y : 1 - part.y);
        // Only three texels meet at a corner of the cube, and their mean stands for the fourth.
        if ((column < 0 || column >= side) && (row < 0 || row >= side)) {
            corner = weight;
        } else {
            float4 read = rc__cube_texel(s, l, face, column, row);
            color += read * weight, sum += read;
        }
    }
    return color + sum * (corner * (1.0f / 3));
}

static inline float4 rc_cube_lod(const rc_sampler *s, float3 direction, float lod) {
    float4 color = (float4)(0, 0, 0, 1);
    if (s->faces != 6) return color;
    int face = rc__face_of(direction);
    float3 v = rc__onto_face(face, direction);
    float2 uv = (float2)(rc__within(v.x / v.z, -1, 1), rc__within(v.y / v.z, -1, 1)) * 0.5f + 0.5f;
    rc__pair levels;
    rc__find_levels(s, lod, &levels);
    for (int level = levels.first; level <= levels.second; level++) {
        rc__level l;
        rc__find_level(s, level, &l);
        float4 read = rc__read_cube(s, &l, face, uv);
        color = level == levels.first ? read : rc__blend(color, read, levels.weight);
    }
    return color;
}

// The level of detail, from how much the coordinates change from one pixel to the next. It is not limited to
// the levels that exist, so that a bias can be added.
static inline float rc_volume_level(const rc_sampler *s, float3 dx, float3 dy) {
    float3 size = (float3)((float)s->width, (float)s->height, (float)s->depth);
    dx *= size, dy *= size;
    float across = dx.x * dx.x + dx.y * dx.y + dx.z * dx.z, up = dy.x * dy.x + dy.y * dy.y + dy.z * dy.z;
    return 0.5f * log2(rc__within(across > up ? across : up, 1e-30f, 1e30f));
}

static inline float rc_texture_level(const rc_sampler *s, float2 dx, float2 dy) {
    return rc_volume_level(s, (float3)(dx, 0.0f), (float3)(dy, 0.0f));
}

static inline float rc_cube_level(const rc_sampler *s, float3 direction, float3 dx, float3 dy) {
    int face = rc__face_of(direction);
    float3 v = rc__onto_face(face, direction);
    dx = rc__onto_face(face, dx), dy = rc__onto_face(face, dy);
    float2 slope = v.xy / v.z;
    return rc_texture_level(s, (dx.xy - slope * dx.z) * (0.5f / v.z), (dy.xy - slope * dy.z) * (0.5f / v.z));
}

// 0, 0, 0 for a level that is not there.
static inline int3 rc_texture_size(const rc_sampler *s, int level) {
    if (level < 0 || level > s->last_level) return (int3)(0);
    rc__level l;
    rc__find_level(s, level, &l);
    return (int3)(l.width, l.height, l.depth);
}

// One texel, or zeros outside. The z of a cube map is the face.
static inline float4 rc_texel_fetch(const rc_sampler *s, int3 place, int level) {
    if (s->faces == 0) return (float4)(0, 0, 0, 1);
    if (level < 0 || level > s->last_level) return (float4)(0);
    rc__level l;
    rc__find_level(s, level, &l);
    if ((uint)place.x >= (uint)l.width || (uint)place.y >= (uint)l.height ||
        (uint)place.z >= (uint)(l.depth * s->faces))
        return (float4)(0);
    return rc__texel(s, &l, rc__row_start(s, &l, place.y, place.z) + place.x);
}

// At the full size.
static inline float4 rc_texture_at(const rc_sampler *s, float2 uv) {
    return rc_texture_lod(s, uv, 0, (int2)(0));
}

static inline float4 rc_cube_at(const rc_sampler *s, float3 direction) {
    return rc_cube_lod(s, direction, 0);
}

static inline float4 rc_volume_at(const rc_sampler *s, float3 uvw) {
    return rc_volume_lod(s, uvw, 0, (int3)(0));
}

// Smoothed as far as the steps dx and dy to the next pixels call for.
static inline float4 rc_texture_grad(const rc_sampler *s, float2 uv, float2 dx, float2 dy) {
    return rc_texture_lod(s, uv, rc_texture_level(s, dx, dy), (int2)(0));
}

static inline float4 rc_cube_grad(const rc_sampler *s, float3 direction, float3 dx, float3 dy) {
    return rc_cube_lod(s, direction, rc_cube_level(s, direction, dx, dy));
}

static inline float4 rc_volume_grad(const rc_sampler *s, float3 uvw, float3 dx, float3 dy) {
    return rc_volume_lod(s, uvw, rc_volume_level(s, dx, dy), (int3)(0));
}

// Reducing is symmetric, so it need not know which way up the rows are.
RC__INLINE void rc__reduce(rc_sampler *s, global float4 *levels, int level, int x, int y, int face) {
    if (level < 1 || level > s->last_level || face < 0 || face >= s->faces) return;
    rc__level from, to;
    rc__find_level(s, level - 1, &from);
    rc__find_level(s, level, &to);
    if (x < 0 || x >= to.width || y < 0 || y >= to.height) return;
    s->is_top_down = 0, s->snap = 0, s->filter = RC_LINEAR;
    float2 centre = (float2)(((float)x + 0.5f) / (float)to.width, ((float)y + 0.5f) / (float)to.height);
    levels[rc__level_start(s, level) + (size_t)(rc__row_start(s, &to, y, face) + x)] =
        rc__read_layer(s, &from, centre, (int2)(0), face);
}

// Writes one texel of a level, from 1 on, out of the level before. `levels` needs room for
// (width / 2 + 1) * (height + 32) texels.
static inline void rc_reduce_buffer(global const float4 *pixels, global float4 *levels, int width, int height,
                                    int level, int x, int y) {
    rc_sampler s = rc_sampler_of_buffer(pixels, levels, width, height);
    rc__reduce(&s, levels, level, x, y, 0);
}

// `levels` needs six times that room.
static inline void rc_reduce_cube_buffer(global const float4 *pixels, global float4 *levels, int side,
                                         int level, int x, int y, int face) {
    rc_sampler s = rc_sampler_of_cube_buffer(pixels, levels, side);
    rc__reduce(&s, levels, level, x, y, face);
}
