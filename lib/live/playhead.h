// Which frame a live view shows, and when the next is due.
#pragma once

#include "protocol/description.h"

// Zero is a still that nothing is known about yet.
typedef struct {
    int first, end; // the job's frames; with only one, play goes on past it
    double fps;
    bool moves_by_itself;
    bool is_animated; // that, or by a viewer's keyframes
    bool is_stateful, is_playing;
    int frame;
    double due; // on clock_seconds()
} Playhead;

// Takes the frames from a job's description. Returns whether that moved the playhead.
bool playhead_configure(Playhead *playhead, const Description *description, bool has_keyframes);

// Whether play goes on past the job's one frame. Earlier frames can then be shown too.
static inline bool playhead_is_endless(const Playhead *playhead) {
    return playhead->end - playhead->first == 1;
}

// The earliest frame on the timeline, and one past the last.
int playhead_lowest(const Playhead *playhead);
int playhead_limit(const Playhead *playhead);

void playhead_play(Playhead *playhead, bool is_playing);

// Goes to the frame that is due. Frames are skipped to keep time, unless each builds on the one before.
void playhead_advance(Playhead *playhead);
