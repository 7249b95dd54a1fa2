#include <runcl/pixel.h>

RC_SHADER(at) {
    return 0.5f + 0.5f * cos(6 * length(at.position) - at.time + (float3)(0, 0.8f, 1.6f));
}
