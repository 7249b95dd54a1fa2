#include "live/playhead.h"

#include "base/clock.h"
#include "options/picture.h"

#include <math.h>

// After a longer stall, such as a build, play goes on from where it was.
#define MAX_SKIP_SECONDS 1.0

bool playhead_configure(Playhead *playhead, const Description *description, bool has_keyframes) {
    Playhead before = *playhead;
    playhead->first = description->first_frame;
    playhead->end = description->end_frame;
    playhead->fps = description->fps;
    playhead->moves_by_itself = description->is_animated || playhead->end - playhead->first > 1;
    playhead->is_animated = playhead->moves_by_itself || has_keyframes;
    playhead->is_stateful = description->is_stateful;
    bool has_other_frames = playhead->first != before.first || playhead->end != before.end;
    bool asks_for_one_frame = playhead->first > 0 && playhead->end - playhead->first == 1;
    if (has_other_frames || playhead->moves_by_itself != before.moves_by_itself || !playhead->is_animated)
        playhead_play(playhead, playhead->moves_by_itself && !asks_for_one_frame);
    if (has_other_frames || !playhead->is_animated || (playhead->is_stateful && !before.is_stateful))
        playhead->frame = playhead->first;
    return playhead->frame != before.frame;
}

int playhead_lowest(const Playhead *playhead) {
    return playhead_is_endless(playhead) ? 0 : playhead->first;
}

int playhead_limit(const Playhead *playhead) {
    return playhead_is_endless(playhead) ? JOB_MAX_COUNT : playhead->end;
}

void playhead_play(Playhead *playhead, bool is_playing) {
    playhead->is_playing = is_playing && playhead->is_animated;
    if (playhead->is_playing) playhead->due = clock_seconds() + 1 / playhead->fps;
}

void playhead_advance(Playhead *playhead) {
    double now = clock_seconds();
    double late_seconds = now - playhead->due;
    bool skips = !playhead->is_stateful && late_seconds < MAX_SKIP_SECONDS;
    int64_t steps = 1 + (skips ? (int64_t)(late_seconds * playhead->fps) : 0);
    playhead->due = fmax(playhead->due + (double)steps / playhead->fps, now);
    int64_t frame = playhead->frame + steps;
    playhead->frame = frame < playhead_limit(playhead) ? (int)frame : playhead->first;
}
