// The form in which a program passes from SPIR-V to OpenCL C. It has only scalars and arrays of words:
// vectors, matrices, structs and pointers are gone. So one program can be written for one pixel a work-item
// or for several, with each scalar as a vector.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// An integer is unsigned; the operations that need a sign say so. An array holds words of any of the three
// before it. Only OpenCL C has the last two.
typedef enum { IR_FLOAT, IR_INT, IR_BOOL, IR_ARRAY, IR_LONG, IR_DOUBLE } IrType;

// What is not constant starts as zero, and may be assigned any number of times.
typedef enum { IR_CONSTANT, IR_LOCAL, IR_GLOBAL } IrPlace;

typedef guint IrId; // an index in IrProgram.values; 0 is none

typedef struct {
    IrType type;
    IrPlace place;
    uint64_t bits;   // of a constant scalar
    guint words;     // of an array
    uint32_t *table; // of a constant array; NULL if it holds only zeros
} IrValue;

typedef enum {
    IR_MOVE,       // result = operand
    IR_COMPUTE,    // `name` is an operator of C, "?" for a choice, or a function of kernels/shader/maths.h
    IR_DERIVATIVE, // likewise, but it reads the neighbouring pixels
    IR_TEXTURE,    // `name` is a function of kernels/shader/sampling.h, or reads an image
    // Only OpenCL C has the next four. A formula is OpenCL C with $0, $1 and so on for the operands, and a #
    // wherever a type's name needs the number of lanes.
    IR_FORMULA,     // `name` is a formula that cannot trap, and costs `number` simple operations
    IR_POSITION,    // `name` is a formula whose value differs from lane to lane
    IR_READ,        // address, a constant offset under 256; `number` bytes for each result
    IR_LANE_ACTION, // `name` is a formula that changes memory; it runs for one lane at a time
    IR_HOST,        // `name` is a function that the kernel's author supplies; it runs for each pixel
    IR_LOAD,        // result = array[index]
    IR_STORE,       // array[index] = value
    IR_COPY,        // to, its index, from, its index; `number` words
    IR_ZERO,        // array
    IR_CALL,        // `number` is the function's index
    // One of these ends each block:
    IR_JUMP,   // to targets[0]
    IR_BRANCH, // to targets[0] if the operand is true, else to targets[1]
    IR_RETURN, // the operands are the function's results
} IrKind;

typedef struct {
    IrKind kind;
    const char *name;
    guint number;
    guint targets[2]; // indices of blocks
    guint result_count, operand_count;
    IrId *results, *operands;
} IrInstruction;

typedef struct {
    char *name;            // letters, digits and underscores, for people to read
    GArray *inputs;        // of IrId; an array is passed by reference
    GPtrArray *blocks;     // of GArray of IrInstruction; the first is the entry, and the last alone returns
    bool needs_neighbours; // it takes a derivative, or calls a function that does
    bool is_inlined;
} IrFunction;

typedef enum { PORT_UNIFORM, PORT_SAMPLER, PORT_INPUT } PortKind;
typedef enum { SAMPLER_FLAT, SAMPLER_CUBE, SAMPLER_VOLUME } SamplerKind;

// Something that the program is given.
typedef struct {
    PortKind kind;
    char *name;
    bool is_used;
    GArray *types;     // of IrType, one for each word; empty for a sampler
    bool is_vector;    // or a scalar
    bool is_signed;    // of such a one
    uint32_t *initial; // the words that its declaration gives it, or NULL
    SamplerKind sampler;
} IrPort;

// The entry takes the words of all ports that are used, in order. Samplers that are used are numbered in
// order, from 0. The entry's results are four floats of colour, and whether the pixel was discarded.
typedef struct {
    GArray *values;       // of IrValue
    GPtrArray *functions; // of IrFunction; each calls only earlier ones, and the last is the entry
    GArray *ports;        // of IrPort
    GHashTable *constants;
    GStringChunk *names;
    GPtrArray *lists; // that the instructions point to
} IrProgram;

IrProgram *ir_new(void);
// Accepts NULL.
void ir_free(IrProgram *program);

IrId ir_add_value(IrProgram *program, IrValue value);
// Equal constants have one id.
IrId ir_constant(IrProgram *program, IrType type, uint64_t bits);
// A copy of the ids, or zeros for NULL, that lasts as long as the program.
IrId *ir_list(IrProgram *program, const IrId *ids, guint count);

// The lists are copied.
void ir_append(IrProgram *program, GArray *block, IrInstruction instruction);
void ir_append_move(IrProgram *program, GArray *block, IrId to, IrId from);
// An empty one.
GArray *ir_block_new(void);

// It is not yet one of the program's functions.
IrFunction *ir_function_new(const char *name);
void ir_function_free(void *data);

static inline IrValue *ir_value(const IrProgram *program, IrId id) {
    return &g_array_index(program->values, IrValue, id);
}

static inline IrFunction *ir_entry(const IrProgram *program) {
    return program->functions->pdata[program->functions->len - 1];
}

static inline IrInstruction *ir_instruction(const GArray *block, guint index) {
    return &g_array_index(block, IrInstruction, index);
}

// The jump, branch or return that ends the block.
static inline IrInstruction *ir_block_end(const GArray *block) {
    return ir_instruction(block, block->len - 1);
}

static inline guint ir_target_count(const IrInstruction *end) {
    return end->kind == IR_RETURN ? 0 : 1 + (end->kind == IR_BRANCH);
}

// Whether it does nothing but give its results.
static inline bool ir_is_pure(const IrInstruction *instruction) {
    return instruction->kind <= IR_READ || instruction->kind == IR_LOAD;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared
#define FOR_EACH_INSTRUCTION(instruction, block)                                                             \
    for (IrInstruction *instruction = ir_instruction(block, 0); instruction <= ir_block_end(block);          \
         instruction++)
// NOLINTEND(bugprone-macro-parentheses)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IrProgram, ir_free)
