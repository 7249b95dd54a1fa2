#include "expect.h"
#include <runcl/color.h>

constant uint three_stops[] = {0xff0000, 0x00ff00, 0x0000ff};

static void check_color(Log *results) {
    NEAR3(rc_hex(0xffcc99), V3(1, 0.8f, 0.6f));
    NEAR3(rc_srgb_to_linear(V3(0.02f, 0.5f, 1)), V3(0.00154799f, 0.214041f, 1));
    NEAR3(rc_linear_to_srgb(V3(0.002f, 0.18f, -0.1f)), V3(0.02584f, 0.461356f, -1.292f));
    NEAR(rc_luminance(V3(1, 2, 3)), 1.8596f);

    NEAR3(rc_hsv_to_rgb(V3(30 / 360.0f, 0.4f, 1)), V3(1, 0.8f, 0.6f));
    NEAR3(rc_hsv_to_rgb(V3(-0.25f, 1, 0.5f)), V3(0.25f, 0, 0.5f));
    NEAR3(rc_rgb_to_hsv(V3(0.2f, 0.4f, 0.8f)), V3(220 / 360.0f, 0.75f, 0.8f));
    NEAR3(rc_rgb_to_hsv(V3(0.3f, 0.3f, 0.3f)), V3(0, 0, 0.3f));
    for (int i = 0; i < 6; i++) {
        float3 hsv = V3((i + 0.3f) / 6, 0.7f, 0.9f);
        NEAR3(rc_rgb_to_hsv(rc_hsv_to_rgb(hsv)), hsv);
    }

    // The primaries and white, as CSS Color 4 gives them.
    const float3 red = V3(1, 0, 0), green = V3(0, 1, 0), blue = V3(0, 0, 1), white = V3(1, 1, 1);
    NEAR3(rc_linear_to_oklab(red), V3(0.627955f, 0.224863f, 0.125846f));
    NEAR3(rc_linear_to_oklab(green), V3(0.866440f, -0.233888f, 0.179498f));
    NEAR3(rc_linear_to_oklab(blue), V3(0.452014f, -0.032457f, -0.311528f));
    NEAR3(rc_linear_to_oklab(white), V3(1, 0, 0));
    NEAR3(rc_oklab_to_linear(rc_linear_to_oklab(V3(0.1f, 0.7f, 0.4f))), V3(0.1f, 0.7f, 0.4f));
    WITHIN3(rc_oklch_to_linear(V3(0.627955f, 0.257683f, 29.2339f / 360)), red, 1e-4f);
    NEAR3(rc_mix_oklab(V3(0, 0, 0), white, 0.5f), white / 8);

    NEAR3(rc_palette(0.25f, V3(1, 2, 3), V3(3, 2, 1), V3(0, 1, 2), V3(0, 0.25f, 0.25f)), V3(4, 0, 3));
    NEAR3(rc_rainbow(1 / 3.0f), V3(0.25f, 1, 0.25f));
    NEAR3(rc_ramp(0.625f, three_stops, 3), V3(0, 0.75f, 0.25f));
    NEAR3(rc_ramp(7, three_stops, 3), blue);
    NEAR3(rc_ramp(NAN, three_stops, 3), red);
    NEAR3(rc_ramp(0.5f, three_stops, 1), red);

    // Entries of the full tables.
    WITHIN3(rc_viridis(0), V3(0.267004f, 0.004874f, 0.329415f), 0.003f);
    WITHIN3(rc_viridis(0.5f), V3(0.127568f, 0.566949f, 0.550556f), 0.003f);
    WITHIN3(rc_inferno(1), V3(0.988362f, 0.998364f, 0.644924f), 0.003f);
    for (float t = 0; t < 1; t += 0.125f) {
        HOLDS(rc_luminance(rc_viridis(t + 0.125f) - rc_viridis(t)) > 0.05f);
        HOLDS(rc_luminance(rc_inferno(t + 0.125f) - rc_inferno(t)) > 0.05f);
    }
}
