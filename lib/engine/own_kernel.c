#include "engine/own_kernel.h"

#include "base/embedded.h"
#include "cl/compile.h"

const Program *own_program(Device *device, const char *name, const char *definitions, Error *error) {
    g_autofree char *file = g_strdup_printf("kernels/host/%s.cl", name);
    g_autofree char *text = g_strconcat(FAULT_BYTES_LINE, definitions, embedded_text("kernels/host/common.h"),
                                        embedded_text("kernels/host/tone.h"), embedded_text(file), NULL);
    return program_build_own(device, name, text, error);
}

Kernel *own_plain_kernel(Device *device, const char *name, const char *definitions, Error *error) {
    const Program *program = own_program(device, name, definitions, error);
    return program ? kernel_new(device, program, name, error) : NULL;
}

Kernel *own_kernel(Device *device, const char *name, PixelLayout from, const char *definitions,
                   Error *error) {
    // Devices without half arithmetic can still load halves.
    const char *type = scalars[from.type == SCALAR_F16 ? SCALAR_U16 : from.type].name;
    g_autofree char *all = g_strdup_printf(
        "#define FROM %s\n#define FROM4 %s4\n%s#define WHITE %af\n#define CHANNELS %d\n"
        "#define PIXEL_SAMPLES %d\n#define BGR %d\n%s",
        type, type, from.type == SCALAR_F16 ? "#define FROM_HALF\n" : "", (double)(float)pixel_white(from),
        from.channels, from.pixel_components, from.bgr, definitions);
    return own_plain_kernel(device, name, all, error);
}

Faults faults_from_device(const uint32_t words[3]) {
    return (Faults){(uint64_t)words[1] << 32 | words[0], (uint32_t)~words[2]};
}
