// A ray caster for scans and simulations. A transfer function gives each value a colour and a density, the
// gradient lights it, and a pass of block maxima lets rays jump over empty space.
//     runcl volume.cl orbital.png
//     runcl volume.cl -s volume=head.npy -s window=-1000,2000 -s spacing=1,1,2 -s transfer=bone.json head.png
//     runcl volume.cl -s 'volume=foot.raw size=256x256x256 type=u8' foot.png
//     runcl volume.cl -s hull=cut.obj -s background=wall.jpg cut.png
// The volume is centred, and its longest side reaches from -1 to 1. Rays enter and leave by its box or, given
// a `hull` in those units, by that mesh. data/transfer.json shows how a transfer function is written.
// Checked against Beer and Lambert's law in a uniform slab; the picture is the same at two sampling rates,
// without skipping, and with a cube as the hull. Devices agree to a PSNR of 45 dB: GPUs filter coarsely.
#include <runcl/color.h>
#include <runcl/pixel.h>
#include <runcl/ray.h>

#pragma runcl lanes
#pragma runcl size 640x480
#pragma runcl fast-math
#pragma runcl tonemap srgb
#pragma runcl input volume=data/orbital.npy
#pragma runcl input transfer=data/transfer.json
#pragma runcl input background=data/backdrop.png linear
#pragma runcl param hull=[[0,0,0]] help="An OBJ mesh that bounds the rays; without one, the volume's box does"
#pragma runcl param window=0,1 range=-65535:65535 help="The voxel values that `transfer` calls 0 and 1"
#pragma runcl param spacing=1,1,1 range=0.01:16 help="The proportions of a voxel"
#pragma runcl param density=1 range=0:10 help="A factor on the transfer function's densities"
#pragma runcl param rate=4 range=0.25:16 help="Samples for each voxel along a ray"
#pragma runcl param shading=1 range=0:1 help="How much the gradient lights the volume"
#pragma runcl param light=-0.3,0.8,0.6 range=-1:1 help="The direction towards the light"
#pragma runcl param eye=0,0,3.6 range=-8:8 orbit=target help="Where the camera is"
#pragma runcl param target=0,0,0 range=-1:1 help="What it looks at"
#pragma runcl param fov=30 range=1:120 help="The picture's height, in degrees"
#pragma runcl param skip=1 range=0:1 help="Whether rays jump over empty blocks"
#pragma runcl buffer maxima size=volume_width/8,volume_height/8,volume_depth/8
#pragma runcl pass find_maxima once over=maxima

#define BLOCK 8 // voxels a side, as in the size of `maxima`

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t blended = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

// A point of the transfer function. Values rise from one to the next, and the ends go on for ever.
typedef struct {
    float value, density; // a length of 1 / density lets 1 / e of the light through
    float3 color;
} Stop;

static int3 blocks_of(read_only image3d_t volume) {
    return (get_image_dim(volume).xyz + BLOCK - 1) / BLOCK;
}

// A block takes in the voxels around it, since samples near its faces are blended from them.
kernel void find_maxima(read_only image3d_t volume, float2 window, global float *maxima) {
    int3 blocks = blocks_of(volume);
    int i = get_global_id(0);
    int4 corner = BLOCK * (int4)(i % blocks.x, i / blocks.x % blocks.y, i / blocks.x / blocks.y, 0);
    float most = -MAXFLOAT;
    for (int z = -1; z <= BLOCK; z++)
        for (int y = -1; y <= BLOCK; y++)
            for (int x = -1; x <= BLOCK; x++) {
                float voxel = read_imagef(volume, nearest, corner + (int4)(x, y, z, 0)).x;
                most = fmax(most, (voxel - window.x) / (window.y - window.x));
            }
    maxima[i] = most;
}

// The colour in xyz, and the density in w.
static float4 classify(global const Stop *stops, int count, float value) {
    int next = 0;
    while (next < count && stops[next].value <= value) next++;
    Stop a = stops[max(next - 1, 0)], b = stops[min(next, count - 1)];
    float part = b.value > a.value ? (value - a.value) / (b.value - a.value) : 0;
    return mix((float4)(a.color, a.density), (float4)(b.color, b.density), part);
}

// Values below this one are invisible.
static float first_visible(global const Stop *stops, int count) {
    float value = -MAXFLOAT;
    for (int i = 0; i < count && stops[i].density <= 0; i++) value = stops[i].value;
    return value;
}

// The first and the last place where the ray's line meets the mesh, as rc_box_span gives them.
static float2 hull_span(rc_ray ray, global const float3 *hull, int count) {
    float2 span = (float2)(RC_MISS, -RC_MISS), weights;
    for (int i = 0; i + 2 < count; i += 3)
        for (int way = -1; way <= 1; way += 2) {
            rc_ray half_line = rc_ray_new(ray.origin, (float)way * ray.direction);
            float t = rc_hit_triangle(half_line, hull[i], hull[i + 1], hull[i + 2], &weights);
            if (t < RC_MISS) span = (float2)(min(span.x, way * t), max(span.y, way * t));
        }
    return span;
}

static float voxel_at(read_only image3d_t volume, float3 place) {
    return read_imagef(volume, blended, (float4)(place, 0)).x;
}

static float slope(read_only image3d_t volume, float3 place, float3 axis) {
    return voxel_at(volume, place + axis) - voxel_at(volume, place - axis);
}

// Lights a layer from whichever side is seen. Where the gradient fades, so does the lighting.
static float3 shade(float3 color, float3 gradient, float3 view, float3 light, float shading) {
    float steepness = sqrt(dot(gradient, gradient));
    float3 normal = gradient / copysign(steepness + 1e-9f, -dot(gradient, view));
    float diffuse = 0.5f + 0.5f * dot(normal, light), rim = 1 + dot(normal, view);
    float glint = max(dot(rc_reflect(view, normal), light), 0.0f);
    for (int i = 0; i < 5; i++) glint *= glint;
    float3 lit = color * (0.12f + 1.4f * diffuse * diffuse * diffuse + 0.9f * rim * rim * rim) + 0.8f * glint;
    return mix(color, lit, shading * steepness / (steepness + 0.05f));
}

kernel void render(int width, int height, global float4 *out, read_only image3d_t volume,
                   global const float *maxima, global const Stop *transfer, int transfer_count,
                   global const float3 *hull, int hull_count, global const float4 *background,
                   int background_width, int background_height, float2 window, float3 spacing, float density,
                   float rate, float shading, float3 light, float3 eye, float3 target, float fov, int skip) {
    int2 pixel = rc_pixel(width);
    rc_ray ray = rc_camera_ray(rc_position(pixel, width, height), eye, target, fov);
    float3 voxels = convert_float3(get_image_dim(volume).xyz), sides = voxels * spacing;
    float3 reach = sides / max(sides.x, max(sides.y, sides.z)), scale = voxels / (2 * reach);

    float2 span = rc_box_span(ray, -reach, reach);
    float2 cut = hull_count >= 3 ? hull_span(ray, hull, hull_count) : span;
    float entry = max(max(span.x, cut.x), 0.0f), depth = max(min(span.y, cut.y), entry) - entry;

    // The same ray from its entry on, in voxels. Its direction's length is the voxels in a unit of distance.
    rc_ray inner = rc_ray_new((rc_ray_at(ray, entry) + reach) * scale, ray.direction * scale);
    float stride = 1 / (rate * length(inner.direction)), gain = 1 / (window.y - window.x);
    float visible = first_visible(transfer, transfer_count);
    int3 blocks = blocks_of(volume);
    float3 sum = (float3)(0), towards_light = normalize(light);
    float clear = 1; // the share of light that gets from here to the eye
    for (int i = 0; i * stride < depth && clear > 1e-4f; i++) {
        float thickness = min(stride, depth - i * stride);
        float3 place = rc_ray_at(inner, i * stride + thickness / 2);
        int3 block = clamp(convert_int3(place) / BLOCK, (int3)(0), blocks - 1);
        if (skip && maxima[(block.z * blocks.y + block.y) * blocks.x + block.x] < visible) {
            // Jumping by whole strides keeps the later samples where they would have been.
            float3 corner = convert_float3(block * BLOCK);
            float leave = min(rc_box_span(inner, corner, corner + BLOCK).y, depth);
            i = max(i, (int)(leave / stride) - 1);
            continue;
        }
        float4 matter = classify(transfer, transfer_count, (voxel_at(volume, place) - window.x) * gain);
        if (matter.w <= 0) continue;
        float3 color = rc_srgb_to_linear(matter.xyz);
        if (shading > 0) {
            float3 gradient =
                (float3)(slope(volume, place, (float3)(1, 0, 0)), slope(volume, place, (float3)(0, 1, 0)),
                         slope(volume, place, (float3)(0, 0, 1)));
            color = shade(color, gradient * scale * gain / 2, ray.direction, towards_light, shading);
        }
        float passed = exp(-density * matter.w * thickness);
        sum += clear * (1 - passed) * color;
        clear *= passed;
    }
    float4 behind =
        rc_bilinear4(background, rc_uv(pixel, width, height), background_width, background_height);
    out[rc_index(pixel, width)] = (float4)(sum + clear * behind.xyz, 1);
}
