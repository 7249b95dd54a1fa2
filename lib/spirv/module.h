// A SPIR-V module, cut into instructions and indexed. Any words may be given: a reference to something that
// is not there yields an empty thing, and never a read outside the module.
#pragma once

#include "base/error.h"
#include "base/hash.h"
#include "spirv/ir.h"

#include <spirv/unified1/spirv.h>

// In one array or struct, even a constant one.
#define MODULE_MAX_WORDS (1 << 18)

typedef struct {
    SpvOp opcode;
    uint32_t type, id; // of its result, or 0
    const uint32_t *operands;
    guint operand_count;
} Instruction;

// Its scalars lie one after another, as words.
typedef struct {
    SpvOp opcode; // SpvOpNop for what is no type, or none that runcl has
    guint words;
    IrType scalar; // of a scalar; a sampler is an integer
    bool is_signed, has_sampler;
    uint32_t element; // of a vector, matrix, array or pointer
    guint length;     // in elements or members
    const uint32_t *members;
    guint *offsets;      // of those
    SamplerKind sampler; // of an image
} ModuleType;

typedef struct {
    GArray *instructions;
    guint bound;        // all ids are below it
    guint *definitions; // for each id, 1 + the index of its instruction
    ModuleType *types;  // for each id
    char **names;       // for each id; or NULL
    uint32_t entry;     // the function
} Module;

// The words outlive the module, which must be cleared even after a failure.
bool module_read(Module *module, Span words, Error *error);
void module_clear(Module *module);

static inline uint32_t operand_of(const Instruction *instruction, guint index) {
    return index < instruction->operand_count ? instruction->operands[index] : 0;
}

static inline const Instruction *module_instruction(const Module *module, guint index) {
    return &g_array_index(module->instructions, Instruction, index);
}

// Ids past the bound become 0, which nothing has.
static inline uint32_t module_id(const Module *module, uint32_t id) {
    return id < module->bound ? id : 0;
}

static inline const ModuleType *module_type(const Module *module, uint32_t id) {
    return &module->types[module_id(module, id)];
}

// An OpNop if there is none.
const Instruction *module_definition(const Module *module, uint32_t id);

static inline const ModuleType *module_type_of(const Module *module, uint32_t id) {
    return module_type(module, module_definition(module, id)->type);
}

// "" if it has none.
const char *module_name(const Module *module, uint32_t id);

// Whether its entry takes nothing and returns nothing.
bool module_has_shader(const Module *module);

bool module_is_constant(const Module *module, uint32_t id);

// The type of an element or member. Its place is added to *offset. An index past the end means the last.
const ModuleType *module_part(const Module *module, const ModuleType *type, uint32_t index, guint *offset);

IrType module_word_type(const Module *module, const ModuleType *type, guint word);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Module, module_clear)
