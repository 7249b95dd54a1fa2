// A TIFF in memory, opened by libtiff, with the library's messages kept instead of printed.
#pragma once

#include "codec/cursor.h"
#include "codec/library.h"

#include <tiffio.h>

// clang-format off
#define TIFF_FUNCTIONS(X) \
    X(TIFFOpenOptionsAlloc) X(TIFFOpenOptionsFree) X(TIFFOpenOptionsSetErrorHandlerExtR) \
    X(TIFFOpenOptionsSetWarningHandlerExtR) X(TIFFClientOpenExt) X(TIFFClose) X(TIFFReadDirectory) \
    X(TIFFLastDirectory) X(TIFFGetField) X(TIFFGetFieldDefaulted) X(TIFFIsCODECConfigured) X(TIFFIsTiled) \
    X(TIFFScanlineSize) X(TIFFTileRowSize) X(TIFFComputeStrip) X(TIFFComputeTile) X(TIFFReadEncodedStrip) \
    X(TIFFReadEncodedTile) X(TIFFReadRGBAImageOriented)
// clang-format on

typedef struct {
    struct {
        TIFF_FUNCTIONS(LIBRARY_POINTER)
    } call;
    TIFF *tiff;
    Cursor content;
    uint64_t position;
    bool ends_early;
    char problem[256]; // the first since the file was opened, or empty
} TiffFile;

// `file` is zeroed, and does not move until it is closed, which it must be after a failure too.
bool tiff_file_open(TiffFile *file, GBytes *content, Error *error);

// Fails if the last call did not succeed, or if libtiff has met damage and carried on.
bool tiff_file_check(const TiffFile *file, bool succeeded, Error *error);

// Of the current page: a tag of one 16-bit or 32-bit number, or else TIFF's default for it, or else 0.
uint16_t tiff_file_short(const TiffFile *file, uint32_t tag);
uint32_t tiff_file_long(const TiffFile *file, uint32_t tag);

void tiff_file_close(TiffFile *file);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TiffFile, tiff_file_close)
