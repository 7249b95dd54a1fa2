// Which kernels run, in what order, and what each argument gets: plain data, which is never
// changed once it is made.
#pragma once

#include "options/picture.h"
#include "plan/access.h"
#include "plan/key_track.h"
#include "plan/signature.h"
#include "plan/traits.h"
#include "plan/variables.h"

typedef enum {
    BUILTIN_WIDTH,
    BUILTIN_HEIGHT,
    BUILTIN_TIME,
    BUILTIN_DT,
    BUILTIN_FRAME,
    BUILTIN_SAMPLE,
    BUILTIN_ITERATION,
    BUILTIN_SEED,
    BUILTIN_FRAME_SEED, // the same for all of a frame's samples
    BUILTIN_CLOCK,      // local milliseconds since 2000 began, for a shader's date in a live view
    BUILTIN_EXTENT,     // X_count and the like
    BUILTIN_COUNT,      // such as 4*width
    BUILTIN_KEYED,      // one lane of a parameter that follows keys
    BUILTIN_CAMERA,     // one number of a mesh's camera
} Builtin;

extern const char *const builtin_names[BUILTIN_EXTENT];

#define PREVIOUS_SUFFIX "_prev"

typedef enum {
    ROLE_OUTPUT,
    ROLE_BUFFER,
    ROLE_INPUT,
    ROLE_FINISHED, // the mean of the output, which passes marked `after` go on working on
} Role;

// What an input named X, X_materials, X_textures or X_camera takes from the mesh file X.
typedef enum { PART_WHOLE, PART_MATERIALS, PART_TEXTURES, PART_CAMERA } ScenePart;

// Memory on the device. It may be a pointer to some kernels and an image to others.
typedef struct {
    char *name;
    int index; // in Plan.resources
    Role role;
    const Argument *pointer; // the one with the widest elements, or NULL
    const Type *element;     // of that pointer
    const Argument *image;   // or NULL
    Texels texels;
    bool written, has_previous;
    bool is_only_after;       // no step uses it but passes marked `after`
    bool carries_state;       // from one frame to the next
    const Setting *setting;   // of an input
    char *path;               // of an input that is a file
    ScenePart part;           // of that file
    const BufferSpec *buffer; // of a buffer
} Resource;

// A number inside a value that is filled in at each launch.
typedef struct {
    size_t offset;
    Scalar scalar;
    Builtin builtin;
    const Resource *resource; // for BUILTIN_EXTENT and BUILTIN_CAMERA
    int axis;                 // for BUILTIN_EXTENT, where -1 is the count; otherwise the lane or the number
    const Product *count;
    const KeyTrack *track;
} BuiltinUse;

typedef enum { ADDRESS_EDGE, ADDRESS_BORDER, ADDRESS_REPEAT, ADDRESS_MIRROR } Addressing;

typedef struct {
    bool linear, normalized;
    Addressing addressing;
} SamplerSpec;

typedef enum { BIND_MISSING, BIND_VALUE, BIND_MEMORY, BIND_PREVIOUS, BIND_SAMPLER, BIND_LOCAL } BindingKind;

typedef struct {
    BindingKind kind;
    const Argument *argument;
    const Type *type;
    const char
        *name; // under which its memory or value is known: the argument's own, unless it is bound to another
    const Setting *setting; // NULL if the user said nothing about it
    uint8_t *value;         // type->bytes of them
    GArray *builtins;       // of BuiltinUse
    json_t *json;           // the value before it was converted
    char *path;             // the JSON file that the value came from
    Resource *resource;
    Access access;
    bool is_mouse;
    SamplerSpec sampler;
    size_t local_count; // 0: one element a work-item, unless it has a formula
    const Product *local_formula;
    size_t own_elements; // of a writable pointer: how many each work-item keeps to; 0 if it may use any
} Binding;

typedef struct {
    const Signature *kernel;
    const PassSpec *pass; // NULL for the entry kernel
    Traits traits;
    // Its range, which is the pixels if both are NULL.
    const Resource *over;
    const RangeSpec *counts;

    GPtrArray *elements_of; // the resources from which its values take numbers
    Binding *bindings;      // one for each argument
} Step;

// Borrows from the job and the signatures that it was made from.
typedef struct {
    const PictureOptions *options;
    const Signatures *signatures;
    Step *steps; // the passes, then the entry kernel
    int step_count;
    GPtrArray *resources;     // the first is the output
    bool has_picture;         // if not, the output is empty and no kernel takes it
    const Resource *finished; // NULL unless there are passes after the mean
    const Resource *shown;    // the input or buffer that the output is a copy of, or NULL
    GHashTable *counts;       // from each name in a count=, size= or repeat= to its Binding, as an int
    GHashTable *fields;       // from each setting named STRUCT.FIELD to its Binding; NULL if it is overridden
    GHashTable *links;        // the set of settings that only name another setting or a buffer
    GPtrArray *products, *tracks; // that the bindings point to
    const Binding *key_time;      // a setting of `time`, which keys then follow; or NULL
    GPtrArray *warnings;
    bool takes_mouse, reads_mouse; // a kernel has such an argument; its code looks at it
    bool is_animated;
    bool rewrites_alike;      // its buffers would be state if anything changed with time
    Variables variables;      // of the program's own
    bool frames_carry_state;  // a frame may depend on the frames before it
    bool samples_carry_state; // and a sample on the samples before it
} Plan;

// NULL if no kernel uses memory of this name.
Resource *plan_resource(const Plan *plan, const char *name);

// The Binding of a setting that count=, size= or repeat= uses or that fills a struct's field; else NULL.
Binding *plan_indirect_parameter(const Plan *plan, const char *name);

// All of those, for g_ptr_array_unref().
GPtrArray *plan_indirect_parameters(const Plan *plan);

bool step_uses_builtin(const Step *step, Builtin builtin);

// Whether it takes `time`, or a parameter that follows keys.
bool step_follows_time(const Step *step);

static inline bool resource_is_scratch(const Resource *resource) {
    return resource->buffer && resource->buffer->scratch;
}

static inline const Resource *plan_output(const Plan *plan) {
    return plan->resources->pdata[0];
}

static inline const Step *plan_entry(const Plan *plan) {
    return &plan->steps[plan->step_count - 1];
}

// NULL after the last.
static inline const Resource *plan_next_resource(const Plan *plan, const Resource *resource) {
    guint next = (guint)resource->index + 1;
    return next < plan->resources->len ? plan->resources->pdata[next] : NULL;
}

static inline bool binding_is_output(const Binding *binding) {
    return binding->resource && binding->resource->role == ROLE_OUTPUT;
}

static inline bool step_runs_each_sample(const Step *step) {
    return !step->pass || step->pass->each_sample;
}

static inline bool step_runs_after(const Step *step) {
    return step->pass && step->pass->after;
}

// What reports call it.
static inline const char *step_label(const Step *step) {
    return step->pass && step->pass->has_own_label ? step->pass->label : step->kernel->name;
}

#define FOR_EACH_STEP(step, plan)                                                                            \
    for (Step * (step) = (plan)->steps; (step) < (plan)->steps + (plan)->step_count; (step)++)
#define FOR_EACH_RESOURCE(resource, plan)                                                                    \
    for (const Resource *(resource) = plan_output(plan); (resource);                                         \
         (resource) = plan_next_resource(plan, resource))
#define FOR_EACH_BINDING(binding, step)                                                                      \
    for (Binding * (binding) = (step)->bindings;                                                             \
         (binding) < (step)->bindings + (step)->kernel->argument_count; (binding)++)
