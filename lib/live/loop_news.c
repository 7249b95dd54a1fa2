#include "live/loop_news.h"

#include "app/describe.h"
#include "base/json.h"
#include "live/rerun.h"
#include "live/status.h"
#include "live/steering.h"

#include <math.h>

// Of a shader that has no end; Shadertoy plays as much.
#define SOUND_SECONDS 180

// Frees the text.
static json_t *take_text(char *text) {
    json_t *json = json_optional_text(text);
    g_free(text);
    return json;
}

static void add_rerun(json_t *object, Rerun rerun) {
    json_object_set_new(object, "command", take_text(rerun_command(rerun)));
    json_object_set_new(object, "preset",
                        take_text(tuning_preset(rerun.tuning, rerun.description, rerun.frame)));
}

static Rerun rerun_of_picture(const Loop *loop) {
    const Preview *preview = loop->preview;
    return (Rerun){loop->command, preview->description, &preview->tuning, preview->info.frame,
                   preview->info.samples};
}

static Rerun rerun_of_wishes(const Loop *loop) {
    return (Rerun){loop->command, loop->description, &loop->tuning, loop->playhead.frame, 0};
}

static json_t *picture_to_json(const Loop *loop) {
    const Preview *preview = loop->preview;
    const PictureInfo *info = &preview->info;
    json_t *picture =
        json_pack("{sI si si si sf si so? sf sb sb so so}", "serial", (json_int_t)preview->serial, "width",
                  info->width, "height", info->height, "frame", info->frame, "time", info->time, "samples",
                  MAX(info->samples, 1), "noise", info->noise >= 0 ? json_real(info->noise) : NULL, "ms",
                  info->seconds * 1e3, "final", info->is_final, "exact", preview->is_exact, "values",
                  json_deep_copy(preview->tuning.values), "buffer", json_text(preview->tuning.buffer));
    add_rerun(picture, rerun_of_picture(loop));
    return picture;
}

static json_t *timeline_to_json(const Playhead *playhead) {
    if (!playhead->is_animated) return NULL;
    return json_pack("{si si so? sf si sb}", "first", playhead->first, "lowest", playhead_lowest(playhead),
                     "end", playhead_is_endless(playhead) ? NULL : json_integer(playhead->end), "fps",
                     playhead->fps, "frame", playhead->frame, "playing", playhead->is_playing);
}

static json_t *buffers_to_json(const Description *description) {
    json_t *buffers = json_array();
    g_auto(GStrv) names = g_strsplit(description ? description->viewable : "", " ", 0);
    for (char **name = names; *name; name++) json_array_append_new(buffers, json_text(*name));
    return buffers;
}

static json_t *choices_to_json(const Loop *loop) {
    const Description *description = loop->description;
    const Tuning *tuning = &loop->tuning;
    return json_pack("{so? so so so ss sf so so so sb sb}", "parameters",
                     description ? description_parameters_to_json(description) : NULL, "values",
                     json_deep_copy(tuning->values), "keyframes", json_deep_copy(tuning->keyframes), "keyed",
                     tuning_keyed_values(tuning, description, loop->playhead.frame), "easing",
                     easing_names[tuning->easing], "exposure", tuning->exposure_stops, "buffer",
                     json_text(tuning->buffer), "buffers", buffers_to_json(description), "drags",
                     steering_choices(description), "mouse", description && description->reads_mouse,
                     "keyboard", description_takes_keys(description));
}

// The edition changes whenever the sound may have. `start` is its time at frame 0.
static void add_sound(News *news, const Loop *loop) {
    const Description *description = loop->description;
    const Playhead *playhead = &loop->playhead;
    json_object_set_new(news->state, "sound", json_null());
    if (!description || !(description->has_sound_tab || description->sound_file)) return;
    double frames = playhead_is_endless(playhead) ? ceil(SOUND_SECONDS * playhead->fps) : playhead->end;
    if (description->has_sound_tab) news->sound_words = rerun_sound_words(rerun_of_wishes(loop), (int)frames);
    news->sound_file = g_strdup(description->sound_file);
    g_autofree char *words =
        news->sound_words ? g_strjoinv(" ", news->sound_words) : g_strdup(news->sound_file);
    json_object_set_new(news->state, "sound",
                        json_pack("{so sb sf}", "edition",
                                  json_sprintf("%d-%x", loop->saves, g_str_hash(words)), "rendered",
                                  description->has_sound_tab, "start",
                                  description->has_sound_tab ? 0 : description->start_time));
}

// Why the command may not render what is on view.
static json_t *remark_on_command(const Loop *loop) {
    if (*loop->tuning.buffer)
        return json_sprintf("The command renders the picture, and not %s; --save writes a buffer.",
                            loop->tuning.buffer);
    if (loop_is_behind(loop))
        return json_string("The command has your latest values, which the picture does not show yet.");
    if (!loop->preview || loop->preview->is_exact) return json_null();
    return json_string(
        "Values changed while this simulation ran, and the command keeps the last ones from frame 0. "
        "Go back to the start to see what it renders.");
}

News *loop_news(const Loop *loop, int64_t version) {
    const Job *flags = loop->command->flags;
    bool is_behind = loop_is_behind(loop);
    News *news = news_new();
    news->preview = loop->preview ? preview_ref(loop->preview) : NULL;
    news->state = json_pack(
        "{sI so so so ss sf sb so? so? so? so? so? so?}", "version", (json_int_t)version, "source",
        json_text(flags->picture.source), "name", take_text(rerun_name(flags)), "device",
        json_text(loop->report.device.name), "status", loop_status(loop), "progress", loop_progress(loop),
        "behind", is_behind, "notice", take_text(loop_notice(loop)), "error",
        json_optional_text(loop_has_failed(loop) ? loop->report.error.message : NULL), "diagnostics",
        json_optional_text(loop->diagnostics), "faults", json_optional_text(loop->faults), "timeline",
        timeline_to_json(&loop->playhead), "picture", loop->preview ? picture_to_json(loop) : NULL);
    json_object_update_new(news->state, choices_to_json(loop));
    json_t *picture = json_object_get(news->state, "picture");
    if (loop->preview && !is_behind) {
        json_object_set(news->state, "command", json_object_get(picture, "command"));
        json_object_set(news->state, "preset", json_object_get(picture, "preset"));
    } else if (loop->description) {
        add_rerun(news->state, rerun_of_wishes(loop));
    }
    json_object_set_new(news->state, "remark", remark_on_command(loop));
    json_object_set_new(news->state, "saves", json_integer(loop->saves));
    add_sound(news, loop);
    return news;
}
