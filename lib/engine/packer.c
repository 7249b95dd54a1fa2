#include "engine/packer.h"

#include "engine/own_kernel.h"

#include <math.h>

static Kernel *make_kernel(const Packer *packer, const Canvas *canvas, Error *error) {
    const Target *target = &packer->target;
    bool is_half = target->type == SCALAR_F16;
    double white =
        is_half || target->type == SCALAR_F32 ? 0 : pixel_white((PixelLayout){.type = target->type});
    g_autofree char *definitions =
        g_strdup_printf("#define TO %s\n#define TO_WHITE %.0f\n#define TO_CHANNELS %d\n#define TO_HALF "
                        "%d\n#define IN_PLANES %d\n",
                        scalars[is_half ? SCALAR_U16 : target->type].name, white, target->channels, is_half,
                        target->form == FORM_EXR);
    return own_kernel(packer->device, "pack", canvas->pixels, definitions, error);
}

bool packer_run(Packer *packer, const Canvas *canvas, RowSpan rows, PackedPlace place, Error *error) {
    if (!packer->kernel) packer->kernel = make_kernel(packer, canvas, error);
    Kernel *pack = packer->kernel;
    const Tone *tone = &packer->target.tone;
    const int numbers[] = {(int)place.offset,
                           canvas->width,
                           rows.count,
                           canvas->flipped ? canvas->height - 1 - rows.first : rows.first,
                           canvas->flipped ? -1 : 1,
                           (int)tone->curve};
    float gain = (float)exp2(tone->exposure_stops);
    return pack && memory_zero_start(place.faults, FAULT_BYTES, error) &&
           kernel_set_memories(pack, (Memory *[]){canvas->buffer, place.faults, place.rows}, 3, error) &&
           kernel_set_ints(pack, 3, numbers, G_N_ELEMENTS(numbers), error) &&
           kernel_set_value(pack, 3 + G_N_ELEMENTS(numbers), (Span){&gain, sizeof gain}, error) &&
           kernel_run(pack, (size_t)canvas->width * (size_t)rows.count, error);
}

void packer_clear(Packer *packer) {
    g_clear_pointer(&packer->kernel, kernel_free);
}
