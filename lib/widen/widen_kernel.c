// A kernel's arguments, and the kernel with lanes around its code.
#include "widen/widen_kernel.h"

#include "lanes/lanes.h"
#include "widen/widening.h"

// Argument N is called aN.
typedef struct {
    Widening *widening;
    const char *prefix;
    GString *types, *declarations, *names; // the last two with a comma after each argument
    guint images_read, samplers;
} Arguments;

static Held image_argument(Arguments *arguments, const Instruction *type, guint index) {
    bool is_read = operand_of(type, 7) == SpvAccessQualifierReadOnly;
    g_string_append_printf(arguments->declarations, "%s_only image%dd_t", is_read ? "read" : "write",
                           operand_of(type, 1) == SpvDim3D ? 3 : 2);
    if ((operand_of(type, 1) != SpvDim2D && operand_of(type, 1) != SpvDim3D) || operand_of(type, 2) ||
        operand_of(type, 3))
        refuse(arguments->widening, "it has a kind of image that lanes lack");
    if (operand_of(type, 7) == SpvAccessQualifierReadWrite)
        refuse(arguments->widening, "it reads and writes one image");
    Held image = {.image = kept_text(arguments->widening, "a%u", index),
                  .image_number = arguments->images_read};
    arguments->images_read += is_read;
    return image;
}

static Held struct_argument(Arguments *arguments, uint32_t type, guint index) {
    Widening *widening = arguments->widening;
    const Facts *facts = facts_of(widening->layouts, type);
    guint piece = facts->bytes % 4 ? 1 : 4;
    g_string_append_printf(arguments->types, "typedef struct { %s at[%zu]; } %s_type%u;\n",
                           piece == 4 ? "uint" : "uchar", (size_t)facts->bytes / piece, arguments->prefix,
                           index);
    g_string_append_printf(arguments->declarations, "%s_type%u", arguments->prefix, index);
    Place copy = new_private(widening, type);
    for (Place to = copy; to.offset < facts->bytes && !widening->has_refused; to.offset += piece) {
        const char *text = kept_text(widening, "(uint)a%u.at[%zu]", index, (size_t)to.offset / piece);
        write_bytes(widening, to, piece, &(Parts){1, {FORMULA(widening, IR_INT, text, 0)}});
    }
    return (Held){.place = copy};
}

static Held pointer_argument(Arguments *arguments, const Instruction *type, guint index) {
    Widening *widening = arguments->widening;
    bool is_constant = operand_of(type, 0) == SpvStorageClassUniformConstant;
    g_string_append_printf(arguments->declarations, "%s uchar *", is_constant ? "constant" : "global");
    const char *text = kept_text(
        widening, "(ulong)a%1$u - (launch->shifted_argument == %1$u ? launch->shift_bytes : 0)", index);
    return held_from_parts(widening, type->id, (Parts){1, {FORMULA(widening, IR_LONG, text, 0)}});
}

static Held number_argument(Arguments *arguments, uint32_t type, guint index) {
    Widening *widening = arguments->widening;
    Shape shape = shape_of_type(widening, type);
    g_string_append_printf(arguments->declarations, "%s%.0u", shape_type_name(shape, false),
                           shape.count > 1 ? shape.count : 0);
    Parts parts = {.count = shape.count};
    for (guint i = 0; i < shape.count; i++)
        parts.at[i] = FORMULA(widening, shape.type,
                              kept_text(widening, shape.count > 1 ? "a%u.s%x" : "a%u", index, i), 0);
    return (Held){.parts = parts};
}

static Held add_argument(Arguments *arguments, const Instruction *parameter, guint index) {
    Widening *widening = arguments->widening;
    const Instruction *type = definition_of(widening, parameter->type);
    Held held = {0};
    if (type->opcode == SpvOpTypeSampler) {
        g_string_append(arguments->declarations, "sampler_t");
        held.sampler =
            FORMULA(widening, IR_INT, kept_text(widening, "launch->samplers[%u]", arguments->samplers++), 0);
    } else if (type->opcode == SpvOpTypeImage) {
        held = image_argument(arguments, type, index);
    } else if (is_private_pointer(widening, type->id)) {
        held = struct_argument(arguments, operand_of(type, 1), index);
    } else if (type->opcode == SpvOpTypePointer) {
        held = pointer_argument(arguments, type, index);
    } else {
        held = number_argument(arguments, type->id, index);
    }
    g_string_append_printf(arguments->declarations, " a%u, ", index);
    g_string_append_printf(arguments->names, "a%u, ", index);
    return held;
}

static void widen_body(Widening *widening, uint32_t function, Arguments *arguments) {
    const Module *module = widening->module;
    g_autoptr(GArray) given = g_array_new(false, false, sizeof(Held));
    widening->block = ir_block_new();
    g_ptr_array_add(widening->function->blocks, widening->block);
    widening->place = new_variable(widening, IR_INT);
    append(widening,
           (IrInstruction){IR_POSITION, "rc_lane_places()", .result_count = 1, .results = &widening->place});
    for (guint at = module->definitions[module_id(module, function)]; at < module->instructions->len; at++) {
        if (module_instruction(module, at)->opcode != SpvOpFunctionParameter) break;
        Held held = add_argument(arguments, module_instruction(module, at), given->len);
        g_array_append_val(given, held);
    }
    if (MAX(arguments->images_read, arguments->samplers) > TILE_MAX_IMAGES)
        refuse(widening, "it reads over %d images, or has over as many samplers", TILE_MAX_IMAGES);
    widen_call(widening, definition_of(widening, function), (const Held *)given->data, given->len);
    append(widening, (IrInstruction){IR_JUMP, .targets = {widening->function->blocks->len}});
    widening->block = ir_block_new();
    g_ptr_array_add(widening->function->blocks, widening->block);
    append(widening, (IrInstruction){.kind = IR_RETURN});
}

bool widen_kernel(const Layouts *layouts, uint32_t function, const char *name, int lanes, GString *text,
                  bool *gains, Error *error) {
    g_autoptr(IrProgram) program = ir_new();
    g_autofree Held *held = g_new0(Held, layouts->module.bound);
    Widening widening = {layouts,      &layouts->module, program, ir_function_new("entry"),
                         .held = held, .error = error};
    g_ptr_array_add(program->functions, widening.function);
    g_autofree char *prefix = g_strdup_printf("rc_kernel%u", function);
    g_autoptr(GString) code = g_string_new(NULL);
    g_autoptr(GString) declarations = g_string_new(NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    widen_body(&widening, function, &(Arguments){&widening, prefix, code, declarations, names, 0, 0});
    g_autofree char *parameters = g_strconcat(declarations->str, "rc_tile_launch *launch", NULL);
    LanesKernel kernel = {0};
    if (widening.has_refused ||
        !lanes_write(program, (LanesEntry){prefix, lanes, parameters, "launch", &kernel}, code, error))
        return false;
    *gains = kernel.is_likely_to_gain;
    g_string_append_printf(text,
                           "%s\nkernel void " LANES_KERNEL_PREFIX "%s(%src_tile_launch launch) {\n"
                           "    rc_truth mask = rc_lanes_%s(&launch);\n"
                           "    if (rc_any(mask)) %s_entry(%s&launch, mask);\n}\n",
                           code->str, name, declarations->str, kernel.refills ? "to_refill" : "launched",
                           prefix, names->str);
    return true;
}
