#include "codec/other_files.h"

#include "codec/cursor.h"

#define BYTES_LOOKED_AT 512

#define USE_PICTURE "use PNG, JPEG, TIFF, WebP, BMP, PPM, PGM, PFM, HDR, EXR or .npy"
#define RENAME(extension) "video is told by its name, so let that end in " extension

// Regular expressions for a file's first bytes. The first that matches counts.
static const struct {
    const char *pattern;
    const char *what;
    const char *cure;
} kinds[] = {
    {"(RIFF|RIFX|RF64)....WAVE", "a WAV sound file", USE_PICTURE},
    {"RIFF....AVI ", "an AVI video", RENAME(".avi")},
    {"GIF8[79]a", "a GIF file", RENAME(".gif")},
    {"IIR[OS]|MMOR|IIU\\x00|FUJIFILMCCD-RAW|....ftypcrx ", "a camera's raw file",
     "develop it, and export a TIFF or PNG"},
    // The brand mif1 covers both AVIF and HEIC, and a later one tells them apart.
    {"....ftyp(avi[fs]|m(if|sf)1(....){1,6}avi[fs])", "an AVIF file", USE_PICTURE},
    {"....ftyp(hei[cxms]|hev[cxms]|mif1|msf1)", "a HEIC or HEIF file", USE_PICTURE},
    {"....ftyp(iso.|mp4[12]|avc1|M4V |qt  )", "an MP4 or QuickTime file", RENAME(".mp4")},
    {"\\x1a\\x45\\xdf\\xa3", "a Matroska or WebM file", RENAME(".mkv")},
    {"\\xff\\x0a|\\x00{3}\\x0cJXL ", "a JPEG XL file", USE_PICTURE},
    {"\\xff\\x4f\\xff\\x51|\\x00{3}\\x0cjP  ", "a JPEG 2000 file", USE_PICTURE},
    {"P[14]\\s", "a PBM file", USE_PICTURE},
    {"P7\\s", "a PAM file", USE_PICTURE},
    {"8BPS", "a Photoshop file", USE_PICTURE},
    {"DDS \\x7c", "a DDS texture", USE_PICTURE},
    {"\\xabKTX ", "a KTX texture", USE_PICTURE},
    {"qoif", "a QOI file", USE_PICTURE},
    {"%PDF-", "a PDF file", USE_PICTURE},
    {"(?i)\\s*<(!doctype html|html)", "a web page", "download the picture itself"},
    {"\\s*(<[?!].*)?<svg", "an SVG drawing", USE_PICTURE},
    {"PK\\x03\\x04", "a ZIP or .npz archive", "unpack it"},
    {"\\x1f\\x8b", "a gzip file", "unpack it"},
    {"\\xef\\xbb\\xbfP[23]|\\xff\\xfeP\\x00[23]", "a PPM or PGM file with a byte order mark",
     "save it as ASCII"},
    {"version https://git-lfs", "a Git LFS pointer", "fetch the file with `git lfs pull`"},
};

void explain_other_file(GBytes *content, Error *error) {
    const Cursor file = cursor_new(content);
    const gssize bytes = (gssize)MIN(cursor_left(&file), BYTES_LOOKED_AT);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autoptr(GRegex) regex =
            g_regex_new(kinds[i].pattern, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_ANCHORED, 0, NULL);
        if (!g_regex_match_full(regex, file.at, bytes, 0, 0, NULL, NULL)) continue;
        error_set(error, STATUS_USAGE, "this is %s; %s", kinds[i].what, kinds[i].cure);
        return;
    }
    error_set(error, STATUS_USAGE, "not a picture in a known format; " USE_PICTURE);
}
