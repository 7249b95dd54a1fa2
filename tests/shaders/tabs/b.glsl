#pragma runcl input iChannel1=A

void mainImage(out vec4 color, in vec2 p) {
    color = here(iChannel1, p) + 100.;
}
