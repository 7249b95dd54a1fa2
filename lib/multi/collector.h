// What comes of the tasks of several devices: samples are merged, and frames for a video or a stream are put
// in order. Numbered files are the workers' own business.
#pragma once

#include "app/command.h"
#include "multi/schedule.h"
#include "sink/film.h"

#define COLLECTOR_WINDOW 16 // frames that may wait for an earlier one

typedef enum { SHARE_FILES, SHARE_STREAM, SHARE_SAMPLES } Sharing;

// Start with collector_new().
typedef struct {
    const Job *job;
    int stdout_fd;
    Sharing sharing;
    Destination destination;
    Schedule schedule;

    Film *film;
    Image waiting[COLLECTOR_WINDOW];
    int next_frame;

    SampleStats total;
    int samples;
} ResultCollector;

// The job has several frames, or takes samples. The schedule has no shares yet.
bool collector_new(ResultCollector *collector, const Job *job, int stdout_fd, Error *error);
void collector_clear(ResultCollector *collector);

// The request for these units.
Request collector_request(const ResultCollector *collector, Interval units);

// Takes a MESSAGE_PICTURE, or the MESSAGE_STATS of a task that starts at `first`. *units is how many were
// new.
bool collector_take(ResultCollector *collector, const Message *message, int first, int *units, Error *error);

// Whether all is done. With --noise the job grows instead, until the noise is low enough.
bool collector_is_complete(ResultCollector *collector);

bool collector_finish(ResultCollector *collector, Report *report);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ResultCollector, collector_clear)
