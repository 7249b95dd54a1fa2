// The values of a parameter's keys, in its own type.
#pragma once

#include "options/keys.h"
#include "options/picture.h"
#include "plan/signature.h"

typedef struct {
    const char *name; // of its setting
    Keys keys;
    Scalar scalar;
    int lanes;
    double *values; // the lanes of one key after another
} KeyTrack;

// The setting is keyed.
KeyTrack *key_track_new(const Setting *setting, const Type *type, Error *error);

void key_track_free(void *data);

double key_track_at(const KeyTrack *track, int lane, double time);
