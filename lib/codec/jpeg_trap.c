#include "codec/jpeg_trap.h"

#include "codec/decoder.h"

#include <jerror.h>

void jpeg_trap_escape(j_common_ptr codec, const char *message) {
    JpegTrap *trap = (JpegTrap *)codec->err;
    if (message)
        g_strlcpy(trap->message, message, sizeof trap->message);
    else
        trap->manager.format_message(codec, trap->message);
    longjmp(trap->escape, 1);
}

static void on_error(j_common_ptr codec) {
    jpeg_trap_escape(codec, NULL);
}

// Where pixels are missing, the library only warns and fills them with grey.
static void on_message(j_common_ptr codec, int level) {
    int code = codec->err->msg_code;
    if (level >= 0) return;
    if (code == JWRN_JPEG_EOF) jpeg_trap_escape(codec, ENDS_EARLY);
    if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC)
        jpeg_trap_escape(codec, NULL);
}

struct jpeg_error_mgr *jpeg_trap_set(JpegTrap *trap) {
    jpeg_std_error(&trap->manager);
    trap->manager.error_exit = on_error;
    trap->manager.emit_message = on_message;
    return &trap->manager;
}
