// Turns the text or JSON of a setting into the bytes of a declared type. Failures are STATUS_USAGE and name
// the part of the value that is wrong, but not the setting.
#pragma once

#include "options/picture.h"
#include "plan/signature.h"

// A place in a value that holds a name or a count, such as "width" or "4*width", where a number was due.
typedef struct {
    size_t offset;
    Scalar scalar;
    char name[NAME_BYTES];
} Reference;

// The path that the setting's text would be, for g_free(); NULL if it has no text.
char *setting_as_path(const Setting *setting);

// The file that the setting names if it is read for this kind of argument, for g_free(); else NULL.
char *setting_path(const Setting *setting, const Argument *argument, const Type *type);

// The setting as JSON: from a preset, typed in place, or read from the .json file `path`, which may be NULL.
json_t *setting_json(const Setting *setting, const char *path, Error *error);

// Fills type->bytes of zeroed memory. Names are added to `references`, or refused if that is NULL.
bool value_fill(const Setting *setting, json_t *json, const Type *type, uint8_t *bytes, GArray *references,
                Error *error);

// The elements that a pointer points to. Nested arrays give the extent more axes.
GBytes *value_list(const Setting *setting, json_t *json, const Type *element, Extent *extent, Error *error);

// A number, or an array of them for a vector, each as short as still gives the same bits.
json_t *value_to_json(const Type *type, const uint8_t *bytes);
