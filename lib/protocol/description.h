// What a worker has learnt of a job once it is built and planned: its kernels, what each argument gets, and
// the parameters that can be tuned. References are counted, and nothing changes it once it is shared.
#pragma once

#include "options/override.h"
#include "plan/signature.h"

// Where an argument's value comes from.
typedef enum {
    SUPPLY_UNUSED, // its kernel does not run
    SUPPLY_MISSING,
    SUPPLY_OUTPUT,
    SUPPLY_BUFFER,
    SUPPLY_INPUT,
    SUPPLY_PREVIOUS,
    SUPPLY_SAMPLER,
    SUPPLY_LOCAL,
    SUPPLY_BUILTIN,
    SUPPLY_PARAMETER,
    SUPPLY_KEYED,
} Supply;

typedef enum { VALUE_ABSENT, VALUE_NUMBERS, VALUE_TEXT, VALUE_PRESET } ValueForm;

typedef struct {
    ValueForm form;
    uint8_t bytes[NUMBERS_MAX_LANES * sizeof(double)]; // of VALUE_NUMBERS, in the argument's type
    char *text; // as the user typed it, or the JSON that the user's preset holds
} DescribedValue;

// A kernel's argument, or a parameter.
typedef struct {
    char *name, *declaration;
    int type; // the index in Description.types
    Supply supply;
    char *hint;         // how to supply a missing one
    char *memory;       // the name of the memory that it gets
    bool is_own;        // its pass gives it this value
    bool reads, writes; // that memory
    DescribedValue value, default_value;
    bool has_range;
    double low, high;
    char *help;
    Steering steering;
    char *steering_partner;
    bool is_color, is_switch, is_field, is_count; // of a parameter
} DescribedArgument;

typedef enum { KERNEL_UNUSED, KERNEL_PASS, KERNEL_ENTRY } KernelRole;

typedef struct {
    char name[NAME_BYTES];
    KernelRole role;
    int dimensions;                     // unless it is unused
    int first_argument, argument_count; // in Description.arguments
} DescribedKernel;

// A size or a number of repeats.
typedef struct {
    int number;
    char *formula; // NULL if it is just the number
} DescribedCount;

typedef struct {
    char *name;
    DescribedCount size[3];
    int axes;
    bool scratch;
    char *fill;
} DescribedBuffer;

typedef struct {
    char *name, *over;
    char *label; // NULL unless as= gives one
    Extent local;
    DescribedCount repeat;
    bool once, each_sample, after;
} DescribedPass;

// One kernel as it runs.
typedef struct {
    char name[NAME_BYTES], kernel[NAME_BYTES];
    char *elements_of; // the memory from which its values take numbers, with spaces between the names
    int first_argument, argument_count; // in Description.arguments
} DescribedStep;

typedef struct {
    char *source;
    char *entry; // NULL if no plan could be made; then nothing is known of supplies, parameters or state
    char *over;  // the entry kernel's range, if it is given
    double start_time, fps;
    int first_frame, end_frame, samples;
    bool is_animated, is_stateful;
    bool keeps_buffers;                         // what a frame writes lasts into the next, used or not
    bool takes_mouse, reads_mouse, takes_click; // see Plan and CLICK_NAME
    bool reads_keyboard;                        // through the parameter `keys`
    bool is_flipped;                            // the picture shows the kernel's rows upside down
    bool keys_would_make_state;                 // although a frame needs no more of them than its own values
    double exposure_stops;
    bool has_sound_tab;
    char *sound_file; // that goes with the frames if there is no tab; or NULL
    char *heard;      // the parameters that a sound tab may use, with spaces between the names
    char *viewable;   // the buffers and inputs that a live view can show, with spaces between the names

    GArray *kernels;    // of DescribedKernel
    GArray *arguments;  // of DescribedArgument
    GArray *parameters; // likewise: numbers and vectors, in the order in which they were declared
    GArray *buffers;    // of DescribedBuffer
    GArray *passes;     // of DescribedPass
    GArray *steps;      // of DescribedStep, in the order in which they run
    GArray *types;      // of Type
} Description;

// An empty one, which owns the texts that are put into it.
Description *description_new(void);

// Both accept NULL.
Description *description_ref(Description *description);
void description_unref(Description *description);

// The payload of MESSAGE_DESCRIPTION.
GByteArray *description_pack(const Description *description);
Description *description_unpack(const void *payload);

// NULL if there is no such parameter, or no description.
const DescribedArgument *description_parameter(const Description *description, const char *name);

static inline const DescribedArgument *description_argument(const Description *description,
                                                            const DescribedKernel *kernel, int index) {
    return &g_array_index(description->arguments, DescribedArgument, kernel->first_argument + index);
}

static inline const DescribedArgument *step_argument(const Description *description,
                                                     const DescribedStep *step, int index) {
    return &g_array_index(description->arguments, DescribedArgument, step->first_argument + index);
}

static inline const Type *description_type(const Description *description,
                                           const DescribedArgument *argument) {
    return &g_array_index(description->types, Type, argument->type);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Description, description_unref)
