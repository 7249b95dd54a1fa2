#include "app/expect_buffers.h"

#include "sink/destination.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

BufferVerdicts buffer_verdicts_new(const Job *flags) {
    return (BufferVerdicts){flags, g_new0(BufferVerdict, flags->command.expected_buffers->len)};
}

static const BufferFile *file_of(const BufferVerdicts *verdicts, const BufferComparison *comparison) {
    return verdicts->flags->command.expected_buffers->pdata[comparison->expectation];
}

static char *reference_path(const BufferVerdicts *verdicts, const BufferComparison *comparison) {
    Destination references = destination_of_name(file_of(verdicts, comparison)->path);
    return destination_path(&references, comparison->frame);
}

static void print_first_difference(const BufferComparison *comparison, const char *name) {
    printf("; first %s[", name);
    for (int axis = 0; axis < comparison->index.rank; axis++)
        printf("%s%zu", axis ? ", " : "", comparison->index.axes[axis]);
    printf("]%s%s is %s, expected %s", *comparison->field ? "." : "", comparison->field, comparison->value,
           comparison->expected);
}

static void print_comparison(const BufferVerdicts *verdicts, const BufferComparison *comparison) {
    const BufferFile *file = file_of(verdicts, comparison);
    g_autofree char *path = reference_path(verdicts, comparison);
    printf("%s: %s '%s'", path, buffer_comparison_passed(comparison) ? "matches" : "differs from",
           file->name);
    if (comparison->frame > 0 && !destination_of_name(file->path).is_numbered)
        printf(" in frame %d", comparison->frame);

    if (*comparison->misfit) {
        printf(": %s\n", comparison->misfit);
    } else {
        printf(": %" PRIu64 " of %" PRIu64 " values differ", comparison->differing, comparison->values);
        if (comparison->differing > 0) print_first_difference(comparison, file->name);
        if (comparison->has_floats)
            printf("; largest difference %.3g, tolerance %g", comparison->largest_difference,
                   comparison->tolerance);
        putchar('\n');
    }
    fflush(stdout);
}

void buffer_verdicts_take(BufferVerdicts *verdicts, const BufferComparison *comparison) {
    BufferVerdict *verdict = &verdicts->each[comparison->expectation];
    bool passed = buffer_comparison_passed(comparison);
    if (verdict->frames_failed == 0 &&
        (!passed || comparison->largest_difference >= verdict->worst.largest_difference))
        verdict->worst = *comparison;
    verdict->frames++;
    verdict->frames_failed += !passed;
    if (!verdicts->flags->command.json) print_comparison(verdicts, comparison);
}

bool buffer_verdicts_finish(const BufferVerdicts *verdicts, Error *error) {
    bool all_passed = true;
    for (guint i = 0; i < verdicts->flags->command.expected_buffers->len; i++) {
        const BufferVerdict *verdict = &verdicts->each[i];
        if (verdict->frames_failed == 0) continue;
        all_passed = false;
        if (error->status == STATUS_OK)
            *error = (Error){.status = STATUS_FAULT_FOUND};
        else
            error_append(error, "; ");
        g_autofree char *path = reference_path(verdicts, &verdict->worst);
        error_append(error, "%s: the buffer '%s' differs", path, file_of(verdicts, &verdict->worst)->name);
        if (verdict->frames > 1)
            error_append(error, " (%d of %d frames differ)", verdict->frames_failed, verdict->frames);
    }
    if (!all_passed) error_append(error, "; add --save NAME=FILE.npy to see all that a buffer holds");
    return all_passed;
}

// The values are texts, because JSON has no NaN, and many of its readers round 64-bit integers.
static json_t *first_difference_to_json(const BufferComparison *comparison) {
    json_t *index = json_array();
    for (int axis = 0; axis < comparison->index.rank; axis++)
        json_array_append_new(index, json_integer((json_int_t)comparison->index.axes[axis]));
    return json_pack("{so so? ss ss}", "index", index, "field",
                     *comparison->field ? json_text(comparison->field) : NULL, "value", comparison->value,
                     "expected", comparison->expected);
}

static json_t *verdict_to_json(const BufferVerdicts *verdicts, const BufferVerdict *verdict) {
    const BufferComparison *worst = &verdict->worst;
    g_autofree char *path = reference_path(verdicts, worst);
    json_t *members = json_pack("{so so sb si si}", "buffer", json_text(file_of(verdicts, worst)->name),
                                "reference", json_text(path), "passed", verdict->frames_failed == 0, "frame",
                                worst->frame, "differing_frames", verdict->frames_failed);
    if (*worst->misfit) {
        json_object_set_new(members, "error", json_text(worst->misfit));
        return members;
    }
    json_object_update_new(
        members, json_pack("{sI sI sf so? so?}", "values", (json_int_t)worst->values, "differing_values",
                           (json_int_t)worst->differing, "tolerance",
                           worst->has_floats ? worst->tolerance : 0, "largest_difference",
                           isfinite(worst->largest_difference) ? json_real(worst->largest_difference) : NULL,
                           "first", worst->differing > 0 ? first_difference_to_json(worst) : NULL));
    return members;
}

void buffer_verdicts_to_json(const BufferVerdicts *verdicts, json_t *report) {
    g_autoptr(json_t) list = json_array();
    for (guint i = 0; i < verdicts->flags->command.expected_buffers->len; i++)
        if (verdicts->each[i].frames > 0)
            json_array_append_new(list, verdict_to_json(verdicts, &verdicts->each[i]));
    if (json_array_size(list) > 0) json_object_set(report, "comparisons", list);
}

void buffer_verdicts_clear(BufferVerdicts *verdicts) {
    g_free(verdicts->each);
}
