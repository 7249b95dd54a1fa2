// The top half shows iMouse, and the bottom half what tab A has counted.
#pragma runcl size 64x48
#pragma runcl shader A=toy_counts.glsl
#pragma runcl shader sound=toy_sound.glsl
#pragma runcl input iChannel0=A
void mainImage(out vec4 colour, vec2 place) {
    vec3 mouse = place.x < 32. ? vec3(iMouse.xy, iMouse.z > 0.) : vec3(abs(iMouse.zw), 0);
    colour = vec4((place.y > 24. ? mouse : texelFetch(iChannel0, ivec2(0), 0).xyz) / 255., 1);
}
