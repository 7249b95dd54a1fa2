// The progress and the report of a job for several devices.
#include "multi/team.h"

#include "app/report.h"
#include "base/clock.h"

#include <stdio.h>

void team_draw_progress(Team *team) {
    const Schedule *schedule = &team->collector.schedule;
    double units = schedule_done_within(schedule, schedule->units);
    for (int i = 0; i < team->count && !schedule->window; i++)
        units += interval_length(team->shares[i].task) ? team->shares[i].units_done : 0;
    int all = interval_length(schedule->units);
    bool are_samples = team->collector.sharing == SHARE_SAMPLES;
    int done = (int)MIN(units, all);
    Progress progress = {MIN(units / all, 1), are_samples ? 0 : done, are_samples ? 1 : all,
                         .samples_done = are_samples ? done : 0};
    double budget = team->collector.job->picture.budget_seconds;
    if (are_samples && budget > 0)
        progress.fraction = CLAMP((clock_seconds() - team->sampling_started) / budget, progress.fraction, 1);
    progress_draw(&team->bar, &progress);
}

void team_add_report(Team *team, const Report *part) {
    Report *total = team->report;
    total->width = part->width;
    total->height = part->height;
    total->samples = part->samples;
    total->noise = part->noise;
    total->last_frame = part->last_frame;
    total->frames_skipped += part->frames_skipped;
    total->start_seconds = MAX(total->start_seconds, part->start_seconds);
    report_add(total, part);
}

json_t *team_report_shares(Team *team) {
    const char *unit = team->collector.sharing == SHARE_SAMPLES ? "samples" : "frames";
    g_autoptr(GString) names = g_string_new(NULL);
    json_t *devices = json_array();
    for (int i = 0; i < team->count; i++) {
        const Member *member = &team->members[i];
        json_t *device = device_to_json(&member->device);
        json_object_set_new(device, unit, json_integer(member->units));
        json_object_set_new(device, "failed", json_boolean(member->failure.status != STATUS_OK));
        json_array_append_new(devices, device);
        g_string_append_printf(names, "%s%s (%d %s)", i ? " and " : "", member->device.name, member->units,
                               unit);
        if (team->collector.sharing != SHARE_SAMPLES) team->report->frames += member->units;
        if (member->failure.status != STATUS_OK && team->report->error.status == STATUS_OK)
            fprintf(stderr, "runcl: warning: device %d (%s) failed, and the others did its work: %s\n",
                    member->device.index, member->device.name, member->failure.message);
    }
    g_strlcpy(team->report->device.name, names->str, sizeof team->report->device.name);
    return json_pack("{sO? so}", "device", json_array_get(devices, 0), "devices", devices);
}
