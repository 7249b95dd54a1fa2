// --list.
#include "app/command.h"

#include "app/report.h"
#include "base/file.h"

#include <stdio.h>

static void print_devices(const DeviceInfo *devices, size_t count, int chosen) {
    for (size_t i = 0; i < count; i++) {
        const DeviceInfo *device = &devices[i];
        if (i == 0 || device->platform_index != devices[i - 1].platform_index)
            printf("platform %d: %s\n", device->platform_index, device->platform);
        g_autofree char *memory = g_format_size(device->memory_bytes);
        printf("  device %d: %s (%s, %u units, %s, driver %s)%s%s\n", device->index, device->name,
               device_kind_name(device->kind), device->compute_units, g_strdelimit(memory, "?", ' '),
               device->driver, device_is_too_old(device) ? " [too old: runcl needs OpenCL 1.2]" : "",
               device->index == chosen ? " [default]" : "");
    }
}

static bool on_message(void *context, const Message *message, Error *error G_GNUC_UNUSED) {
    const Job *flags = context;
    if (message->type != MESSAGE_DEVICES) return true;
    const DeviceInfo *devices = message->data;
    size_t count = message->bytes / sizeof *devices;
    g_autoptr(GArray) choice = devices_choose(&flags->device, devices, count, &(Error){0});
    int chosen = choice ? g_array_index(choice, int, 0) : -1;
    if (!flags->command.json) {
        print_devices(devices, count, chosen);
        return true;
    }
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(list, device_to_json(&devices[i]));
    g_autoptr(json_t) whole = json_pack("{so si}", "devices", list, "default", chosen);
    print_json(whole);
    return true;
}

int command_list(Command *command) {
    g_auto(Worker) worker = {0};
    g_autofree Report *report = g_new0(Report, 1);
    bool ok = worker_start(&worker, command->flags, command->words, WORKER_FORKED, &report->error) &&
              command_follow(command, &worker, (Request){.action = ACTION_LIST_DEVICES}, on_message,
                             (void *)command->flags, report);
    return ok ? STATUS_OK : command_fail(command, &report->error);
}
