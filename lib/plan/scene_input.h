// Mesh files as inputs: which arguments get a part of one, and which fields of a struct get what.
#pragma once

#include "plan/plan.h"
#include "scene/scene.h"

// Whether the resource is a mesh's corners, or another part of its file.
bool resource_is_scene(const Resource *resource);

// For a name such as X_materials, gives X, for g_free(). Otherwise NULL.
char *scene_part_of(const char *name, ScenePart *part);

// Whether the setting names a mesh file, and does not ask for its bytes.
bool setting_is_scene(const Setting *setting);

// How much of this setting's file the plan needs.
SceneDetail scene_detail_for(const Plan *plan, const Setting *setting);

// A number of a struct, and the float of a SceneMaterial or a SceneCamera that it gets.
typedef struct {
    size_t offset;
    Scalar scalar;
    int source;
} RecordSlot;

// Of RecordSlot. `unknown` gets the names of the fields that stay zero. Fails if all do.
GArray *record_slots(const Type *type, ScenePart part, GString *unknown, Error *error);

typedef enum {
    CORNER_POSITION,
    CORNER_NORMAL,
    CORNER_UV,
    CORNER_COLOR,
    CORNER_MATERIAL,
    CORNER_KINDS
} CornerAttribute;

#define WHOLE_FACE (-1)

typedef struct {
    size_t offset;
    Scalar scalar;
    CornerAttribute attribute;
    int corner; // of a triangle, or WHOLE_FACE; 0 in a struct for one corner
    int component;
} CornerSlot;

// Whether a field is named for anything but the position. Other elements get the positions as plain numbers.
bool type_wants_attributes(const Type *type);

// Of CornerSlot, for such a struct. It stands for a triangle if it has an attribute three times.
GArray *corner_slots(const Type *type, bool *is_triangle, GString *unknown, Error *error);
