// --expect: holds each frame against its reference, and says what it finds.
#pragma once

#include "app/command.h"

// Starts zeroed, but for `command`.
typedef struct {
    const Command *command;
    Image reference;
    int reference_frame;
    Image render; // waits for its stats
    int frames, frames_failed;
    json_t *results; // for --json: of the first frame that failed, or else of the worst
    double worst_levels;
    Error fault; // of the first frame that failed
} Expectation;

// Reads the reference, so that a bad one costs no render.
bool expect_open(Expectation *expectation, Error *error);

// Takes MESSAGE_PICTURE, of floats, and MESSAGE_STATS, and ignores the others.
bool expect_take(Expectation *expectation, const Message *message, Error *error);

// After the last frame. Fails with STATUS_FAULT_FOUND if any differed.
bool expect_finish(const Expectation *expectation, Error *error);

void expect_clear(Expectation *expectation);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Expectation, expect_clear)
