// The types of a kernel's SPIR-V module as they lie in memory, and the decorations that matter.
#pragma once

#include "spirv/module.h"

// A number, a pointer or a vector, as the IR holds it. An integer of under four bytes has zeros above them.
typedef struct {
    IrType type;
    guint bytes; // of a component
    guint count; // 0 for any other type
} Shape;

typedef struct {
    Shape shape;
    uint64_t bytes, alignment;
    uint64_t *offsets; // of a struct's members
    bool has_array;

    bool is_packed, is_by_value, is_saturated;
    guint rounding; // 1 + SpvFPRoundingMode, or 0
    guint builtin;  // 1 + SpvBuiltIn, or 0
} Facts;

typedef struct {
    Module module;
    Facts *facts; // for each id
} Layouts;

// As for module_read().
bool layouts_read(Layouts *layouts, Span words, Error *error);
void layouts_clear(Layouts *layouts);

static inline const Facts *facts_of(const Layouts *layouts, uint32_t id) {
    return &layouts->facts[module_id(&layouts->module, id)];
}

// The type of an element or member, whose place is added to *offset.
uint32_t layout_part(const Layouts *layouts, uint32_t type, uint64_t index, uint64_t *offset);

// The name in OpenCL C of a component's type.
const char *shape_type_name(Shape shape, bool is_signed);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layouts, layouts_clear)
