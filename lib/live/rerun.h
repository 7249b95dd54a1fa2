// Command lines that make again what a live view shows or plays.
#pragma once

#include "app/command.h"
#include "live/tuning.h"

typedef struct {
    const Command *command; // the user's
    const Description *description;
    const Tuning *tuning;
    int frame;
    int samples; // 0 for as many as the job takes
} Rerun;

// The source's name without folder and extension, for g_free().
char *rerun_name(const Job *flags);

// A shell command that renders the picture, for g_free().
char *rerun_command(Rerun rerun);

// The words, up to the output's name, that render a shader's sound tab from frame 0 on.
GStrv rerun_sound_words(Rerun rerun, int frames);
