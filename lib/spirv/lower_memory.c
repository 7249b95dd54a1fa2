// Constants, variables, pointers, and the parts of composite values.
#include "spirv/lowering.h"

#include <string.h>

// Each pixel has its own, and a GPU gives a pixel 512 kB in all. Browsers allow a quarter of this.
#define MAX_VARIABLE_WORDS 65536

static IrId new_array(Lowering *lowering, IrPlace place, guint words) {
    return ir_add_value(lowering->program, (IrValue){.type = IR_ARRAY, .place = place, .words = words});
}

Value new_storage(Lowering *lowering, const ModuleType *type, IrPlace place, bool is_indexed) {
    if (type->words > MAX_VARIABLE_WORDS)
        lowering_fail(lowering, "a variable holds over %d numbers; make it const, or keep them in a buffer",
                      MAX_VARIABLE_WORDS);
    if (is_indexed || type->words > MAX_SPLIT_WORDS)
        return (Value){.count = type->words, .array = new_array(lowering, place, type->words)};
    Value storage = new_value(lowering, type->words);
    for (guint i = 0; i < storage.count; i++) {
        IrValue part = {.type = module_word_type(lowering->module, type, i), .place = place};
        storage.parts[i] = ir_add_value(lowering->program, part);
    }
    return storage;
}

Value zero_value(Lowering *lowering, const ModuleType *type) {
    if (type->words > MAX_SPLIT_WORDS)
        return (Value){.count = type->words, .array = new_array(lowering, IR_CONSTANT, type->words)};
    Value zero = new_value(lowering, type->words);
    for (guint i = 0; i < zero.count; i++)
        zero.parts[i] = ir_constant(lowering->program, module_word_type(lowering->module, type, i), 0);
    return zero;
}

static IrId word_index(Lowering *lowering, Pointer pointer, guint word) {
    IrId offset = int_constant(lowering, pointer.offset + word);
    if (!pointer.index) return offset;
    return pointer.offset + word ? COMPUTE(lowering, IR_INT, "+", pointer.index, offset) : pointer.index;
}

static bool is_within(Lowering *lowering, Pointer pointer) {
    if (!pointer.type || pointer.type->words == 0 ||
        pointer.offset + pointer.type->words > pointer.storage.count)
        lowering_fail_damaged(lowering);
    return pointer.type && !lowering->has_failed;
}

static IrId load_word(Lowering *lowering, Pointer from, guint word) {
    IrType type = module_word_type(lowering->module, from.type, word);
    if (!from.storage.array) {
        IrId held = from.storage.parts[from.offset + word];
        if (ir_value(lowering->program, held)->place == IR_CONSTANT) return held;
        IrId result = new_local(lowering, type);
        add_move(lowering, result, held);
        return result;
    }
    const uint32_t *table = ir_value(lowering->program, from.storage.array)->table;
    if (table && !from.index) return ir_constant(lowering->program, type, table[from.offset + word]);
    IrId result = new_local(lowering, type);
    IrId operands[] = {from.storage.array, word_index(lowering, from, word)};
    add_instruction(lowering, (IrInstruction){IR_LOAD, .result_count = 1, .results = &result,
                                              .operand_count = 2, .operands = operands});
    return result;
}

static void copy_words(Lowering *lowering, Pointer to, Pointer from) {
    IrId operands[] = {to.storage.array, word_index(lowering, to, 0), from.storage.array,
                       word_index(lowering, from, 0)};
    add_instruction(lowering, (IrInstruction){IR_COPY, .number = to.type->words, .operand_count = 4,
                                              .operands = operands});
}

Value load(Lowering *lowering, Pointer from) {
    if (!is_within(lowering, from)) return scalar_value(lowering, int_constant(lowering, 0));
    if (from.type->words > MAX_SPLIT_WORDS) {
        Value copy = new_storage(lowering, from.type, IR_LOCAL, false);
        copy_words(lowering, (Pointer){.storage = copy, .type = from.type}, from);
        return copy;
    }
    Value value = new_value(lowering, from.type->words);
    for (guint i = 0; i < value.count; i++) value.parts[i] = load_word(lowering, from, i);
    return value;
}

void store(Lowering *lowering, Pointer to, Value value) {
    if (!is_within(lowering, to)) return;
    if (value.count != to.type->words || (value.array && !to.storage.array)) {
        lowering_fail_damaged(lowering);
        return;
    }
    if (value.array) copy_words(lowering, to, (Pointer){.storage = value, .type = to.type});
    for (guint i = 0; !value.array && i < value.count; i++) {
        if (!to.storage.array) {
            add_move(lowering, part_of(lowering, to.storage, to.offset + i), value.parts[i]);
            continue;
        }
        IrId operands[] = {to.storage.array, word_index(lowering, to, i), value.parts[i]};
        add_instruction(lowering, (IrInstruction){IR_STORE, .operand_count = 3, .operands = operands});
    }
}

Value copy_of(Lowering *lowering, const ModuleType *type, Value value) {
    return load(lowering, (Pointer){.storage = value, .type = type});
}

static void append_words(const Lowering *lowering, Value constant, GArray *words) {
    const uint32_t *table = ir_value(lowering->program, constant.array)->table;
    for (guint i = 0; i < constant.count; i++) {
        uint32_t bits = table ? table[i] : 0;
        if (constant.parts) bits = ir_value(lowering->program, constant.parts[i])->bits;
        g_array_append_val(words, bits);
    }
}

// Takes the words.
static IrId new_table(Lowering *lowering, GArray *words) {
    IrId array = new_array(lowering, IR_CONSTANT, words->len);
    ir_value(lowering->program, array)->table = (uint32_t *)g_array_free(words, false);
    return array;
}

static Value as_table(Lowering *lowering, uint32_t constant) {
    Lowered *known = lowered(lowering, constant);
    Value value = value_of(lowering, constant);
    if (value.array) return value;
    if (!known->table) {
        GArray *words = g_array_new(false, false, sizeof(uint32_t));
        append_words(lowering, value, words);
        known->table = new_table(lowering, words);
    }
    return (Value){.count = value.count, .array = known->table};
}

void lower_constant(Lowering *lowering, const Instruction *constant) {
    const ModuleType *type = result_type(lowering, constant);
    if (type->words == 0 || !lowering_spend(lowering, type->words)) return;
    GArray *words = g_array_new(false, true, sizeof(uint32_t));
    uint32_t bits = constant->opcode == SpvOpConstant ? operand_of(constant, 0) : 0;
    if (constant->opcode == SpvOpConstantTrue) bits = 1;
    if (constant->opcode != SpvOpConstantComposite) g_array_append_val(words, bits);
    for (guint i = 0; constant->opcode == SpvOpConstantComposite && i < constant->operand_count; i++)
        if (words->len < type->words) append_words(lowering, operand_value(lowering, constant, i), words);
    g_array_set_size(words, type->words);

    Value value = {.count = type->words};
    if (type->words > MAX_SPLIT_WORDS) {
        value.array = new_table(lowering, words);
    } else {
        value = new_value(lowering, type->words);
        for (guint i = 0; i < value.count; i++)
            value.parts[i] = ir_constant(lowering->program, module_word_type(lowering->module, type, i),
                                         g_array_index(words, uint32_t, i));
        g_array_unref(words);
    }
    lowered(lowering, constant->id)->value = value;
}

// The one value that a variable ever holds, or 0. glslang indexes a constant array through such a variable,
// and would fill it afresh for each read.
static uint32_t only_value(const Lowering *lowering, const Instruction *variable) {
    const Usage *usage = &lowering->usage[variable->id];
    SpvStorageClass class = operand_of(variable, 0);
    uint32_t initial = operand_of(variable, 1);
    if (usage->calls > 0 || (class != SpvStorageClassFunction && class != SpvStorageClassPrivate)) return 0;
    if (initial) return usage->stores == 0 ? initial : 0;
    return usage->stores == 1 ? usage->constant : 0;
}

void lower_variable(Lowering *lowering, const Instruction *variable) {
    const ModuleType *type = module_type(lowering->module, result_type(lowering, variable)->element);
    const Usage *usage = &lowering->usage[variable->id];
    Pointer *pointer = &lowered(lowering, variable->id)->pointer;
    uint32_t constant = only_value(lowering, variable);
    IrPlace place = operand_of(variable, 0) == SpvStorageClassFunction ? IR_LOCAL : IR_GLOBAL;
    pointer->type = type;
    if (type->words == 0 && usage->loads + usage->stores + usage->calls > 0)
        lowering_fail(lowering,
                      "'%.100s' has a type that runcl lacks; keep to 32-bit numbers, sampler2D, samplerCube "
                      "and sampler3D",
                      module_name(lowering->module, variable->id));
    if (type->words == 0) return;

    if (constant)
        pointer->storage = usage->is_indexed ? as_table(lowering, constant) : value_of(lowering, constant);
    else if (place == IR_LOCAL && usage->stores + usage->calls == 0 && !usage->is_indexed)
        pointer->storage = zero_value(lowering, type);
    else
        pointer->storage = new_storage(lowering, type, place, usage->is_indexed);
    if (!constant && operand_of(variable, 1)) store(lowering, *pointer, operand_value(lowering, variable, 1));
}

static Pointer step_into(Lowering *lowering, Pointer pointer, uint32_t index_id) {
    const Module *module = lowering->module;
    const ModuleType *whole = pointer.type;
    IrId index = part_of(lowering, value_of(lowering, index_id), 0);
    if (module_is_constant(module, index_id)) {
        int32_t number = (int32_t)ir_value(lowering->program, index)->bits;
        pointer.type = module_part(module, whole, (uint32_t)MAX(number, 0), &pointer.offset);
        return pointer;
    }
    if (!pointer.storage.array || whole->members || whole->length == 0) lowering_fail_damaged(lowering);
    pointer.type = module_type(module, whole->element);
    IrId words = COMPUTE(lowering, IR_INT, "within", index, int_constant(lowering, whole->length - 1));
    if (pointer.type->words > 1)
        words = COMPUTE(lowering, IR_INT, "*", words, int_constant(lowering, pointer.type->words));
    pointer.index = pointer.index ? COMPUTE(lowering, IR_INT, "+", pointer.index, words) : words;
    return pointer;
}

static void lower_chain(Lowering *lowering, const Instruction *chain) {
    Pointer pointer = lowered(lowering, operand_of(chain, 0))->pointer;
    for (guint i = 1; i < chain->operand_count && is_within(lowering, pointer); i++)
        pointer = step_into(lowering, pointer, chain->operands[i]);
    lowered(lowering, chain->id)->pointer = pointer;
}

static bool is_constant(const Lowering *lowering, Value storage) {
    IrId first = storage.parts ? storage.parts[0] : storage.array;
    return first && ir_value(lowering->program, first)->place == IR_CONSTANT;
}

// A large value needs no copy of its own if it cannot change before it is used.
static Value lower_load(Lowering *lowering, const Instruction *instruction) {
    Pointer from = lowered(lowering, operand_of(instruction, 0))->pointer;
    bool is_whole = is_within(lowering, from) && from.type->words == from.storage.count;
    bool is_stored_next =
        lowering->next->opcode == SpvOpStore && operand_of(lowering->next, 1) == instruction->id;
    if (is_whole && from.storage.count > MAX_SPLIT_WORDS &&
        (is_stored_next || is_constant(lowering, from.storage)))
        return from.storage;
    return load(lowering, from);
}

static void lower_store(Lowering *lowering, const Instruction *instruction) {
    Pointer to = lowered(lowering, operand_of(instruction, 0))->pointer;
    if (!is_constant(lowering, to.storage)) store(lowering, to, operand_value(lowering, instruction, 1));
}

// The part that the instruction's operands name, from `first` on.
static Pointer find_part(Lowering *lowering, const Instruction *instruction, guint first, Value whole) {
    Pointer part = {.storage = whole,
                    .type = module_type_of(lowering->module, operand_of(instruction, first - 1))};
    for (guint i = first; i < instruction->operand_count; i++)
        part.type = module_part(lowering->module, part.type, instruction->operands[i], &part.offset);
    return part;
}

static Value lower_extract(Lowering *lowering, const Instruction *instruction) {
    Pointer part = find_part(lowering, instruction, 1, operand_value(lowering, instruction, 0));
    return part.storage.array ? load(lowering, part)
                              : slice_of(lowering, part.storage, part.offset, part.type->words);
}

static Value lower_insert(Lowering *lowering, const Instruction *instruction) {
    Value whole = operand_value(lowering, instruction, 1);
    Value inserted = operand_value(lowering, instruction, 0);
    Pointer part = find_part(lowering, instruction, 2, whole);
    if (whole.array) {
        part.storage = copy_of(lowering, result_type(lowering, instruction), whole);
        store(lowering, part, inserted);
        return part.storage;
    }
    Value result = slice_of(lowering, whole, 0, whole.count);
    for (guint i = 0; is_within(lowering, part) && i < part.type->words; i++)
        result.parts[part.offset + i] = part_of(lowering, inserted, i);
    return result;
}

static Value lower_construct(Lowering *lowering, const Instruction *instruction) {
    const ModuleType *type = result_type(lowering, instruction);
    bool is_large = type->words > MAX_SPLIT_WORDS;
    Value result = is_large ? new_storage(lowering, type, IR_LOCAL, false) : zero_value(lowering, type);
    Pointer place = {.storage = result};
    for (guint i = 0; i < instruction->operand_count; i++, place.offset += place.type->words) {
        Value part = operand_value(lowering, instruction, i);
        place.type = module_type_of(lowering->module, instruction->operands[i]);
        if (!is_within(lowering, place)) break;
        if (is_large) store(lowering, place, part);
        for (guint k = 0; !is_large && k < place.type->words; k++)
            result.parts[place.offset + k] = part_of(lowering, part, k);
    }
    return result;
}

static Value lower_shuffle(Lowering *lowering, const Instruction *instruction) {
    Value first = operand_value(lowering, instruction, 0);
    Value second = operand_value(lowering, instruction, 1);
    Value result = new_value(lowering, result_type(lowering, instruction)->words);
    for (guint i = 0; i < result.count; i++) {
        uint32_t index = operand_of(instruction, 2 + i);
        result.parts[i] = index < first.count ? part_of(lowering, first, index)
                                              : part_of(lowering, second, index - first.count);
    }
    return result;
}

static Value lower_extract_dynamic(Lowering *lowering, const Instruction *instruction) {
    Value vector = operand_value(lowering, instruction, 0);
    IrId index = part_of(lowering, operand_value(lowering, instruction, 1), 0);
    IrId result = part_of(lowering, vector, 0);
    for (guint i = 1; i < MIN(vector.count, 4); i++) {
        IrId is_reached = COMPUTE(lowering, IR_BOOL, "signed_at_least", index, int_constant(lowering, i));
        result = COMPUTE(lowering, result_type(lowering, instruction)->scalar, "?", is_reached,
                         part_of(lowering, vector, i), result);
    }
    return scalar_value(lowering, result);
}

bool lower_memory(Lowering *lowering, const Instruction *instruction, Value *result) {
    switch (instruction->opcode) {
    case SpvOpVariable: lower_variable(lowering, instruction); break;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain: lower_chain(lowering, instruction); break;
    case SpvOpStore: lower_store(lowering, instruction); break;
    case SpvOpLoad: *result = lower_load(lowering, instruction); break;
    case SpvOpUndef: *result = zero_value(lowering, result_type(lowering, instruction)); break;
    case SpvOpImage:
    case SpvOpCopyObject: *result = operand_value(lowering, instruction, 0); break;
    case SpvOpCompositeExtract: *result = lower_extract(lowering, instruction); break;
    case SpvOpCompositeInsert: *result = lower_insert(lowering, instruction); break;
    case SpvOpCompositeConstruct: *result = lower_construct(lowering, instruction); break;
    case SpvOpVectorShuffle: *result = lower_shuffle(lowering, instruction); break;
    case SpvOpVectorExtractDynamic: *result = lower_extract_dynamic(lowering, instruction); break;
    default: return false;
    }
    return true;
}
