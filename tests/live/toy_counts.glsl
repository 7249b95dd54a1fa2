// Frames with a new click, presses of the right arrow, and whether space is held.
#pragma runcl input iChannel0=A
#pragma runcl input iChannel1=keyboard
void mainImage(out vec4 colour, vec2 place) {
    vec4 before = texelFetch(iChannel0, ivec2(0), 0);
    colour = vec4(before.x + float(iMouse.w > 0.), before.y + texelFetch(iChannel1, ivec2(39, 1), 0).x,
                  texelFetch(iChannel1, ivec2(32, 0), 0).x, 7);
}
