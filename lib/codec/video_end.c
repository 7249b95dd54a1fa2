// video_check_end(): walks the blocks of an MP4, GIF, AVI, Ogg or YUV4MPEG file, without decoding them.
#include "base/file.h"
#include "codec/cursor.h"
#include "codec/video_file.h"

static bool skip(Cursor *file, size_t bytes) {
    if (cursor_left(file) < bytes) return false;
    file->at += bytes;
    return true;
}

// GIF89a, sections 18 and 20: a descriptor has a byte of flags, which may announce a table of colours.
static bool skip_gif_descriptor(Cursor *file, size_t bytes, size_t flags_at) {
    if (cursor_left(file) < bytes) return false;
    uint8_t flags = (uint8_t)file->at[flags_at];
    return skip(file, bytes + (flags & 0x80 ? (size_t)3 << ((flags & 7) + 1) : 0));
}

static bool skip_gif_data(Cursor *file) {
    while (cursor_left(file) > 0) {
        uint8_t bytes = (uint8_t)*file->at++;
        if (bytes == 0) return true;
        if (!skip(file, bytes)) break;
    }
    return false;
}

// Some writers leave out the final mark, so only a block that is begun counts.
static bool gif_is_whole(Cursor file) {
    bool ok = skip_gif_descriptor(&file, 13, 10);
    while (ok) {
        if (cursor_take(&file, ","))
            ok = skip_gif_descriptor(&file, 9, 8) && skip(&file, 1) && skip_gif_data(&file);
        else if (cursor_take(&file, "!"))
            ok = skip(&file, 1) && skip_gif_data(&file);
        else
            return true;
    }
    return false;
}

// RFC 3533, section 6: a page's header ends with the count of its segments, whose lengths follow.
static bool ogg_is_whole(Cursor file) {
    const size_t header_bytes = 27;
    const uint8_t ends_stream = 4;
    bool has_ended = false;
    while (cursor_left(&file) >= header_bytes && memcmp(file.at, "OggS", 4) == 0) {
        const uint8_t *page = (const uint8_t *)file.at;
        size_t segments = page[header_bytes - 1];
        if (!skip(&file, header_bytes + segments)) return false;
        for (size_t i = 0; i < segments; i++)
            if (!skip(&file, page[header_bytes + i])) return false;
        has_ended = page[5] & ends_stream;
    }
    return has_ended;
}

// A chunk states its size, unless it was written to a pipe. A large file is several such chunks.
static bool avi_is_whole(Cursor file) {
    uint32_t bytes = 0;
    while (cursor_take(&file, "RIFF") && cursor_left(&file) >= sizeof bytes) {
        memcpy(&bytes, file.at, sizeof bytes);
        if (bytes == UINT32_MAX) break;
        if (!skip(&file, sizeof bytes + GUINT32_FROM_LE(bytes))) return false;
    }
    return true;
}

// ISO/IEC 14496-12, 4.2: a box starts with its size and its type. A size of 1 means that 64 bits follow, and
// 0 that the box runs to the end.
static bool mp4_is_whole(Cursor file) {
    struct {
        uint32_t bytes;
        char type[4];
        uint64_t large_bytes;
    } box;
    while (cursor_left(&file) >= sizeof box) {
        memcpy(&box, file.at, sizeof box);
        uint64_t bytes =
            GUINT32_FROM_BE(box.bytes) == 1 ? GUINT64_FROM_BE(box.large_bytes) : GUINT32_FROM_BE(box.bytes);
        if (bytes == 0) break;
        // Some cameras append data of their own, which is no box.
        if (!skip(&file, bytes)) return memcmp(box.type, "mdat", sizeof box.type) != 0;
    }
    return true;
}

// All frames have as many bytes as the first, so a rest is a part of one.
static bool y4m_is_whole(Cursor file, int64_t frames) {
    const char *header_end = memchr(file.at, '\n', cursor_left(&file));
    if (!header_end) return false;
    file.at = header_end + 1;
    size_t frame_bytes = cursor_left(&file) / (size_t)frames;
    return cursor_left(&file) % (size_t)frames == 0 && skip(&file, cursor_left(&file) - frame_bytes) &&
           cursor_take(&file, "FRAME");
}

bool video_check_end(const char *path, int64_t frames, Error *error) {
    g_autoptr(GBytes) content = file_map(path, error);
    if (!content) return false;
    const Cursor file = cursor_new(content);
    Cursor magic = file;
    bool is_whole = true;
    if (cursor_take(&magic, "GIF8"))
        is_whole = gif_is_whole(file);
    else if (cursor_take(&magic, "RIFF"))
        is_whole = avi_is_whole(file);
    else if (cursor_take(&magic, "OggS"))
        is_whole = ogg_is_whole(file);
    else if (cursor_take(&magic, "YUV4MPEG2"))
        is_whole = y4m_is_whole(file, frames);
    else if (skip(&magic, sizeof(uint32_t)) && cursor_take(&magic, "ftyp"))
        is_whole = mp4_is_whole(file);
    return is_whole || fail(error, STATUS_USAGE, "it breaks off after %" G_GINT64_FORMAT " frames", frames);
}
