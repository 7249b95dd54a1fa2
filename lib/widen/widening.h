// What the files that turn a kernel's SPIR-V into the IR share. All its functions are inlined on the way, so
// each pointer to private memory is known to point into one variable. After a refusal every function here
// still returns something harmless.
#pragma once

#include "lanes/cost.h"
#include "widen/layout.h"

#define MAX_PARTS 32 // the words of a double16

// Either into an array, which is a private variable or a constant table, or an address.
typedef struct {
    IrId array;
    IrId base; // the address; or more bytes into the array, or 0
    uint64_t offset;
    bool is_private;   // with no array, it is null
    bool splits_words; // `base` may be no multiple of four
} Place;

typedef struct {
    guint count;
    IrId at[MAX_PARTS];
} Parts;

// What an id has become.
typedef struct {
    bool is_known;
    Parts parts;
    Place place;
    const char *image;  // its argument's name
    guint image_number; // among those that are read
    IrId sampler;       // see base/tiles.h
} Held;

typedef struct {
    const Layouts *layouts;
    const Module *module;
    IrProgram *program;
    IrFunction *function;
    GArray *block; // that instructions are added to
    Held *held;    // for each id
    IrId place;    // of each lane's work-item, from its tile's corner
    size_t work, private_bytes;
    int depth;
    Error *error;
    bool has_refused;
} Widening;

// --- widening.c ---

void refuse(Widening *widening, const char *format, ...) G_GNUC_PRINTF(2, 3);
void refuse_instruction(Widening *widening, const Instruction *instruction);

// The lists are copied.
void append(Widening *widening, IrInstruction instruction);
IrId new_variable(Widening *widening, IrType type);
IrId whole_number(Widening *widening, IrType type, uint64_t number);
// It lasts as long as the program.
const char *kept_text(Widening *widening, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Up to three operands; those that are 0 are left out.
IrId add_formula(Widening *widening, IrType type, guint cost, const char *text, const IrId operands[3]);
#define FORMULA(widening, type, text, ...)                                                                   \
    add_formula(widening, type, COST_SIMPLE, text, (IrId[3]){__VA_ARGS__})
IrId choose(Widening *widening, IrId condition, IrId if_true, IrId if_false);

const Held *held_of(Widening *widening, uint32_t id);
// Refuses a type that has none.
Shape shape_of_type(Widening *widening, uint32_t type);
Shape operand_shape(Widening *widening, const Instruction *instruction, guint index);
// A pointer becomes its address.
Parts parts_of(Widening *widening, uint32_t id);

static inline Parts operand_parts(Widening *widening, const Instruction *instruction, guint index) {
    return parts_of(widening, operand_of(instruction, index));
}

// A scalar stands for each part.
static inline IrId part_at(const Parts *parts, guint index) {
    return parts->at[index < parts->count ? index : 0];
}

static inline const Instruction *definition_of(const Widening *widening, uint32_t id) {
    return module_definition(widening->module, id);
}

// --- widen_constants.c ---

// Of what stands outside the functions.
Held widen_global(Widening *widening, const Instruction *definition);

// --- widen_words.c ---

// The bytes of a value in words, of which the last may be partly filled, and back.
Parts words_of(Widening *widening, Shape shape, const Parts *parts);
Parts parts_from_words(Widening *widening, Shape shape, const Parts *words);
// At most 4 * MAX_PARTS bytes.
Parts read_bytes(Widening *widening, Place from, guint bytes);
void write_bytes(Widening *widening, Place to, guint bytes, const Parts *words);
void copy_bytes(Widening *widening, Place to, Place from, uint64_t bytes);
IrId address_of(Widening *widening, Place place);

// --- widen_memory.c ---

Place new_private(Widening *widening, uint32_t type);
Place advanced(Widening *widening, Place place, IrId index, Shape index_shape, uint64_t stride);
Parts load_parts(Widening *widening, Place from, Shape shape);
void store_parts(Widening *widening, Place to, Shape shape, const Parts *parts);
bool is_pointer_type(const Widening *widening, uint32_t type);
bool is_private_pointer(const Widening *widening, uint32_t type);
// A value of this type.
Held held_from_parts(Widening *widening, uint32_t type, Parts parts);

// --- widen_arithmetic.c ---

typedef struct {
    const char
        *text; // a formula in which @0 is an operand with a sign, and %0 one without, in their own types
    guint cost;
} Operation;

// Applies it to each component of the instruction's operands from `first` on.
Parts apply_to_each(Widening *widening, const Instruction *instruction, guint first, Operation operation);
IrId sum_of_products(Widening *widening, IrType type, const Parts *a, const Parts *b);

// --- widen_flow.c ---

// Adds the function's code, with these arguments.
Held widen_call(Widening *widening, const Instruction *function, const Held *arguments, guint count);
// Any instruction that is no part of the flow.
Held widen_instruction(Widening *widening, const Instruction *instruction);

// Each of these returns false if the instruction is not of its kind.
bool widen_memory(Widening *widening, const Instruction *instruction, Held *result);
bool widen_vectors(Widening *widening, const Instruction *instruction, Parts *result);
bool widen_arithmetic(Widening *widening, const Instruction *instruction, Parts *result);
bool widen_library(Widening *widening, const Instruction *instruction, Parts *result);
bool widen_image(Widening *widening, const Instruction *instruction, Held *result);
bool widen_atomic(Widening *widening, const Instruction *instruction, Parts *result);
