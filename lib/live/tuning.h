// All that a viewer has chosen, apart from the frame. `description` is that of the job without it.
#pragma once

#include "options/keys.h"
#include "protocol/description.h"

typedef struct {
    json_t *values;    // see values.h
    json_t *keyframes; // from a parameter's name to a list as in keyframes.h; no name is in both
    Easing easing;
    double exposure_stops;   // on top of the job's
    char buffer[NAME_BYTES]; // that is on view; empty for the picture
} Tuning;

Tuning tuning_new(void);
Tuning tuning_copy(const Tuning *tuning);

// Accepts a zeroed one.
void tuning_clear(Tuning *tuning);

// Whether the kernels get anything else than the files say, or than they get from another tuning.
bool tuning_has_values(const Tuning *tuning);
bool tuning_has_other_values(const Tuning *tuning, const Tuning *other);

// A parameter's value at a frame, be it the viewer's or the files'. NULL if there is no such parameter.
json_t *tuning_value(const Tuning *tuning, const Description *description, const char *name, int frame);

// An object with that value for each parameter that has keyframes.
json_t *tuning_keyed_values(const Tuning *tuning, const Description *description, int frame);

// These two may leave a part of their work done if they fail.
// As values_change(), but a parameter that has keyframes gets one at this frame.
bool tuning_set(Tuning *tuning, const Description *description, const json_t *changes, int frame,
                Error *error);
// For each name in `wishes`, true sets a keyframe at this frame, and false takes it away.
bool tuning_key(Tuning *tuning, const Description *description, const json_t *wishes, int frame,
                Error *error);

bool tuning_choose_buffer(Tuning *tuning, const Description *description, const char *name, Error *error);

// After an edit: drops what no longer fits.
void tuning_carry_over(Tuning *tuning, const Description *before, const Description *description);

// The values and keyframes as an array of Override, as flags, and as a file for --preset, for g_free().
GArray *tuning_overrides(const Tuning *tuning, const Description *description, int frame);
void tuning_add_words(const Tuning *tuning, const Description *description, GStrvBuilder *words);
char *tuning_preset(const Tuning *tuning, const Description *description, int frame);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tuning, tuning_clear)
