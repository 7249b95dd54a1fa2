// Memory as words: of an array, which each lane has for itself, or at an address.
#include "widen/widening.h"

#define WORDS_AN_ACCESS 4
#define READ_OFFSET_LIMIT 256
// A longer copy between arrays is a loop.
#define MAX_UNROLLED_WORDS 64

static IrId int_of(Widening *widening, uint64_t number) {
    return whole_number(widening, IR_INT, number);
}

static IrId field_of(Widening *widening, IrId word, IrId shift, guint bytes) {
    return FORMULA(widening, IR_INT, "$0 >> $1 & $2", word, shift, int_of(widening, (1U << 8 * bytes) - 1));
}

// The bytes must be zeros so far.
static void put_field(Widening *widening, Parts *words, guint offset, IrId field) {
    IrId *word = &words->at[offset / 4];
    *word = offset % 4
                ? FORMULA(widening, IR_INT, "$0 | $1 << $2", *word, field, int_of(widening, offset % 4 * 8UL))
                : field;
}

Parts words_of(Widening *widening, Shape shape, const Parts *parts) {
    Parts words = {.count = (shape.count * shape.bytes + 3) / 4};
    for (guint i = 0; i < shape.count; i++) {
        IrId part = part_at(parts, i);
        if (shape.type == IR_BOOL) part = choose(widening, part, int_of(widening, 1), int_of(widening, 0));
        if (shape.type == IR_FLOAT) part = FORMULA(widening, IR_INT, "as_uint#($0)", part);
        if (shape.type == IR_DOUBLE) part = FORMULA(widening, IR_LONG, "as_ulong#($0)", part);
        if (shape.bytes < 8) {
            put_field(widening, &words, i * shape.bytes, part);
            continue;
        }
        put_field(widening, &words, i * 8, FORMULA(widening, IR_INT, "rc_convert#(uint, $0)", part));
        put_field(widening, &words, i * 8 + 4,
                  FORMULA(widening, IR_INT, "rc_convert#(uint, $0 >> 32)", part));
    }
    return words;
}

Parts parts_from_words(Widening *widening, Shape shape, const Parts *words) {
    Parts parts = {.count = shape.count};
    for (guint i = 0; i < shape.count; i++) {
        guint offset = i * shape.bytes;
        IrId part = part_at(words, offset / 4);
        if (shape.bytes < 4) part = field_of(widening, part, int_of(widening, offset % 4 * 8UL), shape.bytes);
        if (shape.bytes == 8)
            part = FORMULA(widening, IR_LONG, "rc_convert#(ulong, $0) | rc_convert#(ulong, $1) << 32", part,
                           part_at(words, offset / 4 + 1));
        if (shape.type == IR_BOOL) part = FORMULA(widening, IR_BOOL, "$0 != 0", part);
        if (shape.type == IR_FLOAT) part = FORMULA(widening, IR_FLOAT, "as_float#($0)", part);
        if (shape.type == IR_DOUBLE) part = FORMULA(widening, IR_DOUBLE, "as_double#($0)", part);
        parts.at[i] = part;
    }
    return parts;
}

static Place further(Place place, uint64_t bytes) {
    place.offset += bytes;
    return place;
}

// That of a private variable is only good for comparing.
IrId address_of(Widening *widening, Place place) {
    IrId offset = whole_number(widening, IR_LONG, place.offset);
    if (!place.array && !place.base) return offset;
    if (!place.array)
        return place.offset ? FORMULA(widening, IR_LONG, "$0 + $1", place.base, offset) : place.base;
    IrId start = place.is_private ? whole_number(widening, IR_LONG, (uint64_t)place.array << 32)
                                  : FORMULA(widening, IR_LONG, "(ulong)$0", place.array);
    return FORMULA(widening, IR_LONG, "$0 + $1 + rc_convert#(ulong, rc_convert#(int, $2))", start, offset,
                   place.base ? place.base : int_of(widening, 0));
}

// Lanes that are masked may hold any index, so it is kept within the array.
static IrId word_index(Widening *widening, Place place, guint words) {
    guint length = ir_value(widening->program, place.array)->words;
    guint last = length - MIN(words, length);
    if (!place.base) return int_of(widening, MIN(place.offset / 4, last));
    return FORMULA(widening, IR_INT, "rc_unsigned_min(($0 + $1) >> 2, $2)", place.base,
                   int_of(widening, place.offset), int_of(widening, last));
}

static IrId shift_in_word(Widening *widening, Place place) {
    if (!place.splits_words) return int_of(widening, place.offset % 4 * 8);
    return FORMULA(widening, IR_INT, "(($0 + $1) & 3) * 8", place.base, int_of(widening, place.offset));
}

static IrId load_word(Widening *widening, Place from) {
    IrId operands[] = {from.array, word_index(widening, from, 1)};
    const uint32_t *table = ir_value(widening->program, from.array)->table;
    if (table && !from.base) return int_of(widening, table[ir_value(widening->program, operands[1])->bits]);
    IrId word = new_variable(widening, IR_INT);
    append(widening, (IrInstruction){IR_LOAD, .result_count = 1, .results = &word, .operand_count = 2,
                                     .operands = operands});
    return word;
}

static void store_word(Widening *widening, Place to, IrId word) {
    IrId operands[] = {to.array, word_index(widening, to, 1), word};
    if (!to.is_private) refuse(widening, "it writes to a constant");
    append(widening, (IrInstruction){IR_STORE, .operand_count = 3, .operands = operands});
}

// How many of the bytes that are left one access can take.
static guint piece_bytes(Place place, guint done, guint left) {
    bool is_aligned = !place.array || (!place.splits_words && place.offset % 4 == 0);
    if (is_aligned && done % 4 == 0 && left >= 4) return place.array ? 4 : MIN(left / 4, WORDS_AN_ACCESS) * 4;
    return !place.array && left >= 2 ? 2 : 1;
}

static Parts read_piece(Widening *widening, Place from, guint bytes) {
    Parts words = {.count = MAX(bytes / 4, 1)};
    if (from.array) {
        words.at[0] = load_word(widening, from);
        if (bytes < 4) words.at[0] = field_of(widening, words.at[0], shift_in_word(widening, from), bytes);
        return words;
    }
    uint64_t offset = from.offset < READ_OFFSET_LIMIT ? from.offset : 0;
    IrId operands[] = {address_of(widening, further(from, -offset)), int_of(widening, offset)};
    for (guint i = 0; i < words.count; i++) words.at[i] = new_variable(widening, IR_INT);
    append(widening, (IrInstruction){IR_READ, .number = MIN(bytes, 4), .result_count = words.count,
                                     .results = words.at, .operand_count = 2, .operands = operands});
    return words;
}

Parts read_bytes(Widening *widening, Place from, guint bytes) {
    Parts words = {.count = (bytes + 3) / 4};
    bool is_null = from.is_private && !from.array;
    for (guint i = 0; is_null && i < words.count; i++) words.at[i] = int_of(widening, 0);
    for (guint done = 0, piece = 0; !is_null && done < bytes; done += piece) {
        piece = piece_bytes(from, done, bytes - done);
        Parts read = read_piece(widening, further(from, done), piece);
        for (guint i = 0; i < read.count; i++) put_field(widening, &words, done + 4 * i, read.at[i]);
    }
    return words;
}

static void write_piece(Widening *widening, Place to, guint bytes, const IrId *words) {
    static const char *const writes[] = {[1] = "*(global uchar *)$0 = (uchar)$1",
                                         [2] = "*(global rc_short_in_memory *)$0 = (ushort)$1",
                                         [4] = "*(global rc_word_in_memory *)$0 = $1",
                                         [8] = "rc_write($0, $1, $2)",
                                         [12] = "rc_write($0, $1, $2, $3)",
                                         [16] = "rc_write($0, $1, $2, $3, $4)"};
    if (to.array && bytes == 4) {
        store_word(widening, to, words[0]);
    } else if (to.array) {
        store_word(widening, to,
                   FORMULA(widening, IR_INT, "($0 & ~((uint#)(255) << $1)) | $2 << $1",
                           load_word(widening, to), shift_in_word(widening, to), words[0]));
    } else {
        IrId operands[1 + WORDS_AN_ACCESS] = {address_of(widening, to)};
        guint count = MAX(bytes / 4, 1);
        for (guint i = 0; i < count; i++) operands[1 + i] = words[i];
        append(widening, (IrInstruction){IR_LANE_ACTION, writes[bytes], .operand_count = 1 + count,
                                         .operands = operands});
    }
}

void write_bytes(Widening *widening, Place to, guint bytes, const Parts *words) {
    if (to.is_private && !to.array) return;
    for (guint done = 0, piece = 0; done < bytes; done += piece) {
        piece = piece_bytes(to, done, bytes - done);
        const IrId *first = &words->at[done / 4];
        IrId field = piece < 4 ? field_of(widening, *first, int_of(widening, done % 4 * 8UL), piece) : 0;
        write_piece(widening, further(to, done), piece, field ? &field : first);
    }
}

void copy_bytes(Widening *widening, Place to, Place from, uint64_t bytes) {
    uint64_t done = 0;
    uint64_t words = bytes / 4;
    bool are_aligned = piece_bytes(to, 0, 4) == 4 && piece_bytes(from, 0, 4) == 4;
    if (to.array && to.is_private && from.array && are_aligned && words > MAX_UNROLLED_WORDS &&
        words <= MIN(ir_value(widening->program, to.array)->words,
                     ir_value(widening->program, from.array)->words)) {
        IrId operands[] = {to.array, word_index(widening, to, (guint)words), from.array,
                           word_index(widening, from, (guint)words)};
        append(widening,
               (IrInstruction){IR_COPY, .number = (guint)words, .operand_count = 4, .operands = operands});
        done = words * 4;
    }
    for (guint piece = 0; done < bytes && !widening->has_refused; done += piece) {
        piece = (guint)MIN(bytes - done, 4UL * MAX_PARTS);
        Parts read = read_bytes(widening, further(from, done), piece);
        write_bytes(widening, further(to, done), piece, &read);
    }
}
