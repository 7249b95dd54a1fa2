// A square wave.
#pragma runcl param pitch=441
uniform float pitch;
vec2 mainSound(int index, float time) {
    return vec2(fract(pitch * time) < 0.5 ? 0.5 : -0.5);
}
