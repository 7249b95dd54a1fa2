#include "plan/range.h"

#include "base/pages.h"
#include "base/tiles.h"

// GPUs: four warps, which leaves room for heavy kernels, in tiles, whose rays stay together.
// CPUs: long rows, for the vectoriser and the cache.
static const size_t usual_groups[2][3][3] = {{{256, 1, 1}, {64, 4, 1}, {16, 4, 4}},
                                             {{128, 1, 1}, {16, 8, 1}, {8, 4, 4}}};

// Kernels that share local memory in 2D are nearly always written for this.
#define USUAL_TILE_SIDE 16

static void fold_extent(Extent extent, Range *range) {
    for (int axis = 0; axis < 3; axis++) range->size[axis] = range->group[axis] = 1;
    for (int axis = 0; axis < 3; axis++)
        range->size[MIN(axis, range->dimensions - 1)] *= MAX(extent.axes[axis], 1);
    range->items = extent_count(extent);
}

static void choose_usual_group(const RangeNeeds *needs, const DeviceInfo *device, Range *range) {
    int shape = range->dimensions;
    while (shape > 1 && range->size[shape - 1] == 1) shape--;
    for (int axis = 0; axis < 3; axis++) {
        size_t side = usual_groups[device->kind == DEVICE_GPU][shape - 1][axis];
        if (shape == 2 && axis < 2 && needs->traits.uses_groups) side = USUAL_TILE_SIDE;
        range->group[axis] = MIN(side, device->max_group_sides[axis]);
    }
    for (int axis = 2; axis >= 0; axis--)
        while (range->group[axis] > 1 && range_group_items(range) > needs->limits.max_group)
            range->group[axis] /= 2;
    // A few heavy items should still reach every core.
    const size_t smallest = device->kind == DEVICE_GPU ? 32 : 8;
    while (!needs->is_entry && !needs->traits.uses_groups && range->group[0] > smallest &&
           range->items < range_group_items(range) * device->compute_units * 2)
        range->group[0] /= 2;
}

// The fullest group that divides the range and is no larger than the usual one.
static void choose_dividing_group(const RangeNeeds *needs, const DeviceInfo *device, Range *range) {
    size_t room = range_group_items(range);
    for (int axis = range->dimensions - 1; axis >= 0; axis--) {
        size_t side = axis > 0 || needs->traits.uses_groups ? range->group[axis]
                                                            : MIN(room, device->max_group_sides[0]);
        while (range->size[axis] % side != 0) side--;
        range->group[axis] = side;
        room /= side;
    }
}

// Whether the kernel may be right only in a group of the default size. One that fills a local array may count
// on a work-item for each element. If it also counts, with no bounds check, padding is the greater harm, and
// asking for the group's size shows that it can adapt.
static bool may_need_default_group(const Traits *traits) {
    bool counts_and_adapts = traits->uses_atomics && !traits->checked_axes && traits->asks_group_size;
    return traits->numbers_groups || (traits->has_local_array && !counts_and_adapts);
}

// A kernel that only takes its size from its range cannot tell what group it gets. One that uses its group
// may halve it step by step, and so gets a power of two.
static void shrink_group_to_divide(const RangeNeeds *needs, Range *range) {
    const Traits *traits = &needs->traits;
    bool hides_padding = needs->keeps_to_own_elements && !traits->sees_range && !needs->is_checked;
    if (traits->uses_groups && (may_need_default_group(traits) || hides_padding)) return;
    while (range->size[0] % range->group[0] != 0) {
        range->group[0] = traits->uses_groups ? range->group[0] / 2 : range->group[0] - 1;
        range->group_was_shrunk = true;
    }
}

static const char *name_of_local(const RangeNeeds *needs) {
    return needs->local_is_own && !needs->is_entry ? "local=" : "--local";
}

static bool take_given_group(const RangeNeeds *needs, const DeviceInfo *device, Range *range, Error *error) {
    const size_t *required = needs->limits.required;
    const size_t *given = required[0] ? required : needs->local.axes;
    for (int axis = 0; axis < 3; axis++)
        range->group[MIN(axis, range->dimensions - 1)] *= MAX(given[axis], 1);
    if (required[0] && needs->local_is_own && needs->local.axes[0] &&
        (needs->local.axes[0] != required[0] || MAX(needs->local.axes[1], 1) != required[1] ||
         MAX(needs->local.axes[2], 1) != required[2]))
        return fail(error, STATUS_USAGE, "it requires work-groups of %zux%zu; leave out %s", required[0],
                    required[1], name_of_local(needs));
    bool fits = range_group_items(range) <= needs->limits.max_group || required[0];
    for (int axis = 0; axis < 3; axis++) fits = fits && range->group[axis] <= device->max_group_sides[axis];
    return fits ||
           fail(error, STATUS_USAGE,
                "a work-group of %zu items is too large on %s; make %s at most %zu in all, or leave it out",
                range_group_items(range), device->name, name_of_local(needs), needs->limits.max_group);
}

// A kernel that takes the picture's size from its range would shear the picture if that were padded.
static bool check_exact(const RangeNeeds *needs, const Range *range, Error *error) {
    if (range->dimensions == 1 || !needs->traits.sees_range || needs->traits.is_told_size ||
        (range->size[0] % range->group[0] == 0 && range->size[1] % range->group[1] == 0))
        return true;
    return fail(error, STATUS_USAGE,
                "it knows its size only from its range, and work-groups of %zux%zu do not divide %zux%zu; "
                "choose a size that they divide%s",
                range->group[0], range->group[1], range->size[0], range->size[1],
                needs->limits.required[0] ? "" : ", or leave out --local");
}

// A plain kernel is padded only to save the launch of the remainder.
static void settle_padding(const RangeNeeds *needs, bool needs_whole_groups, Range *range) {
    const Traits *traits = &needs->traits;
    bool is_1d_entry = needs->is_entry && range->dimensions == 1 && !traits->writes_image;
    bool pads = needs_whole_groups || (is_1d_entry && needs->is_plain && !needs->is_checked);
    bool is_guarded = true;
    for (int axis = 0; pads && axis < range->dimensions; axis++) {
        if (range->size[axis] % range->group[axis] == 0) continue;
        range->size[axis] = round_up(range->size[axis], range->group[axis]);
        is_guarded = is_guarded && (traits->checked_axes & (axis == 0 ? AXIS_X : AXIS_Y));
    }
    range->room_items = range_launched_items(range);
    range->padding_may_show = !is_guarded && !needs->keeps_to_own_elements;
    // Kernels may count on the zeros after their last element, up to a whole group.
    if (is_1d_entry && !needs->is_checked && !needs->has_own_range)
        range->room_items = round_up(range->room_items, range->group[0]);
    if (needs->is_checked && is_guarded) range->room_items = range->items;
}

bool range_choose(const RangeNeeds *needs, const DeviceInfo *device, Range *range, Error *error) {
    const size_t *required = needs->limits.required;
    *range = (Range){.dimensions = needs->traits.dimensions, .can_slice = !needs->traits.sees_range};
    for (int axis = range->dimensions; axis < 3; axis++)
        if (required[axis] > 1) range->dimensions = axis + 1;
    if (range->dimensions == 3 && needs->extent.axes[2] <= 1 && required[2] <= 1) range->dimensions = 2;
    fold_extent(needs->extent, range);

    int local_axes = (needs->local.axes[0] > 0) + (needs->local.axes[1] > 0) + (needs->local.axes[2] > 0);
    bool is_given =
        required[0] || (local_axes > 0 && (needs->local_is_own || local_axes == range->dimensions));
    range->group_is_given = is_given;
    bool needs_whole_groups = required[0] || needs->traits.uses_groups || needs->traits.sees_range;
    if (is_given && !take_given_group(needs, device, range, error)) return false;
    if (!is_given) choose_usual_group(needs, device, range);
    if (!is_given && needs_whole_groups && range->dimensions > 1) choose_dividing_group(needs, device, range);
    if (!is_given && needs_whole_groups && range->dimensions == 1) shrink_group_to_divide(needs, range);
    if (is_given && !check_exact(needs, range, error)) return false;
    settle_padding(needs, needs_whole_groups, range);
    return true;
}

void range_use_lanes(Range *range, int lanes, Extent extent) {
    size_t tile_height = (size_t)lanes / TILE_WIDTH;
    bool has_rows = extent.axes[0] >= TILE_WIDTH && extent.axes[0] <= UINT32_MAX &&
                    extent_count(extent) >= extent.axes[0] * tile_height;
    range->lanes = lanes;
    if (range->dimensions == 1) range->row_items = has_rows ? extent.axes[0] : TILE_WIDTH;
    // The kernel is told its whole range.
    range->can_slice = true;
}

size_t range_slice_step(const Range *range) {
    size_t group = range->group[range->dimensions - 1];
    if (range->lanes == 0 || range->dimensions == 3) return group;
    return (size_t)range->lanes / TILE_WIDTH * MAX(range->row_items, 1);
}
