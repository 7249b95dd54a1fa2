// One parameter of each kind. The pixel holds the mode, the steps, and the lamp's power.
#pragma runcl size 8x6
#pragma runcl exposure -10
#pragma runcl param mode=SOFT
#pragma runcl param steps=300 range=10:10000
#pragma runcl param gain=1
#pragma runcl param center=-0.74531234,0.000012345678
#pragma runcl param glow=#ff8000
#pragma runcl param lamp.power=2
typedef enum { HARD, SOFT, GLASS = 7 } Mode;
typedef struct {
    float power, size;
} Lamp;
kernel void render(global float3 *out, Mode mode, int steps, float gain, float2 center, float3 glow,
                   Lamp lamp) {
    out[get_global_id(0)] = (float3)(mode, steps * gain, lamp.power);
}
