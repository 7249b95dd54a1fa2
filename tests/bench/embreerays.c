// usage: embreerays TRIANGLES.bin SIDE SCATTERED
// Casts the rays of kernels/rays.cl with Embree on all cores, in its best tree. Camera rays go in packets.
// Prints the milliseconds of a second run, and the share of rays that hit.
#include "base/clock.h"
#include "base/parallel.h"

#include <embree3/rtcore.h>
#include <math.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PACKET_SIDE 4

typedef struct {
    RTCScene scene;
    int side;
    atomic_long hits;
} Work;

static float draw(uint32_t *state) {
    *state = *state * 747796405U + 2891336453U;
    uint32_t bits = (*state >> ((*state >> 28) + 4) ^ *state) * 277803737U;
    return (float)(bits >> 8) * 0x1p-23f - 1;
}

static void cast_scattered(void *context, size_t band, int thread G_GNUC_UNUSED) {
    Work *work = context;
    struct RTCIntersectContext options;
    rtcInitIntersectContext(&options);
    const uint32_t count = PACKET_SIDE * (uint32_t)work->side;
    long hits = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t state = (uint32_t)band * count + i;
        float ends[6];
        for (int k = 0; k < 6; k++) ends[k] = draw(&state);
        struct RTCRayHit query = {.ray = {.org_x = ends[0],
                                          .org_y = ends[1],
                                          .org_z = ends[2],
                                          .dir_x = ends[3] - ends[0],
                                          .dir_y = ends[4] - ends[1],
                                          .dir_z = ends[5] - ends[2],
                                          .tfar = INFINITY,
                                          .mask = ~0U},
                                  .hit.geomID = RTC_INVALID_GEOMETRY_ID};
        rtcIntersect1(work->scene, &options, &query);
        hits += query.hit.geomID != RTC_INVALID_GEOMETRY_ID;
    }
    work->hits += hits;
}

static void cast_from_camera(void *context, size_t band, int thread G_GNUC_UNUSED) {
    Work *work = context;
    struct RTCIntersectContext options;
    rtcInitIntersectContext(&options);
    options.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    _Alignas(64) int valid[16];
    memset(valid, 0xff, sizeof valid);
    long hits = 0;
    for (int left = 0; left < work->side; left += PACKET_SIDE) {
        struct RTCRayHit16 query = {0};
        for (int i = 0; i < 16; i++) {
            const int x = left + i % PACKET_SIDE;
            const int y = (int)band * PACKET_SIDE + i / PACKET_SIDE;
            query.ray.org_z[i] = 3;
            query.ray.dir_x[i] = 2 * (float)x / (float)work->side - 1;
            query.ray.dir_y[i] = 2 * (float)y / (float)work->side - 1;
            query.ray.dir_z[i] = -3;
            query.ray.tfar[i] = INFINITY;
            query.ray.mask[i] = ~0U;
            query.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
        }
        rtcIntersect16(valid, work->scene, &options, &query);
        for (int i = 0; i < 16; i++) hits += query.hit.geomID[i] != RTC_INVALID_GEOMETRY_ID;
    }
    work->hits += hits;
}

static RTCScene build(const char *floats, size_t bytes) {
    const size_t corner_bytes = 3 * sizeof(float);
    const size_t corners = bytes / corner_bytes;
    RTCDevice device = rtcNewDevice(NULL);
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    memcpy(rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, corner_bytes, corners),
           floats, bytes);
    uint32_t *indices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                3 * sizeof *indices, corners / 3);
    for (uint32_t i = 0; i < corners; i++) indices[i] = i;
    rtcCommitGeometry(mesh);
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    rtcAttachGeometry(scene, mesh);
    rtcCommitScene(scene);
    return scene;
}

int main(int argc, char **argv) {
    g_autofree char *floats = NULL;
    size_t bytes = 0;
    if (argc != 4 || !g_file_get_contents(argv[1], &floats, &bytes, NULL)) return 2;
    Work work = {.scene = build(floats, bytes), .side = (int)strtol(argv[2], NULL, 10)};
    double started = 0;
    for (int run = 0; run < 2; run++) {
        work.hits = 0;
        started = clock_seconds();
        parallel_for((size_t)work.side / PACKET_SIDE, 0, *argv[3] == '1' ? cast_scattered : cast_from_camera,
                     &work);
    }
    printf("%f %f\n", 1000 * (clock_seconds() - started), (double)work.hits / work.side / work.side);
    return 0;
}
