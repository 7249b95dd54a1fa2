// What --bench and --tune need of a prepared engine, beyond engine.h.
#pragma once

#include "engine/engine.h"

// Until the next engine_load(), the step's launches are never cut into slices, which cost time of their own.
void engine_keep_whole(Engine *engine, const Step *step);

KernelLimits engine_step_limits(const Engine *engine, const Step *step);

static inline bool resource_is_picture(const Resource *resource) {
    return resource->role == ROLE_OUTPUT || resource->role == ROLE_FINISHED;
}

// Of the elements alone, as padding depends on the work-group. A picture is hashed as it is when finished.
bool engine_hash_resource(Engine *engine, const Resource *resource, Hash *hash, Error *error);
