// Images. kernels/lanes/images.h reads them, and the device writes them, for one lane at a time.
#include "widen/widening.h"

typedef struct {
    IrId at[8];
    guint count;
} Operands;

static const char *image_of(Widening *widening, const Instruction *instruction) {
    const char *image = held_of(widening, operand_of(instruction, 0))->image;
    if (!image) refuse_instruction(widening, instruction);
    return image ? image : "";
}

// Adds the vector to the operands, and returns it as OpenCL C.
static const char *vector_text(Widening *widening, const Instruction *instruction, guint index,
                               bool is_signed, Operands *operands) {
    Parts parts = operand_parts(widening, instruction, index);
    const char *type = shape_type_name(operand_shape(widening, instruction, index), is_signed);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < MIN(parts.count, 4); i++) {
        g_string_append_printf(text, "%s(%s)$%u", i ? ", " : "", type, operands->count);
        operands->at[operands->count++] = parts.at[i];
    }
    return kept_text(widening, "(%s%.0u)(%s)", type, parts.count > 1 ? parts.count : 0, text->str);
}

// "f", "i" or "ui".
static const char *suffix_of(Widening *widening, const Instruction *write) {
    if (operand_shape(widening, write, 2).type == IR_FLOAT) return "f";
    uint32_t given = operand_of(write, 3);
    if (!(given & (SpvImageOperandsSignExtendMask | SpvImageOperandsZeroExtendMask)))
        refuse(widening, "llvm-spirv does not tell whether its image's integers have a sign");
    return given & SpvImageOperandsSignExtendMask ? "i" : "ui";
}

// A place in whole texels is as good as a float, since no image is 2^24 texels wide.
static Parts read_image(Widening *widening, const Instruction *read) {
    const uint32_t float_one = 0x3f800000;
    Shape shape = shape_of_type(widening, read->type);
    const Held *image = held_of(widening, operand_of(read, 0));
    Parts place = operand_parts(widening, read, 1);
    bool is_whole = operand_shape(widening, read, 1).type == IR_INT;
    IrId sampler = image->sampler ? image->sampler : whole_number(widening, IR_INT, 0);
    if (is_whole) sampler = FORMULA(widening, IR_INT, "$0 & RC_SAMPLER_ADDRESSING", sampler);
    if (!image->image || shape.count != 4 || shape.bytes != 4) refuse_instruction(widening, read);
    Operands operands = {{whole_number(widening, IR_INT, image->image_number), sampler,
                          whole_number(widening, IR_INT, shape.type == IR_FLOAT ? float_one : 1),
                          whole_number(widening, IR_INT, place.count > 2 ? 3 : 2)},
                         4};
    for (guint i = 0; i < 3; i++)
        operands.at[operands.count++] =
            is_whole ? FORMULA(widening, IR_FLOAT, "rc_from_signed($0)", part_at(&place, i))
                     : part_at(&place, i);
    Parts words = {.count = 4};
    for (guint i = 0; i < 4; i++) words.at[i] = new_variable(widening, IR_INT);
    append(widening, (IrInstruction){IR_TEXTURE, "read_image", .result_count = 4, .results = words.at,
                                     .operand_count = operands.count, .operands = operands.at});
    return parts_from_words(widening, shape, &words);
}

static void write_image(Widening *widening, const Instruction *write) {
    const char *suffix = suffix_of(widening, write);
    Operands operands = {0};
    const char *place = vector_text(widening, write, 1, true, &operands);
    const char *texel = vector_text(widening, write, 2, *suffix == 'i', &operands);
    const char *text =
        kept_text(widening, "write_image%s(%s, %s, %s)", suffix, image_of(widening, write), place, texel);
    append(widening,
           (IrInstruction){IR_LANE_ACTION, text, .operand_count = operands.count, .operands = operands.at});
}

static Parts image_size(Widening *widening, const Instruction *query) {
    static const char *const sides[] = {"width", "height", "depth"};
    Parts size = {.count = MIN(shape_of_type(widening, query->type).count, 3)};
    for (guint i = 0; i < size.count && i < G_N_ELEMENTS(sides); i++)
        size.at[i] =
            FORMULA(widening, IR_INT,
                    kept_text(widening, "(uint)get_image_%s(%s)", sides[i], image_of(widening, query)), 0);
    return size;
}

bool widen_image(Widening *widening, const Instruction *instruction, Held *result) {
    switch (instruction->opcode) {
    case SpvOpSampledImage:
        *result = *held_of(widening, operand_of(instruction, 0));
        result->sampler = held_of(widening, operand_of(instruction, 1))->sampler;
        if (!result->sampler) refuse_instruction(widening, instruction);
        break;
    case SpvOpImageSampleExplicitLod:
    case SpvOpImageRead: result->parts = read_image(widening, instruction); break;
    case SpvOpImageWrite: write_image(widening, instruction); break;
    case SpvOpImageQuerySize:
    case SpvOpImageQuerySizeLod: result->parts = image_size(widening, instruction); break;
    default: return false;
    }
    return true;
}
