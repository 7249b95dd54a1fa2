// Carries out one request, from loading the job to the report. Start here to follow a request through a
// worker.
#pragma once

#include "run/session.h"

// Standard output is for the kernel's printf; a picture that the user wants there goes to `stdout_fd`. Sends
// all messages but MESSAGE_DONE.
void answer_request(Session *session, const Request *request, int stdout_fd, Report *report);
