// Chooses the sinks of a request.
#pragma once

#include "codec/spool.h"
#include "run/run.h"

// Starts zeroed, and stays where it is.
typedef struct {
    SinkContext context;
    GPtrArray *outputs;    // the contexts of single pictures, which differ from that one
    GPtrArray *all;        // in the order in which they take a band
    FrameList *frame_list; // of the frames that are finished, or NULL if the job keeps none
    Spool sound;           // of a shader's sound tab, for its films
} Sinks;

// The engine is prepared.
bool sinks_open(Sinks *sinks, Run *run, Error *error);

bool sinks_finish(const Sinks *sinks, Error *error);

// Discards what is not finished.
void sinks_clear(Sinks *sinks);
