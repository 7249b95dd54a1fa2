#include "base/channel.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

typedef struct {
    size_t type, bytes;
} Header;

typedef union {
    struct cmsghdr header;
    char space[CMSG_SPACE(MESSAGE_MAX_FDS * sizeof(int))];
} Attachment;

bool channel_send(int channel, int type, Span payload, const int *fds, int fd_count) {
    Header header = {(size_t)type, payload.bytes};
    struct iovec parts[] = {{&header, sizeof header}, {(void *)payload.data, payload.bytes}};
    struct msghdr packet = {.msg_iov = parts, .msg_iovlen = 2};
    Attachment attachment = {.space = {0}};
    if (fd_count > 0) {
        size_t fd_bytes = (size_t)fd_count * sizeof *fds;
        attachment.header = (struct cmsghdr){
            .cmsg_len = CMSG_LEN(fd_bytes), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
        memcpy(attachment.space + CMSG_LEN(0), fds, fd_bytes);
        packet.msg_control = &attachment;
        packet.msg_controllen = CMSG_SPACE(fd_bytes);
    }
    ssize_t sent = TEMP_FAILURE_RETRY(sendmsg(channel, &packet, MSG_NOSIGNAL));
    if (sent < (ssize_t)sizeof header) return false;
    for (size_t done = (size_t)sent - sizeof header; done < payload.bytes; done += (size_t)sent) {
        sent = TEMP_FAILURE_RETRY(
            send(channel, (const char *)payload.data + done, payload.bytes - done, MSG_NOSIGNAL));
        if (sent <= 0) return false;
    }
    return true;
}

bool channel_receive(int channel, Message *message) {
    Header header;
    Attachment attachment;
    struct msghdr packet = {.msg_iov = &(struct iovec){&header, sizeof header},
                            .msg_iovlen = 1,
                            .msg_control = &attachment,
                            .msg_controllen = sizeof attachment};
    *message = (Message){0};
    if (TEMP_FAILURE_RETRY(recvmsg(channel, &packet, MSG_WAITALL | MSG_CMSG_CLOEXEC)) != sizeof header)
        return false;
    *message =
        (Message){.type = (int)header.type, .data = g_malloc0(header.bytes + 1), .bytes = header.bytes};
    if (packet.msg_controllen > 0) {
        message->fd_count = (int)((attachment.header.cmsg_len - CMSG_LEN(0)) / sizeof(int));
        memcpy(message->fds, attachment.space + CMSG_LEN(0), (size_t)message->fd_count * sizeof(int));
    }
    for (size_t done = 0; done < header.bytes;) {
        ssize_t got = TEMP_FAILURE_RETRY(recv(channel, (char *)message->data + done, header.bytes - done, 0));
        if (got <= 0) {
            message_clear(message);
            return false;
        }
        done += (size_t)got;
    }
    return true;
}

void message_clear(Message *message) {
    for (int i = 0; i < message->fd_count; i++) close(message->fds[i]);
    g_free(message->data);
    *message = (Message){0};
}
