#include "source/habits.h"

#include "source/habit_names.h"
#include "source/surroundings.h"

#define SCALAR_TYPE "(u?(char|short|int|long)|float|double|bool)"
#define VECTOR_TYPE "(u?(char|short|int|long)|float|double|half)(2|3|4|8|16)"
#define ANY_TYPE SCALAR_TYPE "|" VECTOR_TYPE

static const char double_literal_cure[] =
    "a number such as 0.5 is a double here; write 0.5f (and M_PI_F for M_PI), or pass --cl-options "
    "-cl-single-precision-constant";
static const char out_parameter_cure[] =
    "for an out, inout or & parameter, take a pointer: declare 'float3 *color', assign to *color, and pass "
    "&color";

// In a program that has doubles of its own, they may be the cause, and the compiler's option would spoil
// them.
static bool is_due_to_double_literal(const Outline *outline, TokenSpan span) {
    return !outline_has_name(outline, "double") &&
           span_has(outline, span, "(\\d+\\.\\d*|\\.\\d+|\\d+(?=[eE]))([eE][-+]?\\d+)?|M_(?!\\w*_[FH]$)\\w+");
}

static bool is_users_own(const Outline *outline, Token name) {
    return outline_functions(outline, name) || typedef_of(outline, name).kind != TOKEN_END;
}

static const char *cure_for_foreign_name(const Complaint *complaint) {
    Token name = complaint_token(complaint, 0);
    bool is_field = token_matches(complaint_token(complaint, -1), "\\.|->");
    if (!complaint->quotes_token || is_field || is_users_own(complaint->outline, name) ||
        complaint_says(complaint, "redefinition") || complaint_says(complaint, "variable"))
        return NULL;
    return cure_for_name(name, complaint_token(complaint, 1));
}

// 0 unless it is a built-in function whose arguments may all have one type.
static int argument_count_of(Token name) {
    if (token_matches(name, "a?(sin|cos|tan)h?|r?sqrt|cbrt|exp(2|10)?|log(2|10)?|fabs|floor|ceil|round|trunc|"
                            "sign|radians|degrees|length|normalize"))
        return 1;
    if (token_matches(name, "f?min|f?max|powr?|step|fmod|atan2|hypot|copysign|dot|cross|distance")) return 2;
    return token_matches(name, "mix|clamp|smoothstep|mad|fma") ? 3 : 0;
}

static const char *cure_for_call(const Complaint *complaint) {
    const Outline *outline = complaint->outline;
    // Under --fast-math some functions are macros, and the place is that of the argument too many.
    bool is_of_macro = complaint_says(complaint, "macro invocation");
    guint at = is_of_macro ? enclosing_bracket(outline, complaint->at) - 1 : complaint->at;
    Token name = outline_token(outline, at);
    if (!(complaint->quotes_token || is_of_macro) || !token_is(outline_token(outline, at + 1), "(") ||
        is_users_own(outline, name))
        return NULL;
    List arguments = list_at(outline, at + 1);
    if (token_is(name, "fract") && arguments.count == 1)
        return "OpenCL's fract takes a second argument, a pointer; for fract(x), write x - floor(x)";
    if (token_is(name, "atan") && arguments.count == 2) return "for atan(y, x), write atan2(y, x)";
    if (token_is(name, "abs") && arguments.count == 1)
        return "abs is for integers; for floats, write fabs(x)";
    if (token_matches(name, "(mul|mad)24") && complaint_says(complaint, "ambiguous"))
        return "mul24 and mad24 take ints, and get_global_id() gives a size_t; cast it to int, or pass -D "
               "'mul24(a,b)=((a)*(b))'";
    if (arguments.count == 0 || arguments.count != argument_count_of(name)) return NULL;
    if (token_is(name, "mix") && arguments.last_compares)
        return "to choose components by a comparison, write select(a, b, a < b) in place of mix";
    if (complaint_says(complaint, "ambiguous") && !arguments.has_integer &&
        is_due_to_double_literal(outline, arguments.span))
        return double_literal_cure;
    return "give all the arguments one type, as in max(x, 0.0f), sin((float)i) or pow(v, (float3)(2.2f))";
}

static const char *cure_for_constructor(const Complaint *complaint) {
    if (!complaint_says(complaint, "expected")) return NULL;
    // At the start of a statement it reads as a declaration, which goes wrong inside the parentheses.
    int offset =
        token_is(complaint_token(complaint, -1), "(") && complaint_token(complaint, 0).kind == TOKEN_NUMBER
            ? -2
            : 0;
    Token name = complaint_token(complaint, offset);
    Token next = complaint_token(complaint, offset + 1);
    Token meaning = name.kind == TOKEN_NAME ? typedef_of(complaint->outline, name) : (Token){0};
    Token type = meaning.kind == TOKEN_END ? name : meaning;
    if (token_is(next, "[") && token_matches(type, ANY_TYPE))
        return "fill an array with braces, as in float a[2] = {1, 2}";
    if (!token_is(next, "(")) return NULL;
    if (token_matches(type, VECTOR_TYPE))
        return "a vector's type goes in parentheses; for float2(a, b), write (float2)(a, b)";
    if (token_matches(type, SCALAR_TYPE))
        return "a cast's type goes in parentheses; for float(i), write (float)(i)";
    return token_is(meaning, "}") ? "make a struct with braces; for Hit(a, b), write (Hit){a, b}" : NULL;
}

static const char *cure_for_parameter(const Complaint *complaint) {
    Token token = complaint_token(complaint, 0);
    Token before = complaint_token(complaint, -1);
    if (complaint_token(complaint, 1).kind != TOKEN_NAME) return NULL;
    if (token_is(token, "&") && token_matches(before, ANY_TYPE)) return out_parameter_cure;
    if (token_matches(token, "in|out|varying") &&
        enclosing_bracket(complaint->outline, complaint->at) == outline_length(complaint->outline))
        return "a kernel has no in or out variables; include <runcl/pixel.h> and write RC_SHADER(at) { "
               "return color; }, where at.uv counts from the top left";
    if (!token_matches(before, "[(,]|const")) return NULL;
    if (token_is(token, "in")) return "parameters are always copied in; remove 'in'";
    return token_matches(token, "out|inout") ? out_parameter_cure : NULL;
}

static const char *cure_for_reserved_word(const Complaint *complaint) {
    for (int offset = -1; offset <= 0; offset++)
        if (token_matches(complaint_token(complaint, offset), "half|kernel|local|global|constant|private") &&
            token_matches(complaint_token(complaint, offset - 1), ANY_TYPE) &&
            token_is_mark(complaint_token(complaint, offset + 1), "=[;,)"))
            return "half, kernel, local, global, constant and private are keywords; choose another name";
    return NULL;
}

static const char *cure_for_declaration(const Complaint *complaint) {
    const Outline *outline = complaint->outline;
    Token name = complaint_token(complaint, 0);
    const GArray *overloads = outline_functions(outline, name);
    if (overloads && overloads->len > 1 && complaint_says(complaint, "conflicting"))
        return "functions cannot share a name; rename one, or put __attribute__((overloadable)) before each";
    TokenSpan statement = statement_around(outline, complaint->at);
    guint bracket = enclosing_bracket(outline, complaint->at);
    if (complaint_says(complaint, "size_t") && complaint_says(complaint, "kernel param"))
        return "a kernel cannot take a size_t; declare it as uint, or pass -D size_t=uint";
    bool is_about_memory = complaint_says(complaint, "address space");
    if (is_about_memory && span_has(outline, statement, "(__)?kernel") &&
        complaint_says(complaint, "pointer"))
        return "a kernel's pointer says where its memory is; write global float *data";
    if (bracket < outline_length(outline)) return NULL;
    if (is_about_memory && !span_has(outline, statement, "(__)?(constant|local)"))
        return "outside a function, write constant float x = 1; if it must change, declare it in the kernel "
               "and "
               "pass a pointer to it";
    if (complaint_says(complaint, "compile-time constant"))
        return "outside a function, a value cannot call a function; make it a #define, or move it into one";
    return NULL;
}

static const char *cure_for_swizzle(const Complaint *complaint) {
    int offset = token_is(complaint_token(complaint, 0), ".") ? 1 : 0;
    Token letters = complaint_token(complaint, offset);
    if (!token_is(complaint_token(complaint, offset - 1), ".")) return NULL;
    if (complaint_says(complaint, "component name") &&
        token_matches(letters, "[rgba]{1,4}|[stpq]{1,4}|[uv]{1,4}"))
        return "components are x, y, z and w; write .xyz for .rgb, .w for .a, and .xy for .st";
    QuotedType type = complaint->types[0];
    bool is_number = type.width == 1 && (type.element == ELEMENT_FLOAT || type.element == ELEMENT_INTEGER);
    return is_number && token_matches(letters, "x{2,4}|r{2,4}")
               ? "a scalar has no components; for x.xxx, write (float3)(x)"
               : NULL;
}

static const char *cure_for_vector_types(const Complaint *complaint) {
    bool is_first_wider = complaint->types[0].width >= complaint->types[1].width;
    QuotedType vector = complaint->types[is_first_wider ? 0 : 1];
    QuotedType other = complaint->types[is_first_wider ? 1 : 0];
    if (vector.width < 2) return NULL;
    if (token_matches(complaint_token(complaint, 0), "if|while|for|do") && vector.element == ELEMENT_INTEGER)
        return "comparing vectors gives a vector; write all(a == b) or any(a != b)";
    if (other.element == ELEMENT_OTHER || other.element == ELEMENT_POINTER) return NULL;
    if (other.width == 1 && vector.element == ELEMENT_FLOAT && other.element == ELEMENT_DOUBLE)
        return is_due_to_double_literal(complaint->outline,
                                        statement_around(complaint->outline, complaint->at))
                   ? double_literal_cure
                   : "a double does not mix with a vector of floats; write 0.5f for 0.5, or cast, as in v * "
                     "(float)d";
    if (other.width > 1 && other.width != vector.width)
        return "vectors must be equally long; shorten one as in v.xy, or extend one as in (float3)(p, 0)";
    if (vector.element == other.element || (other.width == 1 && vector.element != ELEMENT_INTEGER))
        return NULL;
    if (vector.is_comparison || other.is_comparison)
        return "comparing vectors gives -1 for true; for 1 and 0, write select((float3)(0), (float3)(1), a < "
               "b)";
    return "neither a cast nor an operator converts a vector; write convert_float2(pixel) or convert_int2(p)";
}

static const char *cure_for_other_types(const Complaint *complaint) {
    Token token = complaint_token(complaint, 0);
    ElementKind first = complaint->types[0].element;
    ElementKind second = complaint->types[1].element;
    bool has_float = first == ELEMENT_FLOAT || first == ELEMENT_DOUBLE || second == ELEMENT_FLOAT ||
                     second == ELEMENT_DOUBLE;
    if (token_matches(token, "%=?") && has_float)
        return "% is for integers; for floats, write fmod(x, y), or x - y * floor(x / y) for GLSL's mod";
    if (token_matches(token, "\\*=?") && complaint_says(complaint, "rc_mat"))
        return "matrices have no operators; write rc_mat3_apply(m, v) for m * v, rc_mat3_apply_transposed(m, "
               "v) "
               "for v * m, and rc_mat3_multiply(a, b) for a * b";
    if (complaint_says(complaint, "pointer to integer"))
        return "an integer cannot hold a pointer; declare a pointer, as in float2 *p = &v, or read through "
               "it "
               "with *p; for the address as a number, write (intptr_t)p";
    return NULL;
}

// Hosts define such names when they build.
static const char *cure_for_missing_macro(const Complaint *complaint) {
    Token name = complaint_token(complaint, 0);
    bool looks_like_macro = token_matches(name, "(?!CLK_|M_)[A-Z][A-Z0-9_]{2,}");
    return looks_like_macro && complaint->quotes_token && complaint_says(complaint, "undeclared")
               ? "if its host defines this name, pass -D NAME=VALUE"
               : NULL;
}

// These are about lines that give no tokens.
static const char *cure_for_directive(const Complaint *complaint) {
    if (g_regex_match_simple("cannot find '(c?math|c?std(io|lib|int|bool|def)|float|limits|cuda\\w*)(\\.h)?'",
                             complaint->message, G_REGEX_RAW, 0))
        return "OpenCL C has no standard headers, and its math functions and printf need none; remove the "
               "line";
    if (g_regex_match_simple("^ *# *(version|extension)\\b", complaint->line, G_REGEX_RAW, 0))
        return "#version and #extension are GLSL's; remove the line";
    return NULL;
}

// Without its type, a vector is C's comma operator.
static const char *cure_for_comma(const Complaint *complaint) {
    const Outline *outline = complaint->outline;
    guint open = enclosing_bracket(outline, complaint->at);
    // The place is that of an operand, or of a part of it.
    while (token_is(outline_token(outline, open), "(")) {
        Token before = outline_token(outline, open - 1);
        bool is_value = token_is(before, "return") || token_is_mark(before, "=+-*/(,?:<>");
        List list = list_at(outline, open);
        if (is_value && list.count >= 2)
            return span_has(outline, list.span, "[-+*/%&|^]?=|\\+\\+|--")
                       ? NULL
                       : "(a, b, c) without a type is just c; for a vector, write (float3)(a, b, c)";
        open = enclosing_bracket(outline, open);
    }
    return NULL;
}

static bool is_about_unused_value(const char *message) {
    return strstr(message, "comma operator") || strstr(message, "result unused") ||
           strstr(message, "ignoring return value");
}

const char *cure_for_error(const Complaint *complaint) {
    if (is_about_unused_value(complaint->message)) return cure_for_comma(complaint); // under -Werror
    const char *(*const rules[])(const Complaint *) = {
        cure_for_foreign_name,  cure_for_call,         cure_for_constructor, cure_for_parameter,
        cure_for_reserved_word, cure_for_declaration,  cure_for_swizzle,     cure_for_other_types,
        cure_for_vector_types,  cure_for_missing_macro};
    const char *cure = cure_for_directive(complaint);
    if (complaint_token(complaint, 0).kind == TOKEN_END) return cure;
    for (size_t i = 0; i < G_N_ELEMENTS(rules) && !cure; i++) cure = rules[i](complaint);
    return cure;
}

// Older compilers only warn of a function that they do not know, and leave the error to the linker.
bool warning_may_have_cure(const char *message, bool build_failed) {
    return is_about_unused_value(message) || (build_failed && strstr(message, "implicit"));
}

const char *cure_for_warning(const Complaint *complaint) {
    return is_about_unused_value(complaint->message) ? cure_for_comma(complaint)
                                                     : cure_for_foreign_name(complaint);
}

const char *cure_for_link_error(const Outline *outline, const char *log, guint *at) {
    g_autoptr(GRegex) regex =
        g_regex_new("(?:Unresolved extern function '|Cannot find symbol )(\\w+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, log, 0, &match)) return NULL;
    g_autofree char *name = g_match_info_fetch(match, 1);
    for (*at = 0; *at < outline_length(outline); ++*at)
        if (token_is(outline_token(outline, *at), name))
            return cure_for_name(outline_token(outline, *at), outline_token(outline, *at + 1));
    return NULL;
}
