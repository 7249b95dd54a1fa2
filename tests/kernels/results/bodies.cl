// Structs with all that makes a layout hard. Padding holds 0xab.
#pragma runcl buffer bodies count=5
#pragma runcl buffer tight count=5
#pragma runcl input given=[]
#pragma runcl pass keep over=1
#pragma runcl over bodies

typedef enum { ROCK, GAS = 5 } Kind;

typedef struct {
    float mass;
    float3 position;
    ulong id;
    Kind kind;
    struct {
        short x;
        char y;
    } tail[2];
    uchar shape[2][3];
    float3 path[2];
    union {
        uint bits;
        float number;
    };
} Body;

typedef struct __attribute__((packed)) {
    uchar tag;
    float value;
    short end;
} Tight;

kernel void fill(global Body *bodies, global Tight *tight) {
    int i = get_global_id(0);
    if (i >= 5) return;
    global Body *body = bodies + i;
    for (size_t k = 0; k < sizeof(Body); k++) ((global uchar *)body)[k] = 0xab;
    body->mass = i / 2.f;
    body->position = (float3)(i, i + 1, i + 2);
    body->id = (1ul << 60) + i;
    body->kind = GAS;
    for (int k = 0; k < 2; k++) {
        body->tail[k].x = 7 + k;
        body->tail[k].y = k ? -i : i;
    }
    for (int k = 0; k < 6; k++) body->shape[k / 3][k % 3] = k * i;
    body->path[0] = (float3)(1, 2, i);
    body->path[1] = (float3)(4, 5, -i);
    body->number = 1;
    tight[i] = (Tight){i, i * 1.5f, -i};
}

// Leaves its input as it is.
kernel void keep(global const Body *given) {}
