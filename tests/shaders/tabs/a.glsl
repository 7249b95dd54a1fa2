#pragma runcl input iChannel1=A

void mainImage(out vec4 color, in vec2 p) {
    color = vec4(here(iChannel1, p).x + STEP, -p.y, 0, 0);
}
