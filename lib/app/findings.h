// Condenses Oclgrind's logs to one finding for each line of the user's source.
#pragma once

#include "app/command.h"

typedef struct Findings Findings;

Findings *findings_new(void);

// False for a program with images. Oclgrind 21.10 judges by stray memory whether what they give is set.
bool findings_can_follow_unset(Findings *findings, const Command *command);

// Adds the log of the worker's last request, also if it crashed. Returns what Oclgrind said that it cannot
// do, for g_free(), or NULL.
char *findings_add_log(Findings *findings, const Command *command, const Worker *worker);

// In compiler form, on standard error. Returns how many there are.
int findings_print(const Findings *findings);

void findings_free(Findings *findings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)
