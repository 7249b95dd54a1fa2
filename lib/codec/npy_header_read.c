#include "codec/decoder.h"
#include "codec/npy_header.h"

#define MAX_NESTING 100 // of records; it bounds the stack

#define fail_header(error) fail_damaged(error, ".npy", "its header is not as NumPy writes it")

// Skips white space, then takes `text` if it comes next.
static bool take(Cursor *cursor, const char *text) {
    while (cursor->at < cursor->end && g_ascii_isspace(*cursor->at)) cursor->at++;
    return cursor_take(cursor, text);
}

// A text in quotes, for g_free(); NULL if none comes next.
static char *take_string(Cursor *cursor) {
    take(cursor, "u"); // Python 2 wrote it
    if (!take(cursor, "'") && !take(cursor, "\"")) return NULL;
    const char *start = cursor->at;
    const char *end = memchr(start, start[-1], cursor_left(cursor));
    if (!end) return NULL;
    cursor->at = end + 1;
    return g_strndup(start, (size_t)(end - start));
}

static bool read_shape(Cursor *cursor, Shape *shape, Error *error) {
    if (!take(cursor, "(")) return fail_damaged(error, ".npy", "its header has no shape");
    *shape = (Shape){0};
    while (!take(cursor, ")")) {
        int64_t length = cursor_integer(cursor);
        if (length < 0) return fail_damaged(error, ".npy", "its shape is impossible");
        if (shape->rank == ARRAY_MAX_RANK)
            return fail(error, STATUS_USAGE, "the array has more than %d dimensions; reshape it",
                        ARRAY_MAX_RANK);
        shape->axes[shape->rank++] = (size_t)length;
        cursor_take(cursor, "L"); // Python 2 wrote it
        take(cursor, ",");
    }
    return true;
}

// An axis of 0 must not hide that the others are too long.
static bool check_size(size_t offset, size_t item_bytes, const Shape *shape, Error *error) {
    size_t bytes = item_bytes;
    bool fits = true;
    for (int axis = 0; axis < shape->rank; axis++)
        fits = fits && g_size_checked_mul(&bytes, bytes, MAX(shape->axes[axis], 1));
    return (fits && g_size_checked_add(&bytes, bytes, offset)) ||
           fail_damaged(error, ".npy", "its shape is impossible");
}

// Reads a type such as "<f4". Padding, "|V4", becomes a record with no members.
static Field *field_of_code(const char *code, bool is_nameless, NpyHeader *header, Error *error) {
    Cursor cursor = {code, code + strlen(code)};
    const bool is_big_endian = *code == '>';
    if (*code && strchr("<>|=", *code)) cursor.at++;
    const char kind = cursor_left(&cursor) ? *cursor.at++ : '?';
    const int64_t bytes = cursor_integer(&cursor);
    if (kind == 'V' && is_nameless && bytes >= 0) return field_new_record((size_t)bytes);

    char name[32];
    // Booleans pass for signed bytes, because unsigned ones stand for 255ths in an image.
    g_snprintf(name, sizeof name, "%c%d", kind == 'b' ? 'i' : kind, (int)MIN(bytes, 99) * 8);
    Scalar type = SCALAR_U8;
    if (cursor_left(&cursor) == 0 && scalar_find(name, &type)) {
        Field *number = field_new_number(type);
        number->is_big_endian = is_big_endian;
        header->has_big_endian |= is_big_endian;
        header->has_booleans |= kind == 'b';
        return number;
    }
    const char *what = "an unusual dtype";
    if (kind == 'c') what = "complex numbers";
    if (kind == 'O') what = "Python objects";
    if (kind == 'U' || kind == 'S') what = "text";
    error_set(error, STATUS_USAGE,
              "the array holds %s; save integers, floats or booleans, for example a.astype('float32')", what);
    return NULL;
}

static Field *read_type(Cursor *cursor, int depth, bool is_nameless, NpyHeader *header, Error *error);

// A name is 'x', or ('title', 'x'). For g_free().
static char *take_name(Cursor *cursor) {
    if (!take(cursor, "(")) return take_string(cursor);
    g_autofree char *title = take_string(cursor);
    g_autofree char *name = title && take(cursor, ",") ? take_string(cursor) : NULL;
    return take(cursor, ")") ? g_steal_pointer(&name) : NULL;
}

// Reads (name, type) or (name, type, shape), and puts it at the record's end.
static bool read_member(Cursor *cursor, int depth, Field *record, NpyHeader *header, Error *error) {
    g_autofree char *name = take(cursor, "(") ? take_name(cursor) : NULL;
    if (!name || !take(cursor, ",")) return fail_header(error);
    g_autoptr(Field) member = read_type(cursor, depth + 1, !*name, header, error);
    if (!member) return fail_in(error, "field '%.100s'", name);
    take(cursor, ",");
    if (!take(cursor, ")")) {
        if (!read_shape(cursor, &member->shape, error)) return false;
        if (!take(cursor, ")")) return fail_header(error);
    }
    if (!check_size(record->item_bytes, member->item_bytes, &member->shape, error)) return false;

    member->offset = record->item_bytes;
    record->item_bytes += field_bytes(member);
    if (!*name || field_bytes(member) == 0) return true;
    member->name = g_steal_pointer(&name);
    g_ptr_array_add(record->members, g_steal_pointer(&member));
    return true;
}

static bool check_names_differ(const Field *record, Error *error) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < record->members->len; i++)
        if (!g_hash_table_add(names, ((Field *)record->members->pdata[i])->name))
            return fail_damaged(error, ".npy", "two fields have the same name");
    return true;
}

static bool read_members(Cursor *cursor, int depth, Field *record, NpyHeader *header, Error *error) {
    if (depth > MAX_NESTING)
        return fail(error, STATUS_USAGE, "records are nested more than %d deep; flatten them", MAX_NESTING);
    while (!take(cursor, "]")) {
        if (!read_member(cursor, depth, record, header, error)) return false;
        take(cursor, ",");
    }
    return check_names_differ(record, error);
}

static Field *read_type(Cursor *cursor, int depth, bool is_nameless, NpyHeader *header, Error *error) {
    if (take(cursor, "[")) {
        g_autoptr(Field) record = field_new_record(0);
        return read_members(cursor, depth, record, header, error) ? g_steal_pointer(&record) : NULL;
    }
    g_autofree char *code = take_string(cursor);
    return field_of_code(code ? code : "", is_nameless, header, error);
}

static bool read_dictionary(Cursor *cursor, NpyHeader *header, Error *error) {
    bool has_shape = false;
    if (!take(cursor, "{")) return fail_header(error);
    while (!take(cursor, "}")) {
        g_autofree char *key = take_string(cursor);
        if (!key || !take(cursor, ":")) return fail_header(error);
        if (g_str_equal(key, "descr") && !header->item) {
            header->item = read_type(cursor, 0, false, header, error);
            if (!header->item) return false;
        } else if (g_str_equal(key, "shape")) {
            has_shape = read_shape(cursor, &header->shape, error);
            if (!has_shape) return false;
        } else if (g_str_equal(key, "fortran_order") && take(cursor, "True")) {
            header->is_fortran = true;
        } else {
            // The value of any other key is one word.
            while (cursor->at < cursor->end && *cursor->at != ',' && *cursor->at != '}') cursor->at++;
        }
        take(cursor, ",");
    }
    if (!header->item || header->item->item_bytes == 0)
        return fail_damaged(error, ".npy", "its header has no dtype");
    if (!has_shape) return fail_damaged(error, ".npy", "its header has no shape");
    return check_size(0, header->item->item_bytes, &header->shape, error);
}

bool npy_header_read(Cursor *cursor, NpyHeader *header, Error *error) {
    *header = (NpyHeader){0};
    if (cursor_take(cursor, "PK"))
        return fail(error, STATUS_USAGE, "this is an .npz archive; save one array with numpy.save()");
    if (!cursor_take(cursor, NPY_MAGIC))
        return fail(error, STATUS_USAGE, "not a .npy file; write it with numpy.save()");
    if (cursor_left(cursor) < 6) return fail_damaged(error, ".npy", ENDS_EARLY);
    const int version = (uint8_t)*cursor->at;
    if (version < 1 || version > 3) return fail_damaged(error, ".npy", "its version is not 1, 2 or 3");
    const size_t length_bytes = version == 1 ? 2 : 4;
    const size_t length = (size_t)scalar_load(version == 1 ? SCALAR_U16 : SCALAR_U32, cursor->at + 2);
    cursor->at += 2 + length_bytes;
    if (cursor_left(cursor) < length) return fail_damaged(error, ".npy", ENDS_EARLY);

    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *end = cursor->at + length; cursor->at < end; cursor->at++) {
        // Before version 3 it is Latin-1, whose bytes are Unicode's first characters.
        if (version < 3)
            g_string_append_unichar(text, (uint8_t)*cursor->at);
        else
            g_string_append_c(text, *cursor->at);
    }
    return read_dictionary(&(Cursor){text->str, text->str + text->len}, header, error);
}
