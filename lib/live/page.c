#include "live/page.h"

#include "app/describe.h"
#include "base/file.h"
#include "base/json.h"
#include "live/values.h"

#include <errno.h>

static json_t *picture_to_json(const Command *command, const Preview *preview) {
    const PictureInfo *info = &preview->info;
    g_autofree char *line = preview_command(preview, program_invocation_name, command->flags, command->words);
    g_autofree char *preset = values_preset(preview->values, preview->description);
    return json_pack("{sI si si si sf si so? sf sb sb so so so}", "serial", (json_int_t)preview->serial,
                     "width", info->width, "height", info->height, "frame", info->frame, "time", info->time,
                     "samples", MAX(info->samples, 1), "noise",
                     info->noise >= 0 ? json_real(info->noise) : NULL, "ms", info->seconds * 1e3, "final",
                     info->is_final, "exact", preview->is_exact, "values", json_incref(preview->values),
                     "command", json_text(line), "preset", json_text(preset));
}

static json_t *timeline_to_json(const Playhead *playhead) {
    if (!playhead->is_animated) return NULL;
    bool is_endless = playhead_limit(playhead) != playhead->end;
    return json_pack("{si so? sf si sb}", "first", playhead->first, "end",
                     is_endless ? NULL : json_integer(playhead->end), "fps", playhead->fps, "frame",
                     playhead->frame, "playing", playhead->is_playing);
}

void page_publish(PageState *page, const Loop *loop) {
    const Job *flags = loop->command->flags;
    const Description *description = loop->description;
    g_autofree char *name = preview_name(flags);
    json_t *error = loop_has_failed(loop) ? json_text(loop->report.error.message) : NULL;
    json_t *diagnostics = loop->diagnostics ? json_text(loop->diagnostics) : NULL;
    json_t *parameters = description ? description_parameters_to_json(description) : NULL;
    json_t *picture = loop->preview ? picture_to_json(loop->command, loop->preview) : NULL;
    g_autoptr(json_t) state = json_pack(
        "{so so so ss sf so? so? so? sO sb so? so?}", "source", json_text(flags->picture.source), "name",
        json_text(name), "device", json_text(loop->report.device.name), "status", loop_status(loop),
        "progress", loop->task ? loop->progress.fraction : 0, "error", error, "diagnostics", diagnostics,
        "parameters", parameters, "values", loop->values, "mouse", description && description->uses_mouse,
        "timeline", timeline_to_json(&loop->playhead), "picture", picture);
    page_state_publish(page, state, loop->preview);
}

bool page_take_order(PageState *page, Loop *loop) {
    json_t *order = page_state_order(page);
    if (!order) return false;
    Error error;
    bool ok = loop_order(loop, order, &error);
    if (ok) page_publish(page, loop);
    page_state_answer(page, ok ? NULL : &error);
    return ok;
}
