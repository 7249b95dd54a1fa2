#include "widen/layout.h"

#include "base/pages.h"

#define MAX_COMPONENTS 16

static void note_decoration(Layouts *layouts, const Instruction *decoration) {
    Facts *facts = &layouts->facts[module_id(&layouts->module, operand_of(decoration, 0))];
    uint32_t value = operand_of(decoration, 2);
    switch (operand_of(decoration, 1)) {
    case SpvDecorationCPacked: facts->is_packed = true; break;
    case SpvDecorationSaturatedConversion: facts->is_saturated = true; break;
    case SpvDecorationFPRoundingMode: facts->rounding = 1 + value % 4; break;
    case SpvDecorationBuiltIn: facts->builtin = 1 + value; break;
    case SpvDecorationFuncParamAttr: facts->is_by_value |= value == SpvFunctionParameterAttributeByVal; break;
    default: break;
    }
}

static void set_scalar(Facts *facts, IrType type, guint bytes) {
    facts->shape = (Shape){type, bytes, 1};
    facts->bytes = facts->alignment = MAX(bytes, 1);
}

static void lay_out_number(Facts *facts, bool is_float, uint32_t bits) {
    IrType narrow = is_float ? IR_FLOAT : IR_INT;
    IrType wide = is_float ? IR_DOUBLE : IR_LONG;
    set_scalar(facts, bits == 64 ? wide : narrow, bits / 8);
    if (bits != 32 && bits != 64 && (is_float || (bits != 8 && bits != 16))) facts->shape.count = 0;
}

// Clang has already put any unusual padding in as members.
static void lay_out_struct(const Layouts *layouts, const Instruction *type, Facts *facts) {
    facts->offsets = g_new(uint64_t, type->operand_count);
    facts->alignment = 1;
    for (guint i = 0; i < type->operand_count; i++) {
        const Facts *member = facts_of(layouts, type->operands[i]);
        uint64_t alignment = facts->is_packed ? 1 : MAX(member->alignment, 1);
        facts->offsets[i] = round_up(facts->bytes, alignment);
        facts->bytes = facts->offsets[i] + member->bytes;
        facts->alignment = MAX(facts->alignment, alignment);
        facts->has_array |= member->has_array;
    }
    facts->bytes = round_up(facts->bytes, facts->alignment);
}

static void lay_out(Layouts *layouts, const Instruction *type) {
    Facts *facts = &layouts->facts[type->id];
    const Facts *element = facts_of(layouts, operand_of(type, 0));
    uint32_t second = operand_of(type, 1);
    switch (type->opcode) {
    case SpvOpTypeBool: set_scalar(facts, IR_BOOL, 1); break;
    case SpvOpTypeInt:
    case SpvOpTypeFloat: lay_out_number(facts, type->opcode == SpvOpTypeFloat, operand_of(type, 0)); break;
    case SpvOpTypeForwardPointer:
        set_scalar(&layouts->facts[module_id(&layouts->module, operand_of(type, 0))], IR_LONG, 8);
        break;
    case SpvOpTypePointer: set_scalar(facts, IR_LONG, 8); break;
    case SpvOpTypeVector:
        facts->shape = element->shape;
        facts->shape.count = element->shape.count == 1 && second <= MAX_COMPONENTS ? second : 0;
        facts->bytes = facts->alignment = element->bytes * (second == 3 ? 4 : second);
        break;
    case SpvOpTypeArray:
        facts->bytes = element->bytes * operand_of(module_definition(&layouts->module, second), 0);
        facts->alignment = element->alignment;
        facts->has_array = true;
        break;
    case SpvOpTypeStruct: lay_out_struct(layouts, type, facts); break;
    case SpvOpDecorate: note_decoration(layouts, type); break;
    default: break;
    }
}

bool layouts_read(Layouts *layouts, Span words, Error *error) {
    layouts->facts = NULL;
    if (!module_read(&layouts->module, words, error)) return false;
    layouts->facts = g_new0(Facts, layouts->module.bound);
    for (guint i = 0; i < layouts->module.instructions->len; i++)
        lay_out(layouts, module_instruction(&layouts->module, i));
    return true;
}

void layouts_clear(Layouts *layouts) {
    for (guint id = 0; layouts->facts && id < layouts->module.bound; id++) g_free(layouts->facts[id].offsets);
    g_free(layouts->facts);
    module_clear(&layouts->module);
}

uint32_t layout_part(const Layouts *layouts, uint32_t type, uint64_t index, uint64_t *offset) {
    const Instruction *whole = module_definition(&layouts->module, type);
    if (whole->opcode != SpvOpTypeStruct) {
        *offset += index * facts_of(layouts, operand_of(whole, 0))->bytes;
        return operand_of(whole, 0);
    }
    if (index >= whole->operand_count) return 0;
    *offset += facts_of(layouts, type)->offsets[index];
    return whole->operands[index];
}

const char *shape_type_name(Shape shape, bool is_signed) {
    static const char *const names[] = {[1] = "uchar", [2] = "ushort", [4] = "uint", [8] = "ulong"};
    if (shape.type == IR_FLOAT || shape.type == IR_DOUBLE) return shape.type == IR_FLOAT ? "float" : "double";
    if (shape.type == IR_BOOL || shape.count == 0) return "int";
    return names[shape.bytes] + is_signed;
}
