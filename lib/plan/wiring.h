// Which setting, or which name of memory, an argument stands for: its own, or one that it is bound to.
#pragma once

#include "plan/plan.h"

// Gives the binding the pass's own setting for its argument if there is one, and else the general one.
void wire_by_name(const Plan *plan, const Step *step, Binding *binding);

// Refuses a pass that binds an argument which its kernel lacks.
bool wire_check_arguments(const Step *step, Error *error);

// While the binding's setting only names another, or a buffer, moves on to that. For memory, all steps must
// be there; for a value, the memory must be bound.
bool wire_follow_links(Plan *plan, const Step *step, Binding *binding, Error *error);

// What an argument of this step would be bound to if it were a pointer named `stem`.
bool wire_stem(Plan *plan, const Step *step, const char *stem, Binding *binding, Error *error);

// The memory that over= or an extent such as X_width names, or NULL. Passes after the mean may call the
// picture `out`, whatever the entry kernel calls it.
const Resource *find_measured(const Plan *plan, const char *name);

// Whether this is the name of a built-in, such as width or X_count.
bool find_builtin(const Plan *plan, const char *name, BuiltinUse *use);

// "_count" and then one for each axis, up to a NULL.
extern const char *const extent_suffixes[];
