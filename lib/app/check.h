// --check: the job under Oclgrind.
#pragma once

#include "app/command.h"

// Like command_follow(), with workers of its own. Prints the findings, and fails if there are any.
bool check_follow(Command *command, Request request, MessageHandler *handle, void *context, Report *report);
