// Catches libjpeg's errors, which arrive by longjmp().
#pragma once

#include <glib.h>
#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

typedef struct {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    char message[JMSG_LENGTH_MAX];
} JpegTrap;

// For the codec's `err`.
struct jpeg_error_mgr *jpeg_trap_set(JpegTrap *trap);

// With the library's own message, if this one is NULL.
G_GNUC_NORETURN void jpeg_trap_escape(j_common_ptr codec, const char *message);
