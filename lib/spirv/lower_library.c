// GLSL's built-in functions, which are the instructions of GLSL.std.450.
#include "spirv/lowering.h"

#include <spirv/unified1/GLSL.std.450.h>

#define FIRST_ARGUMENT 2

// Those that work on each component alone.
// clang-format off
static const char *const functions[GLSLstd450Count] = {
    [GLSLstd450Round] = "round", [GLSLstd450RoundEven] = "round", [GLSLstd450Trunc] = "trunc",
    [GLSLstd450Floor] = "floor", [GLSLstd450Ceil] = "ceil", [GLSLstd450Fract] = "fract",
    [GLSLstd450FAbs] = "abs", [GLSLstd450SAbs] = "signed_abs",
    [GLSLstd450FSign] = "sign", [GLSLstd450SSign] = "signed_sign",
    [GLSLstd450Radians] = "radians", [GLSLstd450Degrees] = "degrees",
    [GLSLstd450Sin] = "sin", [GLSLstd450Cos] = "cos", [GLSLstd450Tan] = "tan",
    [GLSLstd450Asin] = "asin", [GLSLstd450Acos] = "acos", [GLSLstd450Atan] = "atan",
    [GLSLstd450Atan2] = "atan2",
    [GLSLstd450Sinh] = "sinh", [GLSLstd450Cosh] = "cosh", [GLSLstd450Tanh] = "tanh",
    [GLSLstd450Asinh] = "asinh", [GLSLstd450Acosh] = "acosh", [GLSLstd450Atanh] = "atanh",
    [GLSLstd450Pow] = "pow", [GLSLstd450Exp] = "exp", [GLSLstd450Log] = "log",
    [GLSLstd450Exp2] = "exp2", [GLSLstd450Log2] = "log2", [GLSLstd450Ldexp] = "ldexp",
    [GLSLstd450Sqrt] = "sqrt", [GLSLstd450InverseSqrt] = "inverse_sqrt",
    [GLSLstd450FMin] = "min", [GLSLstd450UMin] = "unsigned_min", [GLSLstd450SMin] = "signed_min",
    [GLSLstd450FMax] = "max", [GLSLstd450UMax] = "unsigned_max", [GLSLstd450SMax] = "signed_max",
    [GLSLstd450FClamp] = "clamp", [GLSLstd450UClamp] = "unsigned_clamp", [GLSLstd450SClamp] = "signed_clamp",
    [GLSLstd450FMix] = "mix", [GLSLstd450Step] = "step", [GLSLstd450SmoothStep] = "smoothstep",
    [GLSLstd450Fma] = "multiply_add", [GLSLstd450FindILsb] = "lowest_bit",
    [GLSLstd450FindUMsb] = "highest_bit", [GLSLstd450FindSMsb] = "signed_highest_bit",
};

// Those that put the components into the fields of one word, or take them out.
static const char *const packings[GLSLstd450Count] = {
    [GLSLstd450PackSnorm4x8] = "to_snorm", [GLSLstd450PackSnorm2x16] = "to_snorm",
    [GLSLstd450PackUnorm4x8] = "to_unorm", [GLSLstd450PackUnorm2x16] = "to_unorm",
    [GLSLstd450PackHalf2x16] = "to_half",
    [GLSLstd450UnpackSnorm4x8] = "from_snorm", [GLSLstd450UnpackSnorm2x16] = "from_snorm",
    [GLSLstd450UnpackUnorm4x8] = "from_unorm", [GLSLstd450UnpackUnorm2x16] = "from_unorm",
    [GLSLstd450UnpackHalf2x16] = "from_half",
};
// clang-format on

static Value pack(Lowering *lowering, const char *name, Value vector) {
    guint count = CLAMP(vector.count, 1, 4);
    IrId width = int_constant(lowering, 32 / count);
    IrId word = int_constant(lowering, 0);
    for (guint i = 0; i < count; i++) {
        IrId field = COMPUTE(lowering, IR_INT, name, part_of(lowering, vector, i), width);
        word = COMPUTE(lowering, IR_INT, "with_bit_field", word, field,
                       int_constant(lowering, i * 32 / count), width);
    }
    return scalar_value(lowering, word);
}

static Value unpack(Lowering *lowering, const char *name, IrId word, guint count) {
    Value result = new_value(lowering, count);
    for (guint i = 0; i < result.count; i++) {
        IrId width = int_constant(lowering, 32 / count);
        IrId field =
            COMPUTE(lowering, IR_INT, "bit_field", word, int_constant(lowering, i * 32 / count), width);
        result.parts[i] = REAL(lowering, name, field, width);
    }
    return result;
}

static Value length_of(Lowering *lowering, Value vector) {
    if (vector.count == 1) return EACH_REAL(lowering, "abs", 1, vector);
    return scalar_value(lowering, REAL(lowering, "sqrt", dot_product(lowering, vector, vector)));
}

static Value scaled(Lowering *lowering, Value vector, IrId factor) {
    return EACH_REAL(lowering, "*", vector.count, vector, scalar_value(lowering, factor));
}

static Value cross(Lowering *lowering, Value a, Value b) {
    Value result = new_value(lowering, 3);
    for (guint i = 0; i < 3; i++) {
        IrId plus = REAL(lowering, "*", part_of(lowering, a, (i + 1) % 3), part_of(lowering, b, (i + 2) % 3));
        IrId minus =
            REAL(lowering, "*", part_of(lowering, a, (i + 2) % 3), part_of(lowering, b, (i + 1) % 3));
        result.parts[i] = REAL(lowering, "-", plus, minus);
    }
    return result;
}

static Value face_forward(Lowering *lowering, Value normal, Value incident, Value reference) {
    IrId faces = COMPUTE(lowering, IR_BOOL, "<", dot_product(lowering, reference, incident),
                         float_constant(lowering, 0));
    return EACH_REAL(lowering, "?", normal.count, scalar_value(lowering, faces), normal,
                     EACH_REAL(lowering, "-", normal.count, normal));
}

static Value reflect(Lowering *lowering, Value incident, Value normal) {
    IrId twice = REAL(lowering, "*", float_constant(lowering, 2), dot_product(lowering, normal, incident));
    return EACH_REAL(lowering, "-", incident.count, incident, scaled(lowering, normal, twice));
}

static Value refract(Lowering *lowering, Value incident, Value normal, IrId ratio) {
    IrId zero = float_constant(lowering, 0);
    IrId cosine = dot_product(lowering, normal, incident);
    IrId squared = REAL(lowering, "refracted_cosine_squared", cosine, ratio);
    IrId root = REAL(lowering, "sqrt", squared);
    IrId along_normal = REAL(lowering, "multiply_add", ratio, cosine, root);
    Value kept = scaled(lowering, incident, ratio);
    Value bent = EACH_REAL(lowering, "-", incident.count, kept, scaled(lowering, normal, along_normal));
    IrId is_reflected = COMPUTE(lowering, IR_BOOL, "<", squared, zero);
    return EACH_REAL(lowering, "?", incident.count, scalar_value(lowering, is_reflected),
                     scalar_value(lowering, zero), bent);
}

static Value split_fraction(Lowering *lowering, const Instruction *instruction) {
    Value value = operand_value(lowering, instruction, FIRST_ARGUMENT);
    Value whole = EACH_REAL(lowering, "trunc", value.count, value);
    store(lowering, lowered(lowering, operand_of(instruction, FIRST_ARGUMENT + 1))->pointer, whole);
    return EACH_REAL(lowering, "-", value.count, value, whole);
}

static Value lower_geometry(Lowering *lowering, const Instruction *instruction, const Value arguments[4]) {
    Value a = arguments[0];
    Value b = arguments[1];
    const ModuleType *type = module_type_of(lowering->module, operand_of(instruction, FIRST_ARGUMENT));
    guint side = CLAMP(type->length, 2, 4);
    switch (operand_of(instruction, 1)) {
    case GLSLstd450Length: return length_of(lowering, a);
    case GLSLstd450Distance: return length_of(lowering, EACH_REAL(lowering, "-", a.count, a, b));
    case GLSLstd450Normalize:
        return scaled(lowering, a, REAL(lowering, "inverse_sqrt", dot_product(lowering, a, a)));
    case GLSLstd450Cross: return cross(lowering, a, b);
    case GLSLstd450FaceForward: return face_forward(lowering, a, b, arguments[2]);
    case GLSLstd450Reflect: return reflect(lowering, a, b);
    case GLSLstd450Refract: return refract(lowering, a, b, part_of(lowering, arguments[2], 0));
    case GLSLstd450Determinant: return scalar_value(lowering, determinant(lowering, a, side));
    case GLSLstd450MatrixInverse: return inverse(lowering, a, side);
    default:
        lowering_fail(lowering,
                      "it calls a function that WebGL 2 lacks, such as frexp; keep to GLSL ES 3.00");
        return a;
    }
}

bool lower_library(Lowering *lowering, const Instruction *instruction, Value *result) {
    if (instruction->opcode != SpvOpExtInst) return false;
    uint32_t function =
        operand_of(instruction, 1) < GLSLstd450Count ? operand_of(instruction, 1) : GLSLstd450Bad;
    if (function == GLSLstd450Modf) {
        *result = split_fraction(lowering, instruction);
        return true;
    }
    Value arguments[4] = {operand_value(lowering, instruction, FIRST_ARGUMENT)};
    for (guint i = 1; i < 4 && FIRST_ARGUMENT + i < instruction->operand_count; i++)
        arguments[i] = operand_value(lowering, instruction, FIRST_ARGUMENT + i);
    const ModuleType *type = result_type(lowering, instruction);
    IrType scalar = module_word_type(lowering->module, type, 0);
    if (functions[function])
        *result = compute_each(lowering, scalar, functions[function], type->words, arguments);
    else if (packings[function] && scalar == IR_INT)
        *result = pack(lowering, packings[function], arguments[0]);
    else if (packings[function])
        *result = unpack(lowering, packings[function], part_of(lowering, arguments[0], 0), type->words);
    else
        *result = lower_geometry(lowering, instruction, arguments);
    return true;
}
