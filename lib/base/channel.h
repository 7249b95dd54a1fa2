// Typed messages, with open files attached, over a Unix stream socket between two runs of this executable.
#pragma once

#include "base/hash.h"

#include <stdbool.h>

#define MESSAGE_MAX_FDS 5

typedef struct {
    int type;
    void *data; // followed by a zero byte, so that text needs no copy
    size_t bytes;
    int fds[MESSAGE_MAX_FDS];
    int fd_count;
} Message;

// Both block, and return false once the other side has gone. One thread may send while another receives.
bool channel_send(int channel, int type, Span payload, const int *fds, int fd_count);
bool channel_receive(int channel, Message *message);

// Frees the data and closes the files. Accepts a zeroed message.
void message_clear(Message *message);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Message, message_clear)
