#include "engine/coder_kernels.h"

#include "base/embedded.h"
#include "cl/compile.h"
#include "cl/scratch.h"
#include "engine/own_kernel.h"

typedef enum { FILTER, PREDICT, MATCH, CHOOSE, PLACE, WRITE, KERNEL_COUNT } Stage;

struct CoderKernels {
    Device *device;
    Kernel *all[KERNEL_COUNT];
};

// For g_free(). It is the same for every picture, so a device compiles it once.
static char *source_text(void) {
    static const char *const files[] = {"batch.h",    "block.h",   "tokens.h",   "bits.h",
                                        "crc.h",      "filter.cl", "predict.cl", "matches.cl",
                                        "huffman.cl", "place.cl",  "write.cl"};
    GString *text = g_string_new(FAULT_BYTES_LINE);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_strconcat("kernels/coder/", files[i], NULL);
        g_string_append(text, embedded_text(path));
    }
    return g_string_free(text, false);
}

void coder_kernels_build_ahead(Device *device) {
    g_autofree char *text = source_text();
    program_build_own_ahead(device, text);
}

const Program *coder_kernels_build(Device *device, Error *error) {
    g_autofree char *text = source_text();
    const Program *program = program_build_own(device, "deflate", text, error);
    if (!program)
        error_prefix(error, "the device cannot compress, but with --compression small the host will");
    return program;
}

CoderKernels *coder_kernels_new(Device *device, Error *error) {
    static const char *const names[KERNEL_COUNT] = {"filter_rows",  "predict_strips", "find_matches",
                                                    "choose_codes", "place_pieces",   "write_pieces"};
    const Program *program = coder_kernels_build(device, error);
    if (!program) return NULL;
    CoderKernels *kernels = g_new(CoderKernels, 1);
    *kernels = (CoderKernels){.device = device};
    for (int i = 0; i < KERNEL_COUNT; i++) {
        kernels->all[i] = kernel_new(device, program, names[i], error);
        if (kernels->all[i]) continue;
        coder_kernels_free(kernels);
        return NULL;
    }
    return kernels;
}

void coder_kernels_free(CoderKernels *kernels) {
    if (!kernels) return;
    for (int i = 0; i < KERNEL_COUNT; i++) kernel_free(kernels->all[i]);
    g_free(kernels);
}

typedef struct {
    Stage stage;
    size_t groups;
    Memory *buffers[6]; // its arguments before the batch, and then NULL
} Launch;

static bool launch(const CoderKernels *kernels, const Launch *launch, const CoderBatch *batch, Error *error) {
    Kernel *kernel = kernels->all[launch->stage];
    size_t count = 0;
    while (launch->buffers[count]) count++;
    return kernel_set_memories(kernel, launch->buffers, count, error) &&
           kernel_set_value(kernel, (int)count, (Span){batch, sizeof *batch}, error) &&
           kernel_run_groups(kernel, launch->groups, error);
}

bool coder_kernels_run(CoderKernels *kernels, const CoderBatch *batch, int row_count, CoderBuffers buffers,
                       Error *error) {
    size_t blocks = batch_block_count(batch);
    g_autoptr(Scratch) strips =
        scratch_take(kernels->device, (size_t)batch->strip_count * batch->strip_stride, error);
    g_autoptr(Scratch) plans =
        strips ? scratch_take(kernels->device, blocks * sizeof(BlockPlan), error) : NULL;
    if (!plans) return false;
    const Launch launches[] = {
        {batch->is_png ? FILTER : PREDICT,
         batch->is_png ? (size_t)row_count : blocks,
         {buffers.rows, strips}},
        {MATCH, blocks, {strips, plans, buffers.report}},
        {CHOOSE, blocks, {strips, plans, buffers.report}},
        {PLACE, 1, {plans, buffers.report}},
        {WRITE, blocks, {strips, plans, buffers.report, buffers.rows, buffers.output}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(launches); i++)
        if (!launch(kernels, &launches[i], batch, error)) return false;
    return true;
}
