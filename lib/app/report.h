// What runcl says at the end of a job.
#pragma once

#include "app/command.h"

// Warnings, then the line that names the device, the size and the time, or the error; the times of --profile;
// and the object of --json, with the members of `extra`, which may be NULL. Returns the exit status.
int report_print(const Command *command, const Report *report, json_t *extra);

json_t *device_to_json(const DeviceInfo *device);

// One line on standard output.
void print_json(const json_t *json);

// A line for each kind of faulty pixel or sample, for g_free().
char *report_faults(const Job *flags, const Report *report);
