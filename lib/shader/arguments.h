// The arguments of a tab's kernel, which are added as its code turns out to need them.
#pragma once

#include "base/error.h"

// Inside the generated code an argument has this in front of its name, so that no name of the user's can
// hide one of ours.
#define ARGUMENT_PREFIX "given_"

typedef struct {
    GPtrArray *names, *types;
    char *clash; // the first name that was wanted with two types that do not convert
} Arguments;

Arguments arguments_new(void);
void arguments_clear(Arguments *arguments);

// The first type that a name is added with stays.
void arguments_add(Arguments *arguments, const char *type, const char *name);

// "TYPE PREFIXNAME, ..." and "NAME, ...".
void arguments_declare(const Arguments *arguments, const char *prefix, GString *text);
void arguments_pass(const Arguments *arguments, GString *text);

// Fails if a uniform's name cannot be an argument's.
bool arguments_check_name(const char *name, Error *error);

// Fails if a uniform has the name of an argument that runcl needs with another type.
bool arguments_check(const Arguments *arguments, Error *error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)
