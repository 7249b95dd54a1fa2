#include "protocol/description.h"

#include "protocol/packing.h"

#define ARRAY_COUNT 7

static void make_arrays(Description *description) {
    description->kernels = g_array_new(false, false, sizeof(DescribedKernel));
    description->arguments = g_array_new(false, false, sizeof(DescribedArgument));
    description->parameters = g_array_new(false, false, sizeof(DescribedArgument));
    description->buffers = g_array_new(false, false, sizeof(DescribedBuffer));
    description->passes = g_array_new(false, false, sizeof(DescribedPass));
    description->steps = g_array_new(false, false, sizeof(DescribedStep));
    description->types = g_array_new(false, false, sizeof(Type));
}

static GArray *array_at(const Description *description, int index) {
    GArray *arrays[ARRAY_COUNT] = {description->kernels, description->arguments, description->parameters,
                                   description->buffers, description->passes,    description->steps,
                                   description->types};
    return arrays[index];
}

static void add_argument_texts(GPtrArray *places, GArray *arguments) {
    for (guint i = 0; i < arguments->len; i++) {
        DescribedArgument *argument = &g_array_index(arguments, DescribedArgument, i);
        char **texts[] = {&argument->name,       &argument->declaration,       &argument->hint,
                          &argument->help,       &argument->steering_partner,  &argument->memory,
                          &argument->value.text, &argument->default_value.text};
        for (size_t k = 0; k < G_N_ELEMENTS(texts); k++) g_ptr_array_add(places, texts[k]);
    }
}

// The address of every text, always in the same order: for packing, unpacking and freeing.
static GPtrArray *text_places(Description *description) {
    GPtrArray *places = g_ptr_array_new();
    g_ptr_array_add(places, &description->source);
    g_ptr_array_add(places, &description->entry);
    g_ptr_array_add(places, &description->over);
    g_ptr_array_add(places, &description->sound_file);
    g_ptr_array_add(places, &description->viewable);
    g_ptr_array_add(places, &description->heard);
    add_argument_texts(places, description->arguments);
    add_argument_texts(places, description->parameters);
    for (guint i = 0; i < description->buffers->len; i++) {
        DescribedBuffer *buffer = &g_array_index(description->buffers, DescribedBuffer, i);
        g_ptr_array_add(places, &buffer->name);
        g_ptr_array_add(places, &buffer->fill);
        for (int axis = 0; axis < buffer->axes; axis++) g_ptr_array_add(places, &buffer->size[axis].formula);
    }
    for (guint i = 0; i < description->steps->len; i++)
        g_ptr_array_add(places, &g_array_index(description->steps, DescribedStep, i).elements_of);
    for (guint i = 0; i < description->passes->len; i++) {
        DescribedPass *pass = &g_array_index(description->passes, DescribedPass, i);
        g_ptr_array_add(places, &pass->name);
        g_ptr_array_add(places, &pass->over);
        g_ptr_array_add(places, &pass->label);
        g_ptr_array_add(places, &pass->repeat.formula);
    }
    return places;
}

Description *description_new(void) {
    Description *description = g_atomic_rc_box_new0(Description);
    make_arrays(description);
    return description;
}

Description *description_ref(Description *description) {
    return description ? g_atomic_rc_box_acquire(description) : NULL;
}

static void clear_description(void *description) {
    g_autoptr(GPtrArray) places = text_places(description);
    for (guint i = 0; i < places->len; i++) g_free(*(char **)places->pdata[i]);
    for (int i = 0; i < ARRAY_COUNT; i++) g_array_unref(array_at(description, i));
}

void description_unref(Description *description) {
    if (description) g_atomic_rc_box_release_full(description, clear_description);
}

GByteArray *description_pack(const Description *description) {
    GByteArray *payload = g_byte_array_new();
    pack_bytes(payload, description, sizeof *description);
    for (int i = 0; i < ARRAY_COUNT; i++) pack_array(payload, array_at(description, i));
    g_autoptr(GPtrArray) places = text_places((Description *)description);
    for (guint i = 0; i < places->len; i++) pack_text(payload, *(char **)places->pdata[i]);
    return payload;
}

Description *description_unpack(const void *payload) {
    Unpacker unpacker = {payload};
    Description *description = g_atomic_rc_box_new(Description);
    unpack_bytes(&unpacker, description, sizeof *description);
    make_arrays(description);
    for (int i = 0; i < ARRAY_COUNT; i++) unpack_array(&unpacker, array_at(description, i));
    g_autoptr(GPtrArray) places = text_places(description);
    for (guint i = 0; i < places->len; i++) *(char **)places->pdata[i] = unpack_text(&unpacker);
    return description;
}

const DescribedArgument *description_parameter(const Description *description, const char *name) {
    for (guint i = 0; description && i < description->parameters->len; i++) {
        const DescribedArgument *parameter = &g_array_index(description->parameters, DescribedArgument, i);
        if (g_str_equal(parameter->name, name)) return parameter;
    }
    return NULL;
}
