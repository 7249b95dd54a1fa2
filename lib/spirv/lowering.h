// What the files that turn SPIR-V into the IR share. After a failure every function here still returns
// something harmless, so the failure need be checked only once, at the end.
#pragma once

#include "spirv/lower_options.h"
#include "spirv/usage.h"

// Anything larger stays in an array, and is copied by a loop.
#define MAX_SPLIT_WORDS 64

// A value or a variable: either its scalars, or an array that holds them.
typedef struct {
    guint count;
    IrId array;
    IrId *parts;
} Value;

typedef struct {
    Value storage;
    const ModuleType *type; // of what it points to
    guint offset;           // in words
    IrId index;             // more words, or 0
} Pointer;

// What an id has become.
typedef struct {
    Value value;
    Pointer pointer;
    IrId table;     // a constant as an array, once that is needed
    guint function; // 1 + its index
    guint block;    // of a label: 1 + its index
    bool may_discard;
} Lowered;

typedef struct {
    const Module *module;
    const Usage *usage;
    const LowerOptions *options;
    IrProgram *program;
    Lowered *ids;
    GArray *block;           // that instructions are added to
    const Instruction *next; // of the module, after the one in hand
    GArray *mipmapped;       // of bool, for each sampler
    IrId discarded;
    size_t work;
    Error *error;
    bool has_failed;
} Lowering;

// --- lowering.c ---

void lowering_fail(Lowering *lowering, const char *format, ...) G_GNUC_PRINTF(2, 3);
void lowering_fail_damaged(Lowering *lowering);
// Counts towards the limit on a program's size. Returns false after any failure.
bool lowering_spend(Lowering *lowering, size_t words);

static inline Lowered *lowered(const Lowering *lowering, uint32_t id) {
    return &lowering->ids[module_id(lowering->module, id)];
}

// The lists are copied.
void add_instruction(Lowering *lowering, IrInstruction instruction);
void add_move(Lowering *lowering, IrId to, IrId from);
IrId new_local(Lowering *lowering, IrType type);
IrId float_constant(Lowering *lowering, float number);
IrId int_constant(Lowering *lowering, uint32_t number);

// Up to four operands; those that are 0 are left out.
IrId compute_all(Lowering *lowering, IrType type, const char *name, const IrId operands[4]);
#define COMPUTE(lowering, type, name, ...) compute_all(lowering, type, name, (IrId[4]){__VA_ARGS__})
#define REAL(lowering, name, ...) COMPUTE(lowering, IR_FLOAT, name, __VA_ARGS__)

// Its parts are for the caller to fill.
Value new_value(Lowering *lowering, guint count);
Value scalar_value(Lowering *lowering, IrId scalar);
Value value_of(Lowering *lowering, uint32_t id);
// A scalar stands for each part.
IrId part_of(Lowering *lowering, Value value, guint index);
Value slice_of(Lowering *lowering, Value value, guint first, guint count);

static inline Value operand_value(Lowering *lowering, const Instruction *instruction, guint index) {
    return value_of(lowering, operand_of(instruction, index));
}

static inline const ModuleType *result_type(const Lowering *lowering, const Instruction *instruction) {
    return module_type(lowering->module, instruction->type);
}

// --- lower_memory.c ---

Value new_storage(Lowering *lowering, const ModuleType *type, IrPlace place, bool is_indexed);
Value zero_value(Lowering *lowering, const ModuleType *type);
Value load(Lowering *lowering, Pointer from);
void store(Lowering *lowering, Pointer to, Value value);
// A large value in an array of its own, which a function may take by reference.
Value copy_of(Lowering *lowering, const ModuleType *type, Value value);
void lower_constant(Lowering *lowering, const Instruction *constant);
void lower_variable(Lowering *lowering, const Instruction *variable);

// --- lower_linear.c ---

// Applies an operation to each part. The operands end at the first one that is empty.
Value compute_each(Lowering *lowering, IrType type, const char *name, guint count, const Value operands[4]);
#define EACH_REAL(lowering, name, count, ...)                                                                \
    compute_each(lowering, IR_FLOAT, name, count, (Value[4]){__VA_ARGS__})
IrId dot_product(Lowering *lowering, Value a, Value b);
IrId determinant(Lowering *lowering, Value matrix, guint side);
Value inverse(Lowering *lowering, Value matrix, guint side);

// --- lower_arithmetic.c ---

Value derivative(Lowering *lowering, const char *name, Value value);

// --- lower_call.c ---

// Adds the function's inputs, and returns where its result is kept.
Pointer lower_parameters(Lowering *lowering, const Instruction *function, GArray *inputs);
void lower_exit(Lowering *lowering, const Instruction *function, Pointer result);
Value lower_call(Lowering *lowering, const Instruction *call);

// --- lower_function.c ---

// Lowers the module's entry, and before it all that it calls.
void lower_functions(Lowering *lowering);

// Each of these returns false if the instruction is not of its kind.
bool lower_memory(Lowering *lowering, const Instruction *instruction, Value *result);
bool lower_arithmetic(Lowering *lowering, const Instruction *instruction, Value *result);
bool lower_linear(Lowering *lowering, const Instruction *instruction, Value *result);
bool lower_library(Lowering *lowering, const Instruction *instruction, Value *result);
bool lower_texture(Lowering *lowering, const Instruction *instruction, Value *result);
