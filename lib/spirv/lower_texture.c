// Reads of textures. Each becomes a function of kernels/shader/sampling.h, whose coordinates and offsets
// always have three components.
#include "spirv/lowering.h"

#define MAX_OPERANDS 10

static const char *const readers[] = {
    [SAMPLER_FLAT] = "read_flat", [SAMPLER_CUBE] = "read_cube", [SAMPLER_VOLUME] = "read_volume"};
static const char *const level_finders[] = {
    [SAMPLER_FLAT] = "level_of_flat", [SAMPLER_CUBE] = "level_of_cube", [SAMPLER_VOLUME] = "level_of_volume"};

// What follows the coordinates. Those that are not given are empty.
typedef struct {
    Value bias, level, dx, dy, offset;
} Extras;

typedef struct {
    IrId ids[MAX_OPERANDS];
    guint count;
} Operands;

static Extras read_extras(Lowering *lowering, const Instruction *instruction) {
    Extras extras = {0};
    uint32_t given = operand_of(instruction, 2);
    guint next = 3;
    if (given & SpvImageOperandsBiasMask) extras.bias = operand_value(lowering, instruction, next++);
    if (given & SpvImageOperandsLodMask) extras.level = operand_value(lowering, instruction, next++);
    if (given & SpvImageOperandsGradMask) {
        extras.dx = operand_value(lowering, instruction, next++);
        extras.dy = operand_value(lowering, instruction, next++);
    }
    if (given & (SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask))
        extras.offset = operand_value(lowering, instruction, next);
    return extras;
}

static void add_three(Lowering *lowering, Operands *operands, IrType type, Value vector) {
    for (guint i = 0; i < 3; i++)
        operands->ids[operands->count++] =
            i < vector.count ? part_of(lowering, vector, i) : ir_constant(lowering->program, type, 0);
}

static Value call(Lowering *lowering, const char *name, Operands *operands, IrType type, guint count) {
    Value result = new_value(lowering, count);
    for (guint i = 0; i < count; i++) result.parts[i] = new_local(lowering, type);
    add_instruction(lowering,
                    (IrInstruction){IR_TEXTURE, name, .result_count = count, .results = result.parts,
                                    .operand_count = operands->count, .operands = operands->ids});
    return result;
}

// A sampler that a function was given may be any of them.
static bool may_be_mipmapped(const Lowering *lowering, IrId sampler) {
    const IrValue *value = ir_value(lowering->program, sampler);
    for (guint i = 0; i < lowering->mipmapped->len; i++)
        if (g_array_index(lowering->mipmapped, bool, i) && (value->place != IR_CONSTANT || value->bits == i))
            return true;
    return false;
}

static IrId choose_level(Lowering *lowering, IrId sampler, SamplerKind kind, Value place, Extras extras) {
    if (!may_be_mipmapped(lowering, sampler)) return float_constant(lowering, 0);
    if (extras.level.count) return part_of(lowering, extras.level, 0);
    Operands operands = {{sampler}, 1};
    add_three(lowering, &operands, IR_FLOAT, place);
    add_three(lowering, &operands, IR_FLOAT,
              extras.dx.count ? extras.dx : derivative(lowering, "coarse_dx", place));
    add_three(lowering, &operands, IR_FLOAT,
              extras.dy.count ? extras.dy : derivative(lowering, "coarse_dy", place));
    IrId level = call(lowering, level_finders[kind], &operands, IR_FLOAT, 1).parts[0];
    return extras.bias.count ? REAL(lowering, "+", level, part_of(lowering, extras.bias, 0)) : level;
}

static Value lower_sample(Lowering *lowering, const Instruction *instruction, bool is_projective) {
    IrId sampler = part_of(lowering, operand_value(lowering, instruction, 0), 0);
    SamplerKind kind = module_type_of(lowering->module, operand_of(instruction, 0))->sampler;
    guint axes = kind == SAMPLER_FLAT ? 2 : 3;
    Value given = operand_value(lowering, instruction, 1);
    Value place = slice_of(lowering, given, 0, axes);
    if (is_projective) place = EACH_REAL(lowering, "divide", axes, place, slice_of(lowering, given, axes, 1));
    Extras extras = read_extras(lowering, instruction);

    Operands operands = {{sampler, choose_level(lowering, sampler, kind, place, extras)}, 2};
    add_three(lowering, &operands, IR_FLOAT, place);
    add_three(lowering, &operands, IR_INT, extras.offset);
    return call(lowering, readers[kind], &operands, IR_FLOAT, 4);
}

static Value lower_fetch(Lowering *lowering, const Instruction *instruction) {
    Extras extras = read_extras(lowering, instruction);
    Value place = operand_value(lowering, instruction, 1);
    if (extras.offset.count)
        place = compute_each(lowering, IR_INT, "+", place.count, (Value[4]){place, extras.offset});
    IrId level = extras.level.count ? part_of(lowering, extras.level, 0) : int_constant(lowering, 0);
    Operands operands = {{part_of(lowering, operand_value(lowering, instruction, 0), 0), level}, 2};
    add_three(lowering, &operands, IR_INT, place);
    return call(lowering, "read_texel", &operands, IR_FLOAT, 4);
}

static Value lower_size(Lowering *lowering, const Instruction *instruction) {
    Operands operands = {.count = 2};
    for (guint i = 0; i < 2; i++)
        operands.ids[i] = part_of(lowering, operand_value(lowering, instruction, i), 0);
    return slice_of(lowering, call(lowering, "read_size", &operands, IR_INT, 3), 0,
                    result_type(lowering, instruction)->words);
}

bool lower_texture(Lowering *lowering, const Instruction *instruction, Value *result) {
    switch (instruction->opcode) {
    case SpvOpImageSampleImplicitLod:
    case SpvOpImageSampleExplicitLod: *result = lower_sample(lowering, instruction, false); return true;
    case SpvOpImageSampleProjImplicitLod:
    case SpvOpImageSampleProjExplicitLod: *result = lower_sample(lowering, instruction, true); return true;
    case SpvOpImageFetch: *result = lower_fetch(lowering, instruction); return true;
    case SpvOpImageQuerySizeLod: *result = lower_size(lowering, instruction); return true;
    default: return false;
    }
}
