#include "protocol/messages.h"

void report_add(Report *total, const Report *part) {
    total->compiled |= part->compiled;
    total->has_warnings |= part->has_warnings;
    total->nans_are_kept |= part->nans_are_kept;
    faults_add(&total->nans, part->nans, 0);
    faults_add(&total->infinities, part->infinities, 0);
    faults_add(&total->dropped, part->dropped, 0);
    total->build_seconds += part->build_seconds;
    total->input_seconds += part->input_seconds;
    total->render_seconds += part->render_seconds;
    total->write_seconds += part->write_seconds;
    total->step_count = MAX(total->step_count, part->step_count);
    for (int i = 0; i < part->step_count; i++) {
        g_strlcpy(total->steps[i].name, part->steps[i].name, sizeof total->steps[i].name);
        total->steps[i].launches += part->steps[i].launches;
        total->steps[i].seconds += part->steps[i].seconds;
    }
}
