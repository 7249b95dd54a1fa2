// The shape of a launch: its range and its work-groups.
#pragma once

#include "job/devices.h"
#include "job/traits.h"

typedef struct {
    size_t max_group;
    size_t required[3]; // from reqd_work_group_size, or zeros
} KernelLimits;

// Where a side is no multiple of the group's, the rest runs as a launch of its own, in smaller groups.
typedef struct {
    int dimensions;
    size_t size[3], group[3]; // 1 on unused axes
    size_t items;             // that were asked for, before any padding
    size_t padded_items;      // that memory with an element for each item must have room for
    bool can_slice;
} Range;

typedef struct {
    Extent extent; // the pixels or elements
    Traits traits;
    KernelLimits limits;
    Extent local;  // from --local, or zero
    bool is_entry; // its 1D range is padded, and --local is for it
} RangeNeeds;

bool range_choose(const RangeNeeds *needs, const DeviceInfo *device, Range *range, Error *error);

static inline size_t range_group_items(const Range *range) {
    return range->group[0] * range->group[1] * range->group[2];
}
