// Photon mapping in a cloud. Each sample sends photons from the sun and the sky into a volume of densities.
// Wherever one scatters, it leaves the light that would go towards the camera, and rays then gather that.
//     runcl photons.cl cloud.png
//     runcl photons.cl -s cloud=smoke.npy -s density=20 -s albedo=0.6 --samples 200 smoke.png
//     runcl photons.cl --kernel fates --size 1x1 --samples 1 --probe 0,0
// The volume is centred, and its longest side reaches from -1 to 1. The last command prints the shares of the
// sunlight that pass straight through, that leave after scattering, and that are absorbed.
// Checked for conservation of energy, also in a furnace, where a white cloud must vanish, and against Beer
// and Lambert's law for the unscattered share. Devices agree to a PSNR of 40 dB: some photons go astray.
#include <runcl/atomic.h>
#include <runcl/color.h>
#include <runcl/pixel.h>
#include <runcl/random.h>
#include <runcl/ray.h>

#pragma runcl size 640x480
#pragma runcl samples 18
#pragma runcl fast-math
#pragma runcl tonemap aces
#pragma runcl input cloud=data/cloud.npy
#pragma runcl param density=42 range=0:500 help="Collisions per unit of length where a voxel is 1"
#pragma runcl param albedo=0.98 range=0:1 help="The share of collisions that scatter; the others absorb"
#pragma runcl param forward=0.35 range=-0.95:0.95 help="The mean cosine of scattering: 0 is even"
#pragma runcl param sun=-0.85,0.4,0.2 range=-1:1 help="The direction towards the sun"
#pragma runcl param sunlight=8,4,1.8 range=0:20 help="Its red, green and blue on a surface that faces it"
#pragma runcl param skylight=0.025,0.05,0.14 range=0:2 help="The light from all around, and the picture's top"
#pragma runcl param haze=0.4,0.14,0.08 range=0:2 help="The colour at the picture's bottom"
#pragma runcl param eye=0.2,-0.35,3.1 range=-8:8 orbit=target help="Where the camera is"
#pragma runcl param target=0,0,0 range=-1:1 help="What it looks at"
#pragma runcl param fov=30 range=1:120 help="The picture's height, in degrees"
#pragma runcl buffer photons count=400000
#pragma runcl buffer cells size=cloud_width,cloud_height,cloud_depth scratch
#pragma runcl buffer tally count=3 scratch
#pragma runcl pass deal_streams once over=photons
#pragma runcl pass fill_cells each-sample over=cells
#pragma runcl pass trace_photons each-sample over=photons

#define SKY_EVERY 4 // one photon in so many comes from the sky

// A photon owns 2^40 numbers, 2^20 for each sample. So 8 million photons never share one in a million
// samples.
#define STREAM_BITS 40
#define SAMPLE_BITS 20

enum { UNSCATTERED, SCATTERED, ABSORBED };

typedef struct {
    float glow[2];    // what it sends towards the camera per unit of volume, for a sun and a sky of 1
    float extinction; // collisions per unit of length
} Cell;

typedef struct {
    int3 size;
    float3 reach; // from the centre to a corner
    float scale;  // cells per unit of length
} Grid;

static Grid grid_of(read_only image3d_t cloud) {
    int3 size = get_image_dim(cloud).xyz;
    float scale = max(size.x, max(size.y, size.z)) / 2.0f;
    Grid grid = {size, convert_float3(size) / (2 * scale), scale};
    return grid;
}

static int cell_index(Grid grid, int3 cell) {
    return (cell.z * grid.size.y + cell.y) * grid.size.x + cell.x;
}

static int3 nearest_cell(Grid grid, int3 cell) {
    return clamp(cell, (int3)(0), grid.size - 1);
}

kernel void deal_streams(global rc_mwc *photons, uint seed) {
    photons[get_global_id(0)] = rc_mwc_new((ulong)seed << 30, get_global_id(0), 1ul << STREAM_BITS);
}

kernel void fill_cells(read_only image3d_t cloud, float density, global Cell *cells) {
    int3 size = get_image_dim(cloud).xyz;
    int i = get_global_id(0);
    float voxel = read_imagef(cloud, (int4)(i % size.x, i / size.x % size.y, i / size.x / size.y, 0)).x;
    cells[i].extinction = density * fmax(voxel, 0.0f);
}

// Henyey and Greenstein's phase function: the share of scattered light per unit of solid angle.
static float phase(float cosine, float g) {
    float base = 1 + g * g - 2 * g * cosine;
    return (1 - g * g) / (4 * M_PI_F * base * sqrt(base));
}

static float3 scatter(float3 direction, float g, float2 u) {
    if (fabs(g) < 0.01f) return rc_sample_sphere(u);
    float root = (1 - g * g) / (1 - g + 2 * g * u.x);
    float cosine = clamp((1 + g * g - root * root) / (2 * g), -1.0f, 1.0f), angle = 2 * M_PI_F * u.y;
    return rc_orient((float3)(sqrt(1 - cosine * cosine) * (float2)(cos(angle), sin(angle)), cosine),
                     direction);
}

// Where parallel light enters the box: on one of three faces, chosen by how much of the light each catches.
// `area` gets the size of the box's shadow, square to the light.
static float3 entry_point(float3 reach, float3 direction, rc_mwc *rng, float *area) {
    float3 caught = 4 * reach.yzx * reach.zxy * fabs(direction);
    *area = caught.x + caught.y + caught.z;
    float choice = rc_mwc_float(rng) * *area;
    int axis = (choice >= caught.x) + (choice >= caught.x + caught.y);
    float3 inside = (2 * rc_mwc_float3(rng) - 1) * reach;
    return select(inside, copysign(reach, -direction), (int3)(0, 1, 2) == axis);
}

// Walks the photon from cell to cell until it has crossed this optical depth, and returns the cell of the
// collision, or -1 if it leaves first.
static int fly(rc_ray *photon, float depth, Grid grid, global const Cell *cells) {
    float3 place = (photon->origin + grid.reach) * grid.scale;
    int3 cell = nearest_cell(grid, convert_int3(place));
    int3 ahead = photon->direction > 0, way = select((int3)(-1), (int3)(1), ahead);
    float3 crossing =
        1 / (max(fabs(photon->direction), 1e-20f) * grid.scale); // from wall to wall, on each axis
    float3 walls = fabs(convert_float3(select(cell, cell + 1, ahead)) - place) * crossing;
    for (float flown = 0; all(as_uint3(cell) < as_uint3(grid.size));) {
        int index = cell_index(grid, cell);
        float wall = min(walls.x, min(walls.y, walls.z)), extinction = cells[index].extinction;
        if (depth < extinction * (wall - flown)) {
            photon->origin = rc_ray_at(*photon, flown + depth / extinction);
            return index;
        }
        depth -= extinction * (wall - flown);
        flown = wall;
        int3 crossed = !(walls > wall); // so that even NaN moves on
        cell = select(cell, cell + way, crossed);
        walls = select(walls, walls + crossing, crossed);
    }
    return -1;
}

kernel void trace_photons(global const rc_mwc *photons, int photons_count, int sample,
                          read_only image3d_t cloud, global Cell *cells, global uint *tally, float albedo,
                          float forward, float3 sun, float3 eye) {
    rc_mwc rng = photons[get_global_id(0)];
    rc_mwc_skip(&rng, (ulong)sample << SAMPLE_BITS);
    Grid grid = grid_of(cloud);
    bool from_sky = get_global_id(0) % SKY_EVERY == SKY_EVERY - 1;
    float sky_count = photons_count / SKY_EVERY, area;
    float3 direction = from_sky ? rc_sample_sphere(rc_mwc_float2(&rng)) : -normalize(sun);
    rc_ray photon = rc_ray_new(entry_point(grid.reach, direction, &rng, &area), direction);
    float power = area * (from_sky ? 4 * M_PI_F / sky_count : 1 / (photons_count - sky_count));
    float per_volume = power * grid.scale * grid.scale * grid.scale;

    int fate = UNSCATTERED;
    while (fate != ABSORBED) {
        int cell = fly(&photon, -log(1 - rc_mwc_float(&rng)), grid, cells);
        if (cell < 0) break;
        float3 to_eye = eye - photon.origin;
        float cosine = dot(photon.direction, to_eye) * rsqrt(dot(to_eye, to_eye));
        rc_atomic_add(&cells[cell].glow[from_sky], per_volume * albedo * phase(cosine, forward));
        fate = rc_mwc_float(&rng) < albedo ? SCATTERED : ABSORBED;
        photon.direction = scatter(photon.direction, forward, rc_mwc_float2(&rng));
    }
    if (!from_sky) atomic_inc(&tally[fate]);
}

// The two glows and the extinction, blended from the eight nearest cells.
static float3 cells_at(global const Cell *cells, Grid grid, float3 point) {
    float3 place = (point + grid.reach) * grid.scale + 0.5f;
    int3 after = convert_int3(place);
    float3 part = place - convert_float3(after);
    float3 sum = (float3)(0);
#pragma unroll
    for (int i = 0; i < 8; i++) {
        int3 back = (int3)(i & 1, i >> 1 & 1, i >> 2);
        float3 weight = select(part, 1 - part, back == 1);
        global const Cell *cell = &cells[cell_index(grid, nearest_cell(grid, after - back))];
        sum += weight.x * weight.y * weight.z * (float3)(cell->glow[0], cell->glow[1], cell->extinction);
    }
    return sum;
}

kernel void render(int width, int height, global float4 *out, uint seed, read_only image3d_t cloud,
                   global const Cell *cells, float3 sunlight, float3 skylight, float3 haze, float3 eye,
                   float3 target, float fov) {
    int2 pixel = rc_pixel(width);
    rc_pcg rng = rc_pcg_new(seed, rc_index(pixel, width));
    rc_ray ray =
        rc_camera_ray(rc_subpixel_position(pixel, rc_pcg_float2(&rng), width, height), eye, target, fov);
    Grid grid = grid_of(cloud);
    float2 span = max(rc_box_span(ray, -grid.reach, grid.reach), 0.0f);
    int steps = span.y > span.x ? (int)((span.y - span.x) * grid.scale) + 1 : 0;
    float stride = (span.y - span.x) / max(steps, 1), start = span.x + stride * rc_pcg_float(&rng);
    float3 sum = (float3)(0);
    float clear = 1; // the share of light that gets from here to the eye
    for (int i = 0; i < steps && clear > 1e-3f; i++) {
        float3 here = cells_at(cells, grid, rc_ray_at(ray, start + i * stride));
        if (here.z < 1e-6f) continue;
        float stopped = clear * (1 - exp(-here.z * stride));
        sum += stopped * (here.x * sunlight + here.y * skylight) / here.z;
        clear -= stopped;
    }
    float down = rc_uv(pixel, width, height).y;
    out[rc_index(pixel, width)] = (float4)(sum + clear * mix(skylight, haze, down * down * down), 1);
}

// In place of the picture: the shares of the sun's photons that met each fate.
kernel void fates(global float4 *out, global const uint *tally, int photons_count) {
    float3 counts = convert_float3(vload3(0, tally));
    out[get_global_id(0)] = (float4)(counts / (float)(photons_count - photons_count / SKY_EVERY), 1);
}
