// --merge: joins the shards' checkpoints. No device is needed, unless --denoise or passes run after the mean.
#include "app/command.h"

#include "app/mean.h"
#include "app/report.h"
#include "sink/destinations.h"
#include "sink/parts.h"

static bool has_signal(void *command) {
    return command_take_signal(command);
}

static bool check_parts(const Job *flags, bool *has_recipe, Error *error) {
    for (guint i = 0; i < flags->command.parts->len; i++)
        if (!refuse_overwriting_input(flags, flags->command.parts->pdata[i], error)) return false;
    *has_recipe = checkpoint_has_recipe(flags->command.parts->pdata[0]);
    return true;
}

static bool merge_parts(Command *command, Report *report) {
    const Job *flags = command->flags;
    g_auto(Checkpoint) total = {0};
    if (!parts_merge(flags->command.parts, has_signal, command, &total, &report->error)) return false;

    if (total.recipe)
        return fail(&report->error, STATUS_USAGE,
                    "the parts have --denoise or passes after the mean, and so must be read twice; name "
                    "files, not pipes");

    if (flags->picture.denoise || flags->picture.clamp > 0)
        return fail(&report->error, STATUS_USAGE, "--merge cannot add %s; give it to the shards",
                    flags->picture.denoise ? "--denoise, as these parts do not hold their source"
                                           : "--clamp");

    // The shards' own display settings hold where the command line is silent.
    EncodeOptions options = encode_options(&flags->outputs);
    if (!flags->outputs.tonemap) options.tone.curve = total.tone.curve;
    if (!flags->outputs.exposure_is_given) options.tone.exposure_stops = total.tone.exposure_stops;
    if (!flags->outputs.depth) options.depth_16 = total.depth_16;
    report->samples = total.samples;
    report->dropped = stats_dropped(&total.stats, report->samples);
    return mean_write(flags, &total.stats, options, command->streams.output, report);
}

int command_merge(Command *command) {
    g_autofree Report *report = g_new0(Report, 1);
    bool has_recipe = false;
    if (!check_parts(command->flags, &has_recipe, &report->error)) return report_print(command, report, NULL);
    if (has_recipe) return command_render(command); // whose worker merges the parts itself
    merge_parts(command, report);
    return report_print(command, report, NULL);
}
