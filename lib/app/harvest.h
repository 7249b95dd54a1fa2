// What comes of the tasks of several devices: samples are merged, and frames for a video or a stream are put
// in order. Numbered files are the workers' own business.
#pragma once

#include "app/command.h"
#include "render/output.h"
#include "worker/schedule.h"

#define HARVEST_WINDOW 16 // frames that may wait for an earlier one

typedef enum { SHARE_FILES, SHARE_STREAM, SHARE_SAMPLES } Sharing;

// Start with harvest_new().
typedef struct {
    const Job *job;
    int stdout_fd;
    Sharing sharing;
    Destination destination;
    Schedule schedule;

    Film *film;
    Image waiting[HARVEST_WINDOW];
    int next_frame;

    Moments total;
    int samples;
} Harvest;

// The job has several frames, or takes samples. The schedule has no hands yet.
bool harvest_new(Harvest *harvest, const Job *job, int stdout_fd, Error *error);
void harvest_clear(Harvest *harvest);

// The request for these units.
Request harvest_request(const Harvest *harvest, Interval units);

// Takes a MESSAGE_PICTURE, or the MESSAGE_MOMENTS of a task that starts at `first`. *units is how many were
// new.
bool harvest_take(Harvest *harvest, const Message *message, int first, int *units, Error *error);

// Whether all is done. With --noise the job grows instead, until the noise is low enough.
bool harvest_is_complete(Harvest *harvest);

bool harvest_finish(Harvest *harvest, Report *report);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Harvest, harvest_clear)
