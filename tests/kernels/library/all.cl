// One program for all the library's pure functions, so that it is built once. `part` picks the header.
#include "color.h"
#include "matrix.h"
#include "noise.h"
#include "pixel.h"
#include "random.h"
#include "ray.h"
#include "sdf.h"

#pragma runcl buffer spare count=16

kernel void render(global float *out, global float4 *spare, int part) {
    if (get_global_id(0) > 0) return;
    Log results = {out};
    if (part == 0) check_pixel(&results, spare);
    if (part == 1) check_generators(&results);
    if (part == 2) check_distributions(&results);
    if (part == 3) check_smooth_noise(&results);
    if (part == 4) check_cellular_noise(&results);
    if (part == 5) check_color(&results);
    if (part == 6) check_shapes(&results);
    if (part == 7) check_tracer(&results);
    if (part == 8) check_intersections(&results);
    if (part == 9) check_optics(&results);
    if (part == 10) check_transforms(&results);
    if (part == 11) check_cameras(&results);
    if (part == 12) check_quaternions(&results);
}
