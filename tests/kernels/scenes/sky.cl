#include <runcl/sky.h>

typedef struct {
    float3 direction, light;
    float density, drawn_density;
} View;

// Each of `numbers` draws a direction, or else is one.
kernel void views(RC_SKY_ARGUMENTS, float turn, int draws, global const float3 *numbers,
                  global View *results) {
    rc_sky panorama = RC_SKY;
    panorama.turn = turn;
    int i = get_global_id(0);
    View view = {numbers[i]};
    if (draws) view.direction = rc_sky_sample(&panorama, numbers[i].xy, numbers[i].z, &view.drawn_density);
    view.light = rc_sky_light(&panorama, view.direction);
    view.density = rc_sky_density(&panorama, view.direction);
    results[i] = view;
}
