#define SPV_ENABLE_UTILITY_CODE
#include "spirv/module.h"

#include <string.h>

// NOLINTNEXTLINE(readability-*): makes this file hold the header's inline function
extern inline void SpvHasResultAndType(SpvOp opcode, bool *has_result, bool *has_type);

#define HEADER_WORDS 5
#define BOUND_WORD 3
// A compiler leaves gaps among its ids, but not this many for each word.
#define MAX_IDS_A_WORD 16

static bool damaged(Error *error) {
    return fail(error, STATUS_BUILD, "its SPIR-V is damaged; compile it again");
}

const Instruction *module_definition(const Module *module, uint32_t id) {
    static const Instruction none = {.opcode = SpvOpNop};
    guint number = module->definitions[module_id(module, id)];
    return number ? module_instruction(module, number - 1) : &none;
}

const char *module_name(const Module *module, uint32_t id) {
    const char *name = module->names[module_id(module, id)];
    return name ? name : "";
}

bool module_is_constant(const Module *module, uint32_t id) {
    SpvOp opcode = module_definition(module, id)->opcode;
    return opcode >= SpvOpConstantTrue && opcode <= SpvOpConstantNull;
}

const ModuleType *module_part(const Module *module, const ModuleType *type, uint32_t index, guint *offset) {
    if (type->length == 0) return module_type(module, 0);
    index = MIN(index, type->length - 1);
    const ModuleType *part = module_type(module, type->members ? type->members[index] : type->element);
    *offset += type->members ? type->offsets[index] : index * part->words;
    return part;
}

static guint member_at(const ModuleType *type, guint word) {
    guint low = 0;
    for (guint high = type->length; high - low > 1;) {
        guint middle = (low + high) / 2;
        *(type->offsets[middle] <= word ? &low : &high) = middle;
    }
    return low;
}

IrType module_word_type(const Module *module, const ModuleType *type, guint word) {
    while (type->length > 0) {
        guint offset = 0;
        guint index = type->members ? member_at(type, word) : word / (type->words / type->length);
        type = module_part(module, type, index, &offset);
        word -= offset;
    }
    return type->scalar;
}

static bool refuse_size(Error *error) {
    return fail(error, STATUS_BUILD, "an array or struct holds over %d numbers; read them from a texture",
                MODULE_MAX_WORDS);
}

// A type can name only earlier ones, as the later ones are still empty. So none holds itself.
static bool read_series(const Module *module, uint32_t element_id, uint32_t length, ModuleType *type,
                        Error *error) {
    const ModuleType *element = module_type(module, element_id);
    if (element->words == 0 || length == 0) return true;
    if (length > MODULE_MAX_WORDS / element->words) return refuse_size(error);
    type->element = element_id;
    type->length = length;
    type->words = length * element->words;
    type->is_signed = element->is_signed;
    type->has_sampler = element->has_sampler;
    return true;
}

static bool read_struct(const Module *module, const Instruction *instruction, ModuleType *type,
                        Error *error) {
    g_autofree guint *offsets = g_new(guint, instruction->operand_count);
    guint words = 0;
    for (guint i = 0; i < instruction->operand_count; i++) {
        const ModuleType *member = module_type(module, instruction->operands[i]);
        if (member->words == 0) return true;
        offsets[i] = words;
        words += member->words;
        type->has_sampler |= member->has_sampler;
        if (words > MODULE_MAX_WORDS) return refuse_size(error);
    }
    type->members = instruction->operands;
    type->length = instruction->operand_count;
    type->offsets = g_steal_pointer(&offsets);
    type->words = words;
    return true;
}

static ModuleType read_image(const Module *module, const Instruction *instruction) {
    SpvDim dimensions = operand_of(instruction, 1);
    bool is_depth_array_or_multisampled =
        operand_of(instruction, 2) || operand_of(instruction, 3) || operand_of(instruction, 4);
    bool is_known = module_type(module, operand_of(instruction, 0))->opcode == SpvOpTypeFloat &&
                    !is_depth_array_or_multisampled &&
                    (dimensions == SpvDim2D || dimensions == SpvDim3D || dimensions == SpvDimCube);
    ModuleType type = {.words = is_known, .scalar = IR_INT, .has_sampler = true};
    if (dimensions != SpvDim2D) type.sampler = dimensions == SpvDimCube ? SAMPLER_CUBE : SAMPLER_VOLUME;
    return type;
}

static bool read_type(Module *module, const Instruction *instruction, Error *error) {
    uint32_t first = operand_of(instruction, 0);
    uint32_t second = operand_of(instruction, 1);
    ModuleType type = {0};
    bool ok = true;
    switch (instruction->opcode) {
    case SpvOpTypeBool: type = (ModuleType){.words = 1, .scalar = IR_BOOL}; break;
    case SpvOpTypeInt:
        type = (ModuleType){.words = first == 32, .scalar = IR_INT, .is_signed = second};
        break;
    case SpvOpTypeFloat: type = (ModuleType){.words = first == 32, .scalar = IR_FLOAT}; break;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix: ok = read_series(module, first, second <= 4 ? second : 0, &type, error); break;
    case SpvOpTypeArray:
        ok = read_series(module, first, operand_of(module_definition(module, second), 0), &type, error);
        break;
    case SpvOpTypeStruct: ok = read_struct(module, instruction, &type, error); break;
    case SpvOpTypeImage: type = read_image(module, instruction); break;
    case SpvOpTypeSampledImage:
        if (module_type(module, first)->opcode == SpvOpTypeImage) type = *module_type(module, first);
        break;
    case SpvOpTypePointer: type.element = second; break;
    case SpvOpTypeVoid: break;
    default: return true;
    }
    if (type.words > 0 || instruction->opcode == SpvOpTypePointer || instruction->opcode == SpvOpTypeVoid)
        type.opcode = instruction->opcode;
    module->types[instruction->id] = type;
    return ok;
}

static bool add_instruction(Module *module, const uint32_t *words, guint count, Error *error) {
    Instruction instruction = {.opcode = words[0] & SpvOpCodeMask};
    bool has_id = false;
    bool has_type = false;
    SpvHasResultAndType(instruction.opcode, &has_id, &has_type);
    guint head = 1U + has_id + has_type;
    if (count < head) return damaged(error);
    instruction.type = has_type ? words[1] : 0;
    instruction.id = has_id ? words[head - 1] : 0;
    instruction.operands = words + head;
    instruction.operand_count = count - head;
    if (has_id && (!module_id(module, instruction.id) || module->definitions[instruction.id]))
        return damaged(error);
    g_array_append_val(module->instructions, instruction);
    if (has_id) module->definitions[instruction.id] = module->instructions->len;

    if (instruction.opcode == SpvOpEntryPoint) module->entry = operand_of(&instruction, 1);
    uint32_t named = instruction.opcode == SpvOpName ? module_id(module, operand_of(&instruction, 0)) : 0;
    if (named && !module->names[named])
        module->names[named] = g_strndup((const char *)(words + 2), (count - 2) * sizeof *words);
    return read_type(module, &instruction, error);
}

bool module_has_shader(const Module *module) {
    const Instruction *entry = module_definition(module, module->entry);
    if (entry->opcode != SpvOpFunction || module_type(module, entry->type)->words > 0) return false;
    guint next = module->definitions[entry->id];
    return next < module->instructions->len &&
           module_instruction(module, next)->opcode != SpvOpFunctionParameter;
}

bool module_read(Module *module, Span words, Error *error) {
    const uint32_t *all = words.data;
    size_t count = words.bytes / sizeof *all;
    *module = (Module){.instructions = g_array_new(false, false, sizeof(Instruction))};
    if (count < HEADER_WORDS || all[0] != SpvMagicNumber || all[BOUND_WORD] == 0 ||
        all[BOUND_WORD] > count * MAX_IDS_A_WORD)
        return damaged(error);
    module->bound = all[BOUND_WORD];
    module->definitions = g_new0(guint, module->bound);
    module->types = g_new0(ModuleType, module->bound);
    module->names = g_new0(char *, module->bound);
    for (size_t at = HEADER_WORDS, length = 0; at < count; at += length) {
        length = all[at] >> SpvWordCountShift;
        if (length == 0 || length > count - at) return damaged(error);
        if (!add_instruction(module, all + at, (guint)length, error)) return false;
    }
    return true;
}

void module_clear(Module *module) {
    for (guint id = 0; id < module->bound; id++) {
        g_free(module->types[id].offsets);
        g_free(module->names[id]);
    }
    g_free(module->definitions);
    g_free(module->types);
    g_free(module->names);
    g_clear_pointer(&module->instructions, g_array_unref);
}
