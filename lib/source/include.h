// Finds the file that an #include names.
#pragma once

#include "source/source.h"

typedef struct {
    Source *source;
    const PictureOptions *options; // NULL: leave the disk alone
    GHashTable *by_path;           // real path -> SourceFile, so that each file is read once
    GHashTable *macros;            // name -> "x.h" or <x.h>, for #include NAME; "" if it has several values
} Includer;

void includer_init(Includer *includer, Source *source, const PictureOptions *options);
void includer_clear(Includer *includer);

// Takes note of "NAME VALUE" or "NAME=VALUE".
void includer_define(Includer *includer, const char *definition);

// `written` is all that follows "#include".
SourceFile *includer_find(Includer *includer, SourceFile *from, const char *written, Error *error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Includer, includer_clear)
