// Variables, pointers, loads and stores.
#include "widen/widening.h"

// Of one lane, with each inlined call's own. A work-group's lanes share a thread's stack.
#define MAX_PRIVATE_BYTES (256 << 10)

bool is_pointer_type(const Widening *widening, uint32_t type) {
    return definition_of(widening, type)->opcode == SpvOpTypePointer;
}

bool is_private_pointer(const Widening *widening, uint32_t type) {
    return is_pointer_type(widening, type) &&
           operand_of(definition_of(widening, type), 0) == SpvStorageClassFunction;
}

static uint32_t pointee_of(const Widening *widening, uint32_t pointer) {
    return operand_of(definition_of(widening, definition_of(widening, pointer)->type), 1);
}

Held held_from_parts(Widening *widening, uint32_t type, Parts parts) {
    if (!is_pointer_type(widening, type)) return (Held){.parts = parts};
    SpvStorageClass class = operand_of(definition_of(widening, type), 0);
    if (class == SpvStorageClassWorkgroup) refuse(widening, "it uses local memory");
    if (class == SpvStorageClassFunction || class == SpvStorageClassGeneric)
        refuse(widening, "it keeps a pointer that may be private in memory, or in a number");
    return (Held){.place.base = parts.at[0]};
}

Place new_private(Widening *widening, uint32_t type) {
    const Facts *facts = facts_of(widening->layouts, type);
    widening->private_bytes += facts->has_array ? facts->bytes : 0;
    if (widening->private_bytes > MAX_PRIVATE_BYTES || facts->bytes > MAX_PRIVATE_BYTES)
        refuse(widening, "its private arrays take over %d kB", MAX_PRIVATE_BYTES >> 10);
    guint words = widening->has_refused ? 1 : (guint)MAX((facts->bytes + 3) / 4, 1);
    Place place = {.array = ir_add_value(widening->program, (IrValue){IR_ARRAY, IR_LOCAL, .words = words}),
                   .is_private = true};
    // Otherwise what is not always set would seem to be carried from one call to the next.
    Parts zero = {1, {whole_number(widening, IR_INT, 0)}};
    for (guint i = 0; !facts->has_array && i < words; i++)
        write_bytes(widening, (Place){place.array, .offset = 4UL * i, .is_private = true}, 4, &zero);
    return place;
}

Place advanced(Widening *widening, Place place, IrId index, Shape index_shape, uint64_t stride) {
    const IrValue *value = ir_value(widening->program, index);
    guint unused_bits = 64 - 8 * index_shape.bytes;
    if (value->place == IR_CONSTANT) {
        place.offset += (uint64_t)((int64_t)(value->bits << unused_bits) >> unused_bits) * stride;
        return place;
    }
    bool is_address = !place.array && !place.is_private;
    IrType type = is_address ? IR_LONG : IR_INT;
    const char *text = kept_text(widening, "$0 + rc_convert#(%s, rc_convert#(%s, $1)) * $2",
                                 is_address ? "ulong" : "uint", shape_type_name(index_shape, true));
    IrId base = place.base ? place.base : whole_number(widening, type, 0);
    if (place.array || is_address)
        place.base = FORMULA(widening, type, text, base, index, whole_number(widening, type, stride));
    place.splits_words |= stride % 4 != 0;
    return place;
}

static Place follow_chain(Widening *widening, const Instruction *chain, bool steps_over_whole) {
    Place place = held_of(widening, operand_of(chain, 0))->place;
    uint32_t type = pointee_of(widening, operand_of(chain, 0));
    for (guint i = 1; i < chain->operand_count; i++) {
        IrId index = operand_parts(widening, chain, i).at[0];
        bool is_whole = i == 1 && steps_over_whole;
        if (!is_whole && definition_of(widening, type)->opcode == SpvOpTypeStruct) {
            type =
                layout_part(widening->layouts, type, ir_value(widening->program, index)->bits, &place.offset);
            continue;
        }
        if (!is_whole) type = operand_of(definition_of(widening, type), 0);
        place = advanced(widening, place, index, operand_shape(widening, chain, i),
                         facts_of(widening->layouts, type)->bytes);
    }
    return place;
}

Parts load_parts(Widening *widening, Place from, Shape shape) {
    Parts words = read_bytes(widening, from, shape.count * shape.bytes);
    return parts_from_words(widening, shape, &words);
}

void store_parts(Widening *widening, Place to, Shape shape, const Parts *parts) {
    Parts words = words_of(widening, shape, parts);
    write_bytes(widening, to, shape.count * shape.bytes, &words);
}

static Parts load_builtin(Widening *widening, SpvBuiltIn builtin) {
    const char *field = builtin == SpvBuiltInGlobalSize ? "size" : "offset";
    if (builtin == SpvBuiltInWorkDim)
        return (Parts){1, {FORMULA(widening, IR_INT, "(uint)launch->dimensions", 0)}};
    if (builtin != SpvBuiltInGlobalInvocationId && builtin != SpvBuiltInGlobalSize &&
        builtin != SpvBuiltInGlobalOffset)
        refuse(widening, "it asks about its work-group");
    // The last part is OpenCL's answer for any further axis.
    Parts parts = {4, {[3] = whole_number(widening, IR_LONG, builtin == SpvBuiltInGlobalSize)}};
    for (guint axis = 0; axis < 3; axis++)
        parts.at[axis] =
            builtin == SpvBuiltInGlobalInvocationId
                ? FORMULA(widening, IR_LONG, kept_text(widening, "as_ulong#(rc_item(launch, %u, $0))", axis),
                          widening->place)
                : FORMULA(widening, IR_LONG, kept_text(widening, "(ulong)launch->%s[%u]", field, axis), 0);
    return parts;
}

static Held widen_load(Widening *widening, const Instruction *load) {
    guint builtin = facts_of(widening->layouts, operand_of(load, 0))->builtin;
    if (builtin) return (Held){.parts = load_builtin(widening, builtin - 1)};
    Place from = held_of(widening, operand_of(load, 0))->place;
    return held_from_parts(widening, load->type,
                           load_parts(widening, from, shape_of_type(widening, load->type)));
}

static void widen_store(Widening *widening, const Instruction *store) {
    if (is_private_pointer(widening, definition_of(widening, operand_of(store, 1))->type))
        refuse(widening, "it keeps a private pointer in memory");
    Parts parts = operand_parts(widening, store, 1);
    store_parts(widening, held_of(widening, operand_of(store, 0))->place, operand_shape(widening, store, 1),
                &parts);
}

static void widen_copy(Widening *widening, const Instruction *copy) {
    IrValue size = *ir_value(widening->program, operand_parts(widening, copy, 2).at[0]);
    if (size.place != IR_CONSTANT) refuse(widening, "it copies memory of a size that varies");
    copy_bytes(widening, held_of(widening, operand_of(copy, 0))->place,
               held_of(widening, operand_of(copy, 1))->place, size.bits);
}

static Held widen_bitcast(Widening *widening, const Instruction *cast) {
    if (is_pointer_type(widening, cast->type) &&
        is_pointer_type(widening, definition_of(widening, operand_of(cast, 0))->type))
        return *held_of(widening, operand_of(cast, 0));
    Parts parts = operand_parts(widening, cast, 0);
    Parts words = words_of(widening, operand_shape(widening, cast, 0), &parts);
    return held_from_parts(widening, cast->type,
                           parts_from_words(widening, shape_of_type(widening, cast->type), &words));
}

bool widen_memory(Widening *widening, const Instruction *instruction, Held *result) {
    switch (instruction->opcode) {
    case SpvOpVariable:
        if (operand_of(instruction, 1)) refuse_instruction(widening, instruction);
        result->place = new_private(widening, pointee_of(widening, instruction->id));
        break;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain: result->place = follow_chain(widening, instruction, false); break;
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain: result->place = follow_chain(widening, instruction, true); break;
    case SpvOpLoad: *result = widen_load(widening, instruction); break;
    case SpvOpStore: widen_store(widening, instruction); break;
    case SpvOpCopyMemorySized: widen_copy(widening, instruction); break;
    case SpvOpBitcast: *result = widen_bitcast(widening, instruction); break;
    case SpvOpPtrCastToGeneric: refuse(widening, "it uses generic pointers, as OpenCL C 2.0 does"); break;
    case SpvOpCopyObject: *result = *held_of(widening, operand_of(instruction, 0)); break;
    case SpvOpUndef: *result = widen_global(widening, instruction); break;
    case SpvOpLifetimeStart:
    case SpvOpLifetimeStop: break;
    default: return false;
    }
    return true;
}
