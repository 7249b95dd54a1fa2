// OpenCL's built-in functions, which are the instructions of OpenCL.std.
#include "widen/widening.h"

#include <spirv/unified1/OpenCL.std.h>

#define FIRST_ARGUMENT 2
#define FUNCTION_COUNT (OpenCLstd_UMad_hi + 1)
#define F(name) [OpenCLstd_##name]

// clang-format off
// Those that are a few instructions, for float and double or for any integer.
static const char *const short_functions[FUNCTION_COUNT] = {
    F(Fabs) = "rc_abs($0)", F(Floor) = "rc_floor($0)", F(Ceil) = "rc_ceil($0)", F(Trunc) = "rc_trunc($0)",
    F(Rint) = "rc_round($0)", F(Fmin) = "rc_min($0, $1)", F(Fmax) = "rc_max($0, $1)",
    F(FMin_common) = "$1 < $0 ? $1 : $0", F(FMax_common) = "$0 < $1 ? $1 : $0",
    F(FClamp) = "rc_min(rc_max($0, $1), $2)", F(Mad) = "$0 * $1 + $2", F(Mix) = "$0 + ($1 - $0) * $2",
    F(Native_divide) = "$0 / $1", F(Half_divide) = "$0 / $1", F(Native_recip) = "1 / $0", F(Half_recip) = "1 / $0",
    F(SMin) = "@1 < @0 ? $1 : $0", F(SMax) = "@0 < @1 ? $1 : $0",
    F(UMin) = "$1 < $0 ? $1 : $0", F(UMax) = "$0 < $1 ? $1 : $0",
    F(SClamp) = "@0 < @1 ? $1 : @2 < @0 ? $2 : $0", F(UClamp) = "$0 < $1 ? $1 : $2 < $0 ? $2 : $0",
    F(SAbs) = "@0 < 0 ? -$0 : $0", F(UAbs) = "$0",
    F(SMul24) = "$0 * $1", F(UMul24) = "$0 * $1", F(SMad24) = "$0 * $1 + $2", F(UMad24) = "$0 * $1 + $2",
};

// Those that runcl has inline for float.
static const char *const inline_functions[FUNCTION_COUNT] = {
    F(Sqrt) = "rc_sqrt($0)", F(Rsqrt) = "rc_inverse_sqrt($0)", F(Step) = "rc_step($0, $1)",
    F(Smoothstep) = "rc_smoothstep($0, $1, $2)", F(Copysign) = "rc_with_sign_of($0, $1)",
    F(Sinpi) = "rc_sine_of_half_turns($0)", F(Cospi) = "rc_cosine_of_half_turns($0)",
    F(Sign) = "$0 == 0 ? $0 : rc_sign($0)", F(Degrees) = "rc_degrees($0)", F(Radians) = "rc_radians($0)",
#define QUICK(name, formula) F(Native_##name) = (formula), F(Half_##name) = (formula)
    QUICK(sqrt, "rc_sqrt($0)"), QUICK(rsqrt, "rc_inverse_sqrt($0)"), QUICK(sin, "rc_sin($0)"),
    QUICK(cos, "rc_cos($0)"), QUICK(tan, "rc_tan($0)"), QUICK(exp, "rc_exp($0)"), QUICK(exp2, "rc_exp2($0)"),
    QUICK(exp10, "rc_exp2($0 * 3.32192809f)"), QUICK(log, "rc_log($0)"), QUICK(log2, "rc_log2($0)"),
    QUICK(log10, "rc_log2($0) * 0.301029996f"), QUICK(powr, "rc_pow($0, $1)"),
};

// The others are the device's own, on vectors.
static const char *const device_functions[FUNCTION_COUNT] = {
    F(Acos) = "acos($0)", F(Acosh) = "acosh($0)", F(Acospi) = "acospi($0)", F(Asin) = "asin($0)",
    F(Asinh) = "asinh($0)", F(Asinpi) = "asinpi($0)", F(Atan) = "atan($0)", F(Atan2) = "atan2($0, $1)",
    F(Atanh) = "atanh($0)", F(Atanpi) = "atanpi($0)", F(Atan2pi) = "atan2pi($0, $1)", F(Cbrt) = "cbrt($0)",
    F(Copysign) = "copysign($0, $1)", F(Cos) = "cos($0)", F(Cosh) = "cosh($0)", F(Cospi) = "cospi($0)",
    F(Erfc) = "erfc($0)", F(Erf) = "erf($0)", F(Exp) = "exp($0)", F(Exp2) = "exp2($0)", F(Exp10) = "exp10($0)",
    F(Expm1) = "expm1($0)", F(Fdim) = "fdim($0, $1)", F(Fma) = "fma($0, $1, $2)", F(Fmod) = "fmod($0, $1)",
    F(Hypot) = "hypot($0, $1)", F(Ilogb) = "ilogb($0)", F(Ldexp) = "ldexp($0, @1)", F(Lgamma) = "lgamma($0)",
    F(Log) = "log($0)", F(Log2) = "log2($0)", F(Log10) = "log10($0)", F(Log1p) = "log1p($0)", F(Logb) = "logb($0)",
    F(Maxmag) = "maxmag($0, $1)", F(Minmag) = "minmag($0, $1)", F(Nan) = "nan($0)",
    F(Nextafter) = "nextafter($0, $1)", F(Pow) = "pow($0, $1)", F(Pown) = "pown($0, @1)", F(Powr) = "powr($0, $1)",
    F(Remainder) = "remainder($0, $1)", F(Rootn) = "rootn($0, @1)", F(Round) = "round($0)", F(Rsqrt) = "rsqrt($0)",
    F(Sin) = "sin($0)", F(Sinh) = "sinh($0)", F(Sinpi) = "sinpi($0)", F(Sqrt) = "sqrt($0)", F(Tan) = "tan($0)",
    F(Tanh) = "tanh($0)", F(Tanpi) = "tanpi($0)", F(Tgamma) = "tgamma($0)", F(Degrees) = "degrees($0)",
    F(Radians) = "radians($0)", F(Step) = "step($0, $1)", F(Smoothstep) = "smoothstep($0, $1, $2)",
    F(Sign) = "sign($0)", F(Bitselect) = "bitselect($0, $1, $2)",

    F(SAbs_diff) = "abs_diff(@0, @1)", F(UAbs_diff) = "abs_diff(%0, %1)",
    F(SAdd_sat) = "add_sat(@0, @1)", F(UAdd_sat) = "add_sat(%0, %1)",
    F(SSub_sat) = "sub_sat(@0, @1)", F(USub_sat) = "sub_sat(%0, %1)",
    F(SHadd) = "hadd(@0, @1)", F(UHadd) = "hadd(%0, %1)", F(SRhadd) = "rhadd(@0, @1)", F(URhadd) = "rhadd(%0, %1)",
    F(SMul_hi) = "mul_hi(@0, @1)", F(UMul_hi) = "mul_hi(%0, %1)",
    F(SMad_hi) = "mad_hi(@0, @1, @2)", F(UMad_hi) = "mad_hi(%0, %1, %2)",
    F(SMad_sat) = "mad_sat(@0, @1, @2)", F(UMad_sat) = "mad_sat(%0, %1, %2)",
    F(S_Upsample) = "upsample(%0, %1)", F(U_Upsample) = "upsample(%0, %1)",
    F(Clz) = "clz(%0)", F(Rotate) = "rotate(%0, %1)", F(Popcount) = "popcount($0)",
};
// clang-format on

static Parts argument(Widening *widening, const Instruction *call, guint index) {
    return operand_parts(widening, call, FIRST_ARGUMENT + index);
}

// Of the first `count` arguments.
static Parts apply(Widening *widening, const Instruction *call, guint count, const char *text, guint cost) {
    Instruction shorter = *call;
    shorter.operand_count = MIN(FIRST_ARGUMENT + count, call->operand_count);
    return apply_to_each(widening, &shorter, FIRST_ARGUMENT, (Operation){text, cost});
}

static IrId root_of(Widening *widening, IrType type, IrId square) {
    return add_formula(widening, type, COST_SEVERAL, type == IR_FLOAT ? "rc_sqrt($0)" : "sqrt($0)",
                       (IrId[3]){square});
}

static Parts length_of(Widening *widening, IrType type, Parts vector) {
    if (vector.count == 1) return (Parts){1, {FORMULA(widening, type, "rc_abs($0)", vector.at[0])}};
    return (Parts){1, {root_of(widening, type, sum_of_products(widening, type, &vector, &vector))}};
}

static Parts difference(Widening *widening, IrType type, Parts a, Parts b) {
    for (guint i = 0; i < a.count; i++) a.at[i] = FORMULA(widening, type, "$0 - $1", a.at[i], part_at(&b, i));
    return a;
}

// A vector of zeros stays as it is.
static Parts normalized(Widening *widening, IrType type, Parts vector) {
    IrId length = length_of(widening, type, vector).at[0];
    IrId scale = add_formula(widening, type, COST_SEVERAL, "$0 == 0 ? $0 : 1 / $0", (IrId[3]){length});
    for (guint i = 0; i < vector.count; i++)
        vector.at[i] = FORMULA(widening, type, "$0 * $1", vector.at[i], scale);
    return vector;
}

static Parts cross(Widening *widening, IrType type, Parts a, Parts b) {
    Parts result = {a.count, {[3] = whole_number(widening, type, 0)}};
    for (guint i = 0; i < 3; i++) {
        IrId minus = FORMULA(widening, type, "$0 * $1", part_at(&a, (i + 2) % 3), part_at(&b, (i + 1) % 3));
        result.at[i] = FORMULA(widening, type, "$0 * $1 - $2", part_at(&a, (i + 1) % 3),
                               part_at(&b, (i + 2) % 3), minus);
    }
    return result;
}

static bool widen_geometry(Widening *widening, const Instruction *call, Parts *result) {
    uint32_t function = operand_of(call, 1);
    if (function < OpenCLstd_Cross || function > OpenCLstd_Fast_normalize) return false;
    IrType type = shape_of_type(widening, call->type).type;
    Parts first = argument(widening, call, 0);
    if (function == OpenCLstd_Cross)
        *result = cross(widening, type, first, argument(widening, call, 1));
    else if (function == OpenCLstd_Normalize || function == OpenCLstd_Fast_normalize)
        *result = normalized(widening, type, first);
    else if (function == OpenCLstd_Length || function == OpenCLstd_Fast_length)
        *result = length_of(widening, type, first);
    else
        *result = length_of(widening, type, difference(widening, type, first, argument(widening, call, 1)));
    return true;
}

// A function of one argument that gives a second result through a pointer.
static Parts with_second_result(Widening *widening, const Instruction *call, const char *first,
                                const char *second) {
    Parts stored = apply(widening, call, 1, second, COST_CALL);
    store_parts(widening, held_of(widening, operand_of(call, FIRST_ARGUMENT + 1))->place,
                shape_of_type(widening, call->type), &stored);
    return apply(widening, call, 1, first, COST_CALL);
}

// The element that vloadn() and its like begin at, whose index is the argument `index`.
static Place element_place(Widening *widening, const Instruction *call, guint index, guint stride) {
    return advanced(widening, held_of(widening, operand_of(call, FIRST_ARGUMENT + index + 1))->place,
                    argument(widening, call, index).at[0],
                    operand_shape(widening, call, FIRST_ARGUMENT + index), stride);
}

static Parts load_halves(Widening *widening, const Instruction *call, bool is_aligned) {
    guint count = shape_of_type(widening, call->type).count;
    Place from = element_place(widening, call, 0, 2 * (is_aligned && count == 3 ? 4 : count));
    Parts parts = load_parts(widening, from, (Shape){IR_INT, 2, count});
    for (guint i = 0; i < count; i++)
        parts.at[i] =
            add_formula(widening, IR_FLOAT, COST_CALL, "rc_from_half($0, $0)", (IrId[3]){parts.at[i]});
    return parts;
}

static void store_halves(Widening *widening, const Instruction *call, bool is_aligned) {
    Parts parts = argument(widening, call, 0);
    if (operand_shape(widening, call, FIRST_ARGUMENT).type != IR_FLOAT)
        refuse(widening, "it stores doubles as halves");
    for (guint i = 0; i < parts.count; i++)
        parts.at[i] =
            add_formula(widening, IR_INT, COST_CALL, "rc_to_half($0, (uint#)(16))", (IrId[3]){parts.at[i]});
    Place to = element_place(widening, call, 1, 2 * (is_aligned && parts.count == 3 ? 4 : parts.count));
    store_parts(widening, to, (Shape){IR_INT, 2, parts.count}, &parts);
}

static bool widen_access(Widening *widening, const Instruction *call, Parts *result) {
    uint32_t function = operand_of(call, 1);
    if (function == OpenCLstd_Vloadn) {
        Shape shape = shape_of_type(widening, call->type);
        *result = load_parts(widening, element_place(widening, call, 0, shape.count * shape.bytes), shape);
    } else if (function == OpenCLstd_Vstoren) {
        Shape shape = operand_shape(widening, call, FIRST_ARGUMENT);
        Parts parts = argument(widening, call, 0);
        store_parts(widening, element_place(widening, call, 1, shape.count * shape.bytes), shape, &parts);
    } else if (function == OpenCLstd_Vload_half || function == OpenCLstd_Vload_halfn ||
               function == OpenCLstd_Vloada_halfn) {
        *result = load_halves(widening, call, function == OpenCLstd_Vloada_halfn);
    } else if (function == OpenCLstd_Vstore_half || function == OpenCLstd_Vstore_halfn ||
               function == OpenCLstd_Vstorea_halfn) {
        store_halves(widening, call, function == OpenCLstd_Vstorea_halfn);
    } else {
        return function == OpenCLstd_Prefetch;
    }
    return true;
}

static Parts widen_function(Widening *widening, const Instruction *call) {
    uint32_t function = MIN(operand_of(call, 1), FUNCTION_COUNT);
    Shape shape = facts_of(widening->layouts, call->type)->shape;
    bool is_float = shape.type == IR_FLOAT;
    switch (function) {
    case OpenCLstd_Select:
        if (shape.count > 1) return apply(widening, call, 3, "@2 < 0 ? $1 : $0", COST_SIMPLE);
        return apply(widening, call, 3, "$2 != 0 ? $1 : $0", COST_SIMPLE);
    case OpenCLstd_Fract: return with_second_result(widening, call, "rc_fraction($0)", "rc_floor($0)");
    case OpenCLstd_Sincos: return with_second_result(widening, call, "sin($0)", "cos($0)");
    case OpenCLstd_Modf:
        return with_second_result(
            widening, call, "copysign(rc_abs($0) == INFINITY ? 0 : $0 - rc_trunc($0), $0)", "rc_trunc($0)");
    case OpenCLstd_Printf: refuse(widening, "it prints"); break;
    case FUNCTION_COUNT: break;
    default:
        if (short_functions[function])
            return apply(widening, call, 3, short_functions[function], COST_SIMPLE);
        if (is_float && inline_functions[function])
            return apply(widening, call, 3, inline_functions[function], COST_SEVERAL);
        if (device_functions[function])
            return apply(widening, call, 3, device_functions[function], COST_CALL);
    }
    refuse(widening, "it calls a function that lanes lack, such as frexp, remquo or shuffle");
    return (Parts){0};
}

bool widen_library(Widening *widening, const Instruction *instruction, Parts *result) {
    if (instruction->opcode != SpvOpExtInst) return false;
    if (!widen_geometry(widening, instruction, result) && !widen_access(widening, instruction, result))
        *result = widen_function(widening, instruction);
    return true;
}
