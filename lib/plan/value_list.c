// value_list(): finds the elements in JSON, and the axes around them.
#include "plan/value.h"

#include "base/file.h"
#include "base/pages.h"

#include <string.h>

// One component of a vector, as opposed to a whole one such as "#fff" or "1,2,3".
static bool is_lane(const json_t *json) {
    if (json_is_string(json)) return !strpbrk(json_string_value(json), "#,");
    return json_is_number(json) || json_is_boolean(json);
}

// How many levels of arrays lie around the elements, at most 3. A vector takes the innermost level itself.
static int list_axes(json_t *json, const Type *element, size_t lengths[3]) {
    int axes = 0;
    for (; axes < 3 && json_is_array(json); json = json_array_get(json, 0)) {
        json_t *first = json_array_get(json, 0);
        if (element->lanes > 4 && json_array_size(json) * json_array_size(first) == (size_t)element->lanes &&
            is_lane(json_array_get(first, 0)))
            break;
        bool is_element = element->kind == TYPE_NUMBER ? element->lanes > 1 && is_lane(first)
                                                       : axes > 0 && !json_is_object(first);
        if (is_element) break;
        lengths[axes++] = json_array_size(json);
    }
    return axes;
}

static bool collect(json_t *json, int axes, const size_t *lengths, GPtrArray *items, Error *error) {
    if (axes == 0) {
        g_ptr_array_add(items, json);
        return true;
    }
    if (json_array_size(json) != lengths[0])
        return fail(error, STATUS_USAGE, "the rows differ in length; give each %zu values", lengths[0]);
    for (size_t i = 0; i < lengths[0]; i++)
        if (!collect(json_array_get(json, i), axes - 1, lengths + 1, items, error)) return false;
    return true;
}

// Brings "1,2,3" and a flat array of vectors' components into the form of one item an element.
static json_t *as_items(json_t *json, const Type *element) {
    if (element->kind != TYPE_NUMBER) return json_incref(json);
    g_auto(GStrv) words = json_is_string(json) ? g_strsplit(json_string_value(json), ",", 0) : NULL;
    size_t lanes = words && *words && **words == '#' ? 1 : (size_t)element->lanes;
    size_t given = words ? g_strv_length(words) : json_array_size(json);
    if (given % lanes != 0 || (!words && (lanes == 1 || !is_lane(json_array_get(json, 0)))))
        return json_incref(json);
    json_t *items = json_array();
    json_t *item = items;
    for (size_t i = 0; i < given; i++) {
        if (lanes > 1 && i % lanes == 0) json_array_append_new(items, item = json_array());
        json_array_append_new(item, words ? json_string_nocheck(g_strstrip(words[i]))
                                          : json_incref(json_array_get(json, i)));
    }
    return items;
}

static GBytes *read_list(const Setting *setting, json_t *json, const Type *element, Extent *extent,
                         Error *error) {
    g_autoptr(json_t) nested = as_items(json, element);
    size_t lengths[3] = {0};
    int axes = list_axes(nested, element, lengths);
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    if (!collect(nested, axes, lengths, items, error)) return NULL;
    *extent = (Extent){{items->len}};
    for (int i = 0; i < axes; i++) extent->axes[i] = lengths[axes - 1 - i];
    g_autoptr(GBytes) data = pages_new(items->len * element->bytes, error);
    for (guint i = 0; data && i < items->len; i++) {
        uint8_t *bytes = (uint8_t *)pages_data(data) + i * element->bytes;
        if (value_fill(setting, items->pdata[i], element, bytes, NULL, error)) continue;
        error_prefix(error, "element %u", i);
        return NULL;
    }
    return g_steal_pointer(&data);
}

GBytes *value_list(const Setting *setting, json_t *json, const Type *element, Extent *extent, Error *error) {
    GBytes *data = read_list(setting, json, element, extent, error);
    if (data || element->kind != TYPE_STRUCT || !json_is_array(json)) return data;

    // What is no list of structs may be the fields of a single one, in order.
    g_autoptr(GBytes) single = pages_new(element->bytes, error);
    if (!single || !value_fill(setting, json, element, pages_data(single), NULL, &(Error){0})) return NULL;
    *extent = (Extent){{1}};
    return g_steal_pointer(&single);
}
