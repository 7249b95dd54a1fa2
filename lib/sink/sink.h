// A sink takes the rows that the engine renders: a file, a film, a checkpoint, or memory that the supervisor
// shares. A frame comes as one band or as several, and no sink needs to know why.
#pragma once

#include "base/lending.h"
#include "engine/engine.h"
#include "sink/frame_list.h"

typedef enum {
    BAND_UNDER_WAY, // more samples will follow; only for a sink that asks for updates
    BAND_STOPPED,   // the user has ended it early
    BAND_FINISHED,
} BandState;

// The rows that the engine holds now.
typedef struct {
    int frame;
    RowSpan rows;
    bool is_first, is_last; // of the frame's bands, in the order in which they come
    BandState state;
    int samples;                 // so far
    Faults dropped;              // samples that were not finite, by their pixel within the band
    double noise;                // -1 if unknown
    double seconds;              // spent on the frame so far
    const char *recipe;          // for --embed, with the first band; else NULL
    const FrameList *frame_list; // that the frame goes on once its file is written, or NULL
} Band;

// How often a sink wants the mean so far. Zero is never.
typedef struct {
    double first_seconds; // until the first update
    double least_seconds; // between two
    double most_share;    // of the time that they may take; slow ones come less often
} UpdatePace;

typedef struct Sink Sink;

// Only `take` is required.
typedef struct {
    // Before a band's first sample. A sink that has stored samples gives them to the engine, and counts them.
    bool (*begin)(Sink *sink, Band *band, Error *error);
    bool (*take)(Sink *sink, const Band *band, Error *error);
    // After the last frame, unless something has failed.
    bool (*finish)(Sink *sink, Error *error);
    // Frees what the sink holds. An unfinished file is discarded, so that an older one survives.
    void (*clear)(Sink *sink);
} SinkMethods;

// All of it outlives the sinks. The engine is prepared.
typedef struct {
    Engine *engine;
    Device *device;
    const PictureOptions *picture;
    const OutputOptions *outputs;
    int stdout_fd; // for an output named "-"
    Faults *nans;  // sinks add the pixels that they turn into 0

    const Resource *buffer; // that a still or a film takes in place of the picture, or NULL
    bool takes_mean;        // of that buffer
} SinkContext;

// What a still or a film takes now: the picture's band, or the buffer.
bool sink_canvas(const SinkContext *context, Canvas *canvas, Error *error);

// The width, the height and the channels of the whole of that.
bool sink_shape(const SinkContext *context, PictureShape *shape, Error *error);

// The first member of each kind of sink, which is allocated with g_new().
struct Sink {
    const SinkMethods *methods;
    const SinkContext *context;
    bool takes_bottom_first;
    UpdatePace updates;
    double update_due; // on clock_seconds(); for the loop that takes the samples
};

static inline void sink_free(void *data) {
    Sink *sink = data;
    if (sink->methods->clear) sink->methods->clear(sink);
    g_free(sink);
}

// --- The kinds of sink. Those that take an Error return NULL if they fail. ---

// Encodes each band as it comes, on all cores.
Sink *still_sink_new(const SinkContext *context, const Destination *destination, Error *error);

// Encodes whole frames while the next ones render: numbered files, a stream or a video.
Sink *film_sink_new(const SinkContext *context, const Destination *destination, Error *error);

// Writes a buffer to .npy or raw files, bit for bit.
Sink *array_sink_new(const SinkContext *context, const Resource *buffer, const BufferFile *file,
                     Error *error);

// What --expect NAME=FILE asks.
typedef struct {
    int index; // among the job's expected buffers
    const Resource *buffer;
    const BufferFile *references;
    int first_frame;
    double tolerance;
} BufferExpectation;

// Sends MESSAGE_COMPARISON for each frame. It reads the first frame's reference at once.
Sink *comparison_sink_new(const SinkContext *context, BufferExpectation expectation, int channel,
                          Error *error);

// The file of --stddev.
Sink *deviation_sink_new(const SinkContext *context, Error *error);

// The file of --checkpoint, for the samples of one frame. It keeps a reference to the identity.
// *is_unguarded tells that the folder has no locks, so another run could use the same file.
Sink *checkpoint_sink_new(const SinkContext *context, json_t *identity, bool *is_unguarded, Error *error);

typedef struct {
    bool is_progressive;    // the mean so far comes now and then
    bool wants_png;         // beside the pixels, if the device compresses it
    const Resource *buffer; // in place of the picture, or NULL
    LendingPool *pool;      // for the pixels, or NULL
} SharedExtras;

// These send MESSAGE_PICTURE and MESSAGE_STATS.
Sink *shared_picture_sink_new(const SinkContext *context, int channel, Target target, SharedExtras extras);
Sink *shared_stats_sink_new(const SinkContext *context, int channel);
