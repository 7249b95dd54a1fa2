// Reading whole files. The path "-" is standard input. Failures are STATUS_USAGE and name the file.
#pragma once

#include "base/error.h"
#include "base/json.h"

#define FILE_MAX_TEXT_BYTES ((size_t)256 << 20)
#define FILE_MAX_STREAM_BYTES ((size_t)1 << 30)

// A regular file is mapped (private, writable, page-aligned); a pipe is read to its end.
GBytes *file_map(const char *path, Error *error);

// Reads an open file or pipe to its end. `path` is for messages.
GBytes *file_drain(int fd, const char *path, size_t max_bytes, Error *error);

// The file without its byte order mark. UTF-16 and binary files are refused by name.
char *file_read_text(const char *path, size_t max_bytes, Error *error);

// Syntax errors read "path:line:column: ...".
json_t *file_read_json(const char *path, Error *error);

// Whether both paths exist and are one regular file.
bool file_is_same(const char *path, const char *other);

// Whether reading the file uses it up. "-" is standard input.
bool file_is_pipe(const char *path);

// `path` as seen from the folder that holds the file `beside`, which may be NULL for the current one.
char *file_beside(const char *beside, const char *path);

// The last extension of the file's name, without its dot; "" if it has none.
const char *file_extension(const char *path);
