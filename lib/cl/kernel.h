// One kernel of a program, with its arguments.
#pragma once

#include "cl/memory.h"
#include "cl/program.h"
#include "plan/plan.h"
#include "plan/range.h"

typedef struct Kernel Kernel;

Kernel *kernel_new(Device *device, const Program *program, const char *symbol, Error *error);

// The twin of a kernel that has one. It is launched over a range with lanes.
Kernel *kernel_new_with_lanes(Device *device, const Program *program, const Signature *signature,
                              Error *error);

// Makes such a kernel move one of its pointers back.
void kernel_shift_argument(Kernel *kernel, int index, uint64_t bytes);

// Accepts NULL.
void kernel_free(Kernel *kernel);

KernelLimits kernel_limits(const Kernel *kernel);

// With NULL data this sets the size of a local pointer.
bool kernel_set_value(Kernel *kernel, int index, Span value, Error *error);
bool kernel_set_memory(Kernel *kernel, int index, const Memory *memory, Error *error);
// For an image that has been set, and is only read.
void kernel_reads_image(Kernel *kernel, int index, const Memory *image);
// Samplers are set once, in order.
bool kernel_set_sampler(Kernel *kernel, int index, SamplerSpec sampler, Error *error);

// Sets the first arguments to buffers, one each.
bool kernel_set_memories(Kernel *kernel, Memory *const *buffers, size_t count, Error *error);

// Sets the arguments from `first` on to ints, one each.
bool kernel_set_ints(Kernel *kernel, int first, const int *values, size_t count, Error *error);

// Enqueues the part of the range that lies from `first` to `end` on its last axis.
bool kernel_enqueue(Kernel *kernel, const Range *range, size_t first, size_t end, Error *error);

// Enqueues a padded 1D range, for runcl's own kernels.
bool kernel_run(Kernel *kernel, size_t items, Error *error);

// Enqueues this many 1D work-groups, of the size that the kernel requires.
bool kernel_run_groups(Kernel *kernel, size_t groups, Error *error);

// The device's time in all launches so far, while it profiles. Waits for them.
bool kernel_device_seconds(Kernel *kernel, double *seconds, Error *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Kernel, kernel_free)
