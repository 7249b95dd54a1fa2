// A dark wall with a pool of light: the source of backdrop.png.
//     runcl backdrop.cl backdrop.png
#include <runcl/pixel.h>

#pragma runcl size 32x24

RC_SHADER(at) {
    return mix((float3)(0.02f, 0.025f, 0.05f), (float3)(0.1f, 0.13f, 0.22f),
               exp(-dot(at.position, at.position)));
}
