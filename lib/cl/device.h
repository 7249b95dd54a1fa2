// An open device with one in-order queue. Everything in this folder belongs to one thread, unless it says so.
#pragma once

#include "cl/handles.h"
#include "options/devices.h"

// All devices of all platforms, as a GArray of DeviceInfo; never empty.
GArray *devices_list(Error *error);

// Opens the device with this index, or for -1 the best that the job asks for.
Device *device_open(const DeviceOptions *options, int index, Error *error);

// Accepts NULL.
void device_close(Device *device);

const DeviceInfo *device_info(const Device *device);
DeviceTraits device_traits(const Device *device);
bool device_uses_cache(const Device *device);

// For the next job: whether kernels record their device time, whether binaries are cached on disk, and
// whether a timeout is watching. The queue must be idle.
bool device_configure(Device *device, const DeviceOptions *options, Error *error);

// Waits for all that was enqueued.
bool device_finish(Device *device, Error *error);
