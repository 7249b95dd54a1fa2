#include "timing/likeness.h"

#include "image/compare.h"

#include <inttypes.h>
#include <math.h>

static json_t *compare_pictures(const Image *first, const Image *second, GString *text, Error *error) {
    if (first->width != second->width || first->height != second->height) {
        g_string_append(text, "The pictures differ in size; to compare them, add --size.");
        return json_pack("{ss sb}", "compared", "pictures", "same", false);
    }
    g_auto(Comparison) comparison = {0};
    if (!compare_images(&(Comparand){.render = second, .reference = first}, &comparison, error)) return NULL;
    double levels = comparison.largest_levels;
    uint64_t width = (uint64_t)first->width;
    if (comparison.passed) {
        g_string_append(text, "The pictures are the same.");
    } else {
        g_string_append_printf(text, "The pictures differ in %" PRIu64 " of %" PRIu64 " pixels, ",
                               comparison.differing, width * (uint64_t)first->height);
        if (isfinite(levels))
            g_string_append_printf(text, "by up to %.4g levels", levels);
        else
            g_string_append(text, "and only one has a NaN or an infinity");
        g_string_append_printf(text, " at %" PRIu64 ",%" PRIu64 ".", comparison.largest_at % width,
                               comparison.largest_at / width);
    }
    return json_pack("{ss sb sI so? so?}", "compared", "pictures", "same", comparison.passed,
                     "differing_pixels", (json_int_t)comparison.differing, "largest_difference",
                     isfinite(levels) ? json_real(levels) : NULL, "psnr",
                     isfinite(comparison.psnr_db) ? json_real(comparison.psnr_db) : NULL);
}

static const HashedBuffer *find_buffer(const Times *job, const char *name) {
    for (guint i = 0; i < job->buffers->len; i++) {
        const HashedBuffer *buffer = &g_array_index(job->buffers, HashedBuffer, i);
        if (g_str_equal(buffer->name, name)) return buffer;
    }
    return NULL;
}

static json_t *compare_buffers(const Times *first, const Times *second, GString *text) {
    json_t *buffers = json_object();
    bool are_all_same = true;
    for (guint i = 0; i < first->buffers->len; i++) {
        const HashedBuffer *buffer = &g_array_index(first->buffers, HashedBuffer, i);
        const HashedBuffer *other = find_buffer(second, buffer->name);
        if (!other) continue;
        bool is_same = g_str_equal(buffer->contents.text, other->contents.text);
        g_string_append_printf(text, "%sThe buffer '%s' %s.", json_object_size(buffers) ? " " : "",
                               buffer->name, is_same ? "is the same" : "differs");
        json_object_set_new(buffers, buffer->name, json_boolean(is_same));
        are_all_same &= is_same;
    }
    bool has_any = json_object_size(buffers) > 0;
    if (!has_any)
        g_string_append(text, "The sources share no picture and no buffer, so nothing is compared.");
    return json_pack("{ss so? so}", "compared", "buffers", "same",
                     has_any ? json_boolean(are_all_same) : NULL, "buffers", buffers);
}

json_t *likeness_of(const Timer *first, const Timer *second, GString *text, Error *error) {
    if (first->job->has_picture && second->job->has_picture)
        return compare_pictures(&first->picture, &second->picture, text, error);
    return compare_buffers(first->job, second->job, text);
}
