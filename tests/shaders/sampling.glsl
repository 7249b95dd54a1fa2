// Channels 0 to 2 read one picture of 8x4, whose red is its column and whose green is its row from the bottom.
// Blue is 32 in the bottom left texel alone, so it tells the level: 32, 8, 2 and 1.
#pragma runcl input iChannel0=ramp.npy filter=nearest wrap=repeat
#pragma runcl input iChannel1=ramp.npy filter=linear wrap=clamp
#pragma runcl input iChannel2=ramp.npy filter=mipmap wrap=clamp
#pragma runcl input iChannel3=ramp.npy filter=nearest wrap=clamp vflip=no
#include "cases.glsl"

vec3 through(sampler2D given, vec2 place) { return texture(given, place).rgb; }

void cases() {
    vec2 texel = 1. / vec2(8, 4), centre = (vec2(x, 1) + 0.5) * texel, p = gl_FragCoord.xy;
    // Far outside, where clamping reads the corner.
    vec2 away = p * texel - 99.;
    vec4 automatic = vec4(texture(iChannel2, away).b, through(iChannel2, away * 2.).b,
                          texture(iChannel2, away * vec2(1, 4)).b, texture(iChannel2, away * 2., 1.).b);
    SHOW(automatic); // 32.0, 8.0, 2.0, 2.0
    SHOW(texture(iChannel0, centre)); // x, 1, 0, 1
    SHOW(texture(iChannel3, centre).rg); // x, 2
    SHOW(vec2(through(iChannel0, centre - 0.25).r, through(iChannel1, centre - 0.25).r)); // (x - 2) % 8, max(x - 2, 0)
    SHOW(texture(iChannel1, centre + texel * vec2(0.25, 0.5)).rg); // x + 0.25, 1.5
    SHOW(textureOffset(iChannel0, centre, ivec2(-1, 2)).rg); // (x - 1) % 8, 3
    SHOW(vec4(textureProj(iChannel0, vec3(centre, 1) * 4.).rg, textureProj(iChannel0, vec4(centre, 9, 1) * -2.).rg)); // x, 1, x, 1
    SHOW(textureProjOffset(iChannel0, vec3(centre, 1) * 2., ivec2(1, 1)).rg); // x + 1, 2
    SHOW(vec2(textureLod(iChannel2, vec2(0), float(x)).b, textureLod(iChannel2, vec2(0), 0.5).b)); // [32, 8, 2, 1, 1][x], 20.0
    SHOW(vec2(textureLod(iChannel1, vec2(0), 2.).b, textureProjLod(iChannel2, vec3(0, 0, 2), 1.).b)); // 32, 8
    SHOW(textureLodOffset(iChannel2, vec2(1) * texel, 1., ivec2(1, 1)).rg); // 2.5, 2.5
    SHOW(textureProjLodOffset(iChannel2, vec3(texel, 1) * 2., 1., ivec2(2, 0)).rg); // 4.5, 0.5
    SHOW(textureGrad(iChannel2, vec2(0), vec2(0), vec2(0, 1 << x) * texel).b); // [32.0, 8.0, 2.0, 1.0, 1.0][x]
    SHOW(textureGradOffset(iChannel2, texel, vec2(0.25, 0), vec2(0), ivec2(1, 0)).rg); // 2.5, 0.5
    SHOW(textureProjGrad(iChannel2, vec3(0, 0, 4), vec2(0.5, 0), vec2(0)).b); // 2.0
    SHOW(textureProjGradOffset(iChannel2, vec3(texel, 1) * 2., vec2(0.25, 0), vec2(0), ivec2(0, 1)).rg); // 0.5, 2.5
    SHOW(texelFetch(iChannel0, ivec2(x * 3 - 3, 2), 0).rg); // (x * 3 - 3, 2) if 0 < x < 4 else (0, 0)
    SHOW(vec4(texelFetch(iChannel2, ivec2(1), 1).rg, texelFetchOffset(iChannel0, ivec2(x, 0), 0, ivec2(2, 3)).rg)); // 2.5, 2.5, x + 2, 3
    SHOW(vec2(texelFetch(iChannel2, ivec2(ONE << 30), 0).r, texelFetch(iChannel2, ivec2(0), ONE << 30).b)); // 0, 0
    SHOW(vec2(textureSize(iChannel2, min(x, 3)))); // max(8 >> x, 1), max(4 >> x, 1)
    SHOW(vec4(iChannelResolution[x], iChannelTime[x])); // 8, 4, 1, 0
}
