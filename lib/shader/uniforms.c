#include "shader/uniforms.h"

#include <glib.h>

#define RESOLUTION "(float3)((float)size.x, (float)size.y, 1.0f)"
#define MOUSE "rc_mouse(@mouse, size.y)"
#define DATE "rc_date(0, @time)"

const StandardUniform standard_uniforms[] = {
    {"iResolution", "vec3 iResolution", RESOLUTION, 3},
    {"iTime", "float iTime", "@time", 1},
    {"iGlobalTime", "float iGlobalTime", "@time", 1},
    {"iTimeDelta", "float iTimeDelta", "@dt", 1},
    {"iFrameRate", "float iFrameRate", "rint(1000 / @dt) / 1000", 1},
    {"iFrame", "int iFrame", "@frame", 1},
    {"iMouse", "vec4 iMouse", MOUSE, 4},
    {"iDate", "vec4 iDate", DATE, 4},
    {"iSampleRate", "float iSampleRate", "44100.0f", 1},
    {"iChannelTime", "float iChannelTime[4]", NULL, 4},
    {"iChannelResolution", "vec3 iChannelResolution[4]", NULL, 12},
    {"u_resolution", NULL, RESOLUTION, 3},
    {"u_time", NULL, "@time", 1},
    {"u_delta", NULL, "@dt", 1},
    {"u_frame", NULL, "@frame", 1},
    {"u_mouse", NULL, MOUSE, 4},
    {"u_date", NULL, DATE, 4},
    {0},
};

const StandardUniform *standard_uniform(const char *name) {
    for (const StandardUniform *uniform = standard_uniforms; uniform->name; uniform++)
        if (g_str_equal(uniform->name, name)) return uniform;
    return NULL;
}
