// The module's own variables, and an entry that fills them, calls the shader and returns its colour.
#include "spirv/from_spirv.h"

#include "spirv/lowering.h"

// As many as WebGL 2 promises for all of a fragment shader's uniforms together.
#define MAX_PORT_WORDS 896
#define COLOUR_WORDS 4

static void add_sampler(Lowering *lowering, const Instruction *variable, IrPort *port) {
    const LowerOptions *options = lowering->options;
    Pointer *pointer = &lowered(lowering, variable->id)->pointer;
    port->kind = PORT_SAMPLER;
    port->sampler = pointer->type->sampler;
    if (!port->is_used) return;
    if (pointer->type->length > 0)
        lowering_fail(lowering, "'%.100s' holds samplers in an array or a struct; declare each one alone",
                      port->name);
    pointer->storage = scalar_value(lowering, int_constant(lowering, lowering->mipmapped->len));
    bool is_mipmapped = !options->is_mipmapped || options->is_mipmapped(options->context, port->name);
    g_array_append_val(lowering->mipmapped, is_mipmapped);
}

static uint32_t *initial_words(Lowering *lowering, const Instruction *variable, guint count) {
    if (!operand_of(variable, 1) || count > MAX_SPLIT_WORDS) return NULL;
    uint32_t *words = g_new(uint32_t, count);
    Value initial = operand_value(lowering, variable, 1);
    for (guint i = 0; i < count; i++)
        words[i] = ir_value(lowering->program, part_of(lowering, initial, i))->bits;
    return words;
}

static void add_numbers(Lowering *lowering, const Instruction *variable, IrPort *port, IrFunction *entry) {
    Pointer pointer = lowered(lowering, variable->id)->pointer;
    const ModuleType *type = pointer.type;
    port->is_vector = type->opcode == SpvOpTypeVector || type->length == 0;
    port->is_signed = type->is_signed;
    port->initial = initial_words(lowering, variable, type->words);
    if (type->words > MAX_PORT_WORDS)
        lowering_fail(lowering, "'%.100s' holds over %d numbers; read them from a texture", port->name,
                      MAX_PORT_WORDS);
    for (guint i = 0; i < type->words && lowering_spend(lowering, 1); i++) {
        IrType word = module_word_type(lowering->module, type, i);
        g_array_append_val(port->types, word);
        if (!port->is_used) continue;
        IrId input = new_local(lowering, word);
        g_array_append_val(entry->inputs, input);
        ModuleType scalar = {.words = 1, .scalar = word};
        store(lowering, (Pointer){pointer.storage, &scalar, .offset = i}, scalar_value(lowering, input));
    }
}

static void add_port(Lowering *lowering, const Instruction *variable, IrFunction *entry) {
    const Usage *usage = &lowering->usage[variable->id];
    const ModuleType *type = lowered(lowering, variable->id)->pointer.type;
    if (type->words == 0) return;
    IrPort port = {.kind = operand_of(variable, 0) == SpvStorageClassInput ? PORT_INPUT : PORT_UNIFORM,
                   .name = g_strdup(module_name(lowering->module, variable->id)),
                   .is_used = usage->loads + usage->calls > 0,
                   .types = g_array_new(false, false, sizeof(IrType))};
    if (type->has_sampler)
        add_sampler(lowering, variable, &port);
    else
        add_numbers(lowering, variable, &port, entry);
    g_array_append_val(lowering->program->ports, port);
}

static bool holds_colour(const Lowering *lowering, const Instruction *variable) {
    const ModuleType *type = lowered(lowering, variable->id)->pointer.type;
    return operand_of(variable, 0) == SpvStorageClassOutput && type->words > 1 &&
           type->words <= COLOUR_WORDS && module_word_type(lowering->module, type, 0) == IR_FLOAT;
}

static void lower_constants(Lowering *lowering) {
    const Module *module = lowering->module;
    for (guint i = 0; i < module->instructions->len && !lowering->has_failed; i++) {
        const Instruction *instruction = module_instruction(module, i);
        if (instruction->opcode == SpvOpFunction) break;
        if (instruction->opcode == SpvOpUndef || module_is_constant(module, instruction->id))
            lower_constant(lowering, instruction);
    }
}

// Returns the variable that holds the colour, or NULL.
static const Instruction *lower_globals(Lowering *lowering, IrFunction *entry) {
    const Module *module = lowering->module;
    const Instruction *colour = NULL;
    for (guint i = 0; i < module->instructions->len && !lowering->has_failed; i++) {
        const Instruction *instruction = module_instruction(module, i);
        if (instruction->opcode == SpvOpFunction) break;
        if (instruction->opcode != SpvOpVariable) continue;
        lower_variable(lowering, instruction);
        SpvStorageClass class = operand_of(instruction, 0);
        if (class == SpvStorageClassUniformConstant || class == SpvStorageClassInput)
            add_port(lowering, instruction, entry);
        else if (class != SpvStorageClassPrivate && class != SpvStorageClassOutput)
            lowering_fail(lowering, "it has a block of uniforms or a buffer; declare each uniform alone");
        if (holds_colour(lowering, instruction) && colour)
            lowering_fail(lowering, "it has several outputs, and runcl draws one; leave out the others");
        if (holds_colour(lowering, instruction)) colour = instruction;
    }
    return colour;
}

static void finish_entry(Lowering *lowering, const Instruction *colour) {
    add_instruction(lowering, (IrInstruction){IR_CALL, .number = lowering->program->functions->len - 1});
    Value value = load(lowering, lowered(lowering, colour->id)->pointer);
    IrId results[COLOUR_WORDS + 1] = {[COLOUR_WORDS] = lowering->discarded};
    for (guint i = 0; i < COLOUR_WORDS; i++)
        results[i] = i < value.count ? part_of(lowering, value, i) : float_constant(lowering, i == 3);
    add_instruction(lowering,
                    (IrInstruction){IR_RETURN, .operand_count = G_N_ELEMENTS(results), .operands = results});
}

IrProgram *spirv_lower(Span words, const LowerOptions *options, Error *error) {
    g_auto(Module) module = {0};
    if (!module_read(&module, words, error)) return NULL;
    g_autofree Usage *usage = usage_find(&module);
    g_autofree Lowered *ids = g_new0(Lowered, module.bound);
    g_autoptr(GArray) mipmapped = g_array_new(false, false, sizeof(bool));
    g_autoptr(IrProgram) program = ir_new();
    Lowering lowering = {&module, usage, options, program, ids, .mipmapped = mipmapped, .error = error};
    lowering.discarded = ir_add_value(program, (IrValue){.type = IR_BOOL, .place = IR_GLOBAL});

    IrFunction *entry = ir_function_new("entry");
    GArray *block = lowering.block = ir_block_new();
    g_ptr_array_add(entry->blocks, block);
    lower_constants(&lowering);
    const Instruction *colour = lower_globals(&lowering, entry);
    if (!module_has_shader(&module)) lowering_fail_damaged(&lowering);
    if (!colour) lowering_fail(&lowering, "it has no colour; set gl_FragColor, or declare 'out vec4 color;'");
    lower_functions(&lowering);
    lowering.block = block;
    if (colour && !lowering.has_failed) finish_entry(&lowering, colour);
    g_ptr_array_add(program->functions, entry);
    return lowering.has_failed ? NULL : g_steal_pointer(&program);
}
