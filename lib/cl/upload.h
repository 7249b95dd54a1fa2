// Brings bytes to the device from any thread, beside whatever the device's own queue is doing.
#pragma once

#include "cl/memory.h"

// Used by one thread at a time.
typedef struct Upload Upload;

Upload *upload_new(Device *device);

// Accepts NULL. Only on the device's own thread.
void upload_free(Upload *upload);

// A buffer that starts with the first `bytes` of the page-aligned content, and lasts until the next call. No
// kernel may still be reading the one before. A CPU device reads the content where it is.
Memory *upload_send(Upload *upload, GBytes *content, size_t bytes, Error *error);
