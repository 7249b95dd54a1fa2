// Writes its arguments as the first floats of `out`.
#pragma once

#define SHOW(...)                                                                                            \
    const float shown[] = {__VA_ARGS__};                                                                     \
    for (size_t at = 0; get_global_id(0) == 0 && at < sizeof shown / sizeof *shown; at++) out[at] = shown[at]
