// --describe: a description for a reader, and as JSON, whose fields docs/kernels.md lists.
#pragma once

#include "protocol/description.h"

void description_print(const Description *description);

json_t *description_to_json(const Description *description);

// Its member "parameters".
json_t *description_parameters_to_json(const Description *description);

// The names of the memory that a step writes, or else reads.
json_t *step_memory_to_json(const Description *description, const DescribedStep *step, bool is_written);

// NULL if the value is absent.
json_t *described_value_to_json(const DescribedValue *value, const Type *type);

// The words that both forms use.
extern const char *const supply_names[], *const kernel_role_names[];

// As in "float3[4]", for g_free().
char *field_type_text(const Type *type);

// The struct or enum whose members the type has, also inside an array; NULL if there is none.
const Type *type_with_members(const Type *type);
