// What an export's media files are called, and where they are. All results are for g_free().
#pragma once

#include "options/picture.h"

#define EXPORT_MAX_NAME_BYTES 120 // the site's own names have up to 69

// The last part of an address, in ASCII letters, digits, '_', '-' and '.', so that it can leave neither a
// folder nor a pragma. It starts with neither '.' nor '-'. It gains `extension` if it has none, so that it is
// never a word such as A or keyboard; a stream's name always does.
char *export_media_name(const char *address, const char *extension, bool is_stream);

// Where that file is, or else where the user should put it: absolute, or relative to the export's folder.
// The places where it was looked for in vain are added to `missing`, unless that is NULL.
char *export_media_find(const char *export_path, const PictureOptions *flags, const char *name,
                        GPtrArray *missing);
