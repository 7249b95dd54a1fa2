#include "spirv/literal.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define TABLE_WORDS_A_LINE 8

static void write_float(uint32_t bits, GString *text) {
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.9g", number);
    if (isnormal(number) || number == 0)
        g_string_append_printf(text, signbit(number) ? "(%s%sf)" : "%s%sf", digits,
                               strpbrk(digits, ".e") ? "" : ".0");
    else
        g_string_append_printf(text, "as_float(%uu)", bits);
}

void literal_write(const IrValue *constant, GString *text) {
    switch (constant->type) {
    case IR_FLOAT: write_float((uint32_t)constant->bits, text); break;
    case IR_BOOL: g_string_append_c(text, constant->bits ? '1' : '0'); break;
    case IR_LONG: g_string_append_printf(text, "%" PRIu64 "ul", constant->bits); break;
    case IR_DOUBLE: g_string_append_printf(text, "as_double(%" PRIu64 "ul)", constant->bits); break;
    default: g_string_append_printf(text, "%uu", (uint32_t)constant->bits);
    }
}

void literal_write_table(const IrValue *constant, const char *prefix, IrId id, GString *text) {
    g_string_append_printf(text, "\nconstant uint %s_table%u[] = {", prefix, id);
    for (guint i = 0; i < constant->words; i++)
        g_string_append_printf(text, "%s%uu,", i % TABLE_WORDS_A_LINE ? " " : "\n    ", constant->table[i]);
    g_string_append(text, "\n};\n");
}
