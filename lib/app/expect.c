#include "app/expect.h"

#include "base/file.h"
#include "image/compare.h"
#include "image/convert.h"
#include "sink/destinations.h"
#include "sink/picture_file.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static char *reference_path(const Job *flags, int frame) {
    Destination references = destination_of_name(flags->command.expect);
    return destination_path(&references, frame);
}

// Levels with an unusual white are decoded to floats, which would be compared without the tone curve.
static bool restore_integers(Image *reference, Error *error) {
    if (reference->type != SCALAR_F32 || !image_stored_white(reference)) return true;
    Image levels;
    if (!image_new(&levels, reference->width, reference->height, SCALAR_U16, reference->channels, error))
        return false;
    image_convert(reference, &levels, NULL, 0, NULL);
    image_clear(reference);
    *reference = levels;
    return true;
}

static bool read_reference(Expectation *expectation, int frame, Error *error) {
    const Job *flags = expectation->command->flags;
    if (expectation->reference.top_row &&
        (frame == expectation->reference_frame || !destination_of_name(flags->command.expect).is_numbered))
        return true;
    image_clear(&expectation->reference);
    expectation->reference_frame = frame;
    g_autofree char *path = reference_path(flags, frame);
    g_autoptr(GBytes) content = refuse_overwriting_input(flags, path, error) ? file_map(path, error) : NULL;
    if (!content || !decode_image(content, path, &expectation->reference, error)) return false;
    if (expectation->reference.first_of)
        return fail(error, STATUS_USAGE, "%s has several %s; save the reference as a file of its own", path,
                    expectation->reference.first_of);
    return restore_integers(&expectation->reference, error);
}

// NAME=FILE passes for a picture's name unless it ends in .npy.
static bool check_names_no_buffer(const char *reference, Error *error) {
    bool may_be_picture = destination_of_name(reference).is_numbered
                              ? decode_knows_extension(reference)
                              : g_file_test(reference, G_FILE_TEST_EXISTS);
    if (may_be_picture || !g_regex_match_simple("^[A-Za-z_]\\w*=.", reference, G_REGEX_RAW, 0)) return true;
    int name_length = (int)strcspn(reference, "=");
    return fail(
        error, STATUS_USAGE,
        "cannot read %s: there is no such picture, and references for buffers are .npy files; make one "
        "with --save %.*s=FILE.npy, or with numpy.save()",
        reference, name_length, reference);
}

bool expect_open(Expectation *expectation, Error *error) {
    const Job *flags = expectation->command->flags;
    bool is_numbered = destination_of_name(flags->command.expect).is_numbered;
    g_autofree char *first = reference_path(flags, flags->picture.first_frame);
    if (!check_names_no_buffer(flags->command.expect, error)) return false;
    if (is_numbered && flags->picture.end_frame == 1 && !g_file_test(first, G_FILE_TEST_EXISTS))
        return true; // a pragma may yet choose another first frame
    for (int frame = flags->picture.end_frame - 1; is_numbered && frame > flags->picture.first_frame;
         frame--) {
        g_autofree char *path = reference_path(flags, frame);
        g_autoptr(GBytes) content =
            refuse_overwriting_input(flags, path, error) ? file_map(path, error) : NULL;
        if (!content) return false;
    }
    return read_reference(expectation, flags->picture.first_frame, error);
}

static json_t *finite_or_null(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *comparison_to_json(const Comparison *comparison, int frame) {
    json_t *members =
        json_pack("{sb si so sI so}", "passed", comparison->passed, "frame", frame, "largest_difference",
                  finite_or_null(comparison->largest_levels), "differing_pixels",
                  (json_int_t)comparison->differing, "psnr", finite_or_null(comparison->psnr_db));
    if (comparison->allows_noise)
        json_object_update_new(
            members, json_pack("{sI sI so so}", "outliers", (json_int_t)comparison->outliers,
                               "outliers_allowed", (json_int_t)comparison->outliers_allowed, "brightness",
                               finite_or_null(comparison->brightness), "brightness_allowed",
                               finite_or_null(comparison->brightness_allowed)));
    return members;
}

static void print_comparison(const Comparison *comparison, const char *path) {
    uint64_t width = (uint64_t)comparison->marks.width;
    printf("%s: %s: largest difference %.4g level%s", path, comparison->passed ? "matches" : "differs",
           comparison->largest_levels, comparison->largest_levels == 1 ? "" : "s");
    if (comparison->largest_levels > 0)
        printf(" at %" PRIu64 ",%" PRIu64, comparison->largest_at % width, comparison->largest_at / width);
    printf("; %" PRIu64 " of %" PRIu64 " pixels differ; PSNR %.2f dB\n", comparison->differing,
           width * (uint64_t)comparison->marks.height, comparison->psnr_db);
    if (comparison->allows_noise)
        printf("  with noise: %" PRIu64 " outlier%s (%" PRIu64
               " allowed); brightness %+.1f%% (%.1f%% allowed)\n",
               comparison->outliers, comparison->outliers == 1 ? "" : "s", comparison->outliers_allowed,
               100 * comparison->brightness, 100 * comparison->brightness_allowed);
    fflush(stdout);
}

static void explain(const Job *flags, const Comparison *comparison, const char *path, Error *fault) {
    const Area *area = &comparison->wrong_area;
    error_set(fault, STATUS_FAULT_FOUND, "%s: the picture differs ", path);
    if (!comparison->allows_noise)
        error_append(fault, "by more than --tolerance %g", flags->command.tolerance_levels);
    else if (area->width)
        error_append(fault, "by more than its noise over the %dx%d pixels at %d,%d", area->width,
                     area->height, area->x, area->y);
    else
        error_append(fault, "by more than its noise in too many pixels");
    if (flags->outputs.diff)
        error_append(fault, "; %s shows where", flags->outputs.diff);
    else
        error_append(fault, "; add --diff FILE to see where");
}

// A single file shows the first frame that fails, or else the last.
static bool write_diff(const Expectation *expectation, const Comparison *comparison, int frame,
                       Error *error) {
    const Command *command = expectation->command;
    Destination destination;
    if (!destination_of_picture(command->flags->outputs.diff, &destination, error)) return false;
    if (expectation->frames_failed > 0 && !destination_takes_frames(&destination)) return true;
    g_auto(Image) picture = {0};
    return comparison_draw(comparison, &picture, error) &&
           picture_write(&destination, frame, &picture, (EncodeOptions){0}, command->streams.output, NULL,
                         error);
}

static void keep_if_worst(Expectation *expectation, json_t *members, bool passed, double levels) {
    bool is_worst = expectation->frames_failed == 0 && (!passed || levels >= expectation->worst_levels);
    if (is_worst) {
        json_decref(expectation->results);
        expectation->results = json_incref(members);
        expectation->worst_levels = levels;
    }
    json_decref(members);
    expectation->frames++;
    expectation->frames_failed += !passed;
}

static bool judge_frame(Expectation *expectation, const PictureInfo *info, const Image *standard_error,
                        Error *error) {
    const Job *flags = expectation->command->flags;
    const Image *reference = &expectation->reference;
    if (!read_reference(expectation, info->frame, error)) return false;
    g_autofree char *path = reference_path(flags, info->frame);
    if (reference->width != info->width || reference->height != info->height) {
        if (expectation->frames_failed == 0)
            error_set(&expectation->fault, STATUS_FAULT_FOUND,
                      "%s: it is %dx%d, and the picture is %dx%d; add --size %dx%d", path, reference->width,
                      reference->height, info->width, info->height, reference->width, reference->height);
        keep_if_worst(expectation, json_pack("{sb si}", "passed", false, "frame", info->frame), false, 0);
        return true;
    }
    Comparand comparand = {&expectation->render, standard_error, reference, info->tone,
                           flags->command.tolerance_levels};
    g_auto(Comparison) comparison = {0};
    if (!compare_images(&comparand, &comparison, error) ||
        (flags->outputs.diff && !write_diff(expectation, &comparison, info->frame, error)))
        return false;
    if (!flags->command.json) print_comparison(&comparison, path);
    if (!comparison.passed && expectation->frames_failed == 0)
        explain(flags, &comparison, path, &expectation->fault);
    keep_if_worst(expectation, comparison_to_json(&comparison, info->frame), comparison.passed,
                  comparison.largest_levels);
    return true;
}

bool expect_take(Expectation *expectation, const Message *message, Error *error) {
    const PictureInfo *info = message->data;
    if (message->type == MESSAGE_PICTURE) {
        image_clear(&expectation->render);
        return message_picture(message, &expectation->render, error) &&
               ((info->samples > 0 && !info->is_processed) || judge_frame(expectation, info, NULL, error));
    }
    if (message->type != MESSAGE_STATS) return true;
    g_auto(SampleStats) stats = {0};
    g_auto(Image) standard_error = {0};
    return message_stats(message, &stats, error) && stats_standard_error(&stats, &standard_error, error) &&
           judge_frame(expectation, info, &standard_error, error);
}

bool expect_finish(const Expectation *expectation, Error *error) {
    if (expectation->frames_failed == 0) return true;
    *error = expectation->fault;
    if (expectation->frames > 1)
        error_append(error, " (%d of %d frames differ)", expectation->frames_failed, expectation->frames);
    return false;
}

void expect_clear(Expectation *expectation) {
    image_clear(&expectation->reference);
    image_clear(&expectation->render);
    json_decref(expectation->results);
}
