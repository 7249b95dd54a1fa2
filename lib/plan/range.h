// The shape of a launch: its range and its work-groups.
#pragma once

#include "base/extent.h"
#include "options/devices.h"
#include "plan/traits.h"

typedef struct {
    size_t max_group;
    size_t required[3];   // from reqd_work_group_size, or zeros
    uint64_t local_bytes; // that the kernel declares, its local arguments aside
} KernelLimits;

// Where a side is no multiple of the group's, the rest runs as a launch of its own, in smaller groups.
typedef struct {
    int dimensions;
    size_t size[3], group[3]; // 1 on unused axes
    size_t offset[3];         // the first work-item
    size_t items;             // that were asked for, before any padding
    size_t room_items;        // that memory with an element for each item has room for
    int lanes;                // unless 0, a work-item computes a tile of so many: see base/tiles.h
    size_t row_items;         // of a 1D range with lanes
    bool can_slice;
    bool group_is_given;   // by the user or by the kernel
    bool group_was_shrunk; // to divide the range
    bool padding_may_show; // in the result, and cannot be done without
} Range;

typedef struct {
    Extent extent; // the pixels or elements
    Traits traits;
    KernelLimits limits;
    Extent local;      // the group that was asked for, or zero
    bool local_is_own; // it was given for this kernel, and does not merely apply to all that it fits
    bool is_entry;
    bool has_own_range; // in place of the pixels, so that no memory need have an element for each work-item
    // Work-items beyond the extent would write only beyond the ends of their memory. A plain kernel also
    // reads no memory.
    bool keeps_to_own_elements, is_plain;
    bool is_checked; // under --check, where padding would hide faults
} RangeNeeds;

bool range_choose(const RangeNeeds *needs, const DeviceInfo *device, Range *range, Error *error);

static inline size_t range_group_items(const Range *range) {
    return range->group[0] * range->group[1] * range->group[2];
}

// With any padding.
static inline size_t range_launched_items(const Range *range) {
    return range->size[0] * range->size[1] * range->size[2];
}

// Makes it a range for a kernel with lanes. A 1D range is tiled as the rows of its extent.
void range_use_lanes(Range *range, int lanes, Extent extent);

// A launch is cut only at multiples of this, along its last axis.
size_t range_slice_step(const Range *range);

// The work-items for each step along the last axis, by which a launch is sliced.
static inline size_t range_unit_items(const Range *range) {
    return range_launched_items(range) / range->size[range->dimensions - 1];
}
