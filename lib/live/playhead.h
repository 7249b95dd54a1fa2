// Which frame a live view shows, and when the next is due.
#pragma once

#include "protocol/description.h"

// Zero is a still that nothing is known about yet.
typedef struct {
    int first, end; // the job's frames; with only one, play goes on past it
    double fps;
    bool is_animated, is_stateful, is_playing;
    int frame;
    double due; // on clock_seconds()
} Playhead;

// Takes the frames from a job's description. Returns whether that moved the playhead.
bool playhead_configure(Playhead *playhead, const Description *description);

// One past the last frame that can be shown.
int playhead_limit(const Playhead *playhead);

void playhead_play(Playhead *playhead, bool is_playing);

// Goes to the frame that is due. Frames are skipped to keep time, unless each builds on the one before.
void playhead_advance(Playhead *playhead);
