// B runs before A, so it sees A's last frame. In frame N, A holds (N + 1) * STEP and B holds N * STEP + 100.
#pragma runcl shader common=common.glsl
#pragma runcl shader B=b.glsl
#pragma runcl shader A=a.glsl
#pragma runcl input iChannel0=A
#pragma runcl input iChannel1=B

void mainImage(out vec4 color, in vec2 p) {
    color = vec4(here(iChannel0, p).x, here(iChannel1, p).x, here(iChannel0, p).y, 1);
}
