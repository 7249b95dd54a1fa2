#include "scene/gltf.h"

#include "base/json.h"
#include "codec/cursor.h"

#define MAX_NODE_DEPTH 500 // Assimp follows the tree on the stack
#define GLB_HEAD_BYTES 20  // the file's header, and that of the first chunk, which is the JSON

static bool is_binary(GBytes *content) {
    Cursor start = cursor_new(content);
    return cursor_take(&start, "glTF");
}

const char *gltf_extension(GBytes *content) {
    return is_binary(content) ? "glb" : "gltf";
}

static bool fail_broken(const char *cause, Error *error) {
    return fail(error, STATUS_USAGE, "it cannot be read as glTF (%s); copy or export it again", cause);
}

static bool find_json(GBytes *content, Cursor *json, Error *error) {
    *json = cursor_new(content);
    if (!is_binary(content)) {
        cursor_take(json, "\xef\xbb\xbf");
        return !memchr(json->at, 0, MIN(cursor_left(json), 4)) ||
               fail(error, STATUS_USAGE, "this is UTF-16 or a binary file, not glTF; save it as UTF-8");
    }
    uint32_t head[GLB_HEAD_BYTES / 4] = {0};
    memcpy(head, json->at, MIN(cursor_left(json), sizeof head));
    size_t json_bytes = GUINT32_FROM_LE(head[3]);
    if (GUINT32_FROM_LE(head[2]) > cursor_left(json) || GLB_HEAD_BYTES + json_bytes > cursor_left(json))
        return fail_broken("it ends early", error);
    *json = (Cursor){json->at + GLB_HEAD_BYTES, json->at + GLB_HEAD_BYTES + json_bytes};
    return true;
}

static json_t *member(json_t *object, const char *outer, const char *inner) {
    return json_object_get(json_object_get(object, outer), inner);
}

static bool check_extensions(json_t *root, Error *error) {
    static const char *const readable[] = {"KHR_draco_mesh_compression", "KHR_texture_transform",
                                           "KHR_lights_punctual", NULL};
    const char *version = json_string_value(member(root, "asset", "version"));
    if (!version || *version != '2')
        return fail(error, STATUS_USAGE, "it is not glTF 2; export it again as that");
    size_t i = 0;
    json_t *required = NULL;
    json_array_foreach (json_object_get(root, "extensionsRequired"), i, required) {
        const char *name = json_string_value(required);
        if (name && !g_strv_contains(readable, name) && !g_str_has_prefix(name, "KHR_materials_"))
            return fail(error, STATUS_USAGE,
                        "it needs the extension %.80s, which runcl cannot read; export it without", name);
    }
    return true;
}

static bool has_morphed_shape(json_t *things) {
    size_t i = 0;
    json_t *thing = NULL;
    json_array_foreach (things, i, thing) {
        json_t *weights = json_object_get(thing, "weights");
        for (size_t target = 0; target < json_array_size(weights); target++)
            if (json_number_value(json_array_get(weights, target)) != 0) return true;
    }
    return false;
}

static void warn_of_omissions(Reading *reading, json_t *root) {
    static const char *const finishes[] = {"KHR_materials_emissive_strength", "KHR_materials_ior",
                                           "KHR_materials_transmission",
                                           "KHR_materials_pbrSpecularGlossiness", NULL};
    const bool has_materials = reading->options.detail >= DETAIL_MATERIALS;
    size_t i = 0;
    json_t *used = NULL;
    json_array_foreach (json_object_get(root, "extensionsUsed"), i, used) {
        const char *name = json_is_string(used) ? json_string_value(used) : "";
        bool is_other_finish = g_str_has_prefix(name, "KHR_materials_") && !g_strv_contains(finishes, name);
        if ((has_materials && is_other_finish) || g_str_equal(name, "EXT_mesh_gpu_instancing"))
            reading_warn(reading, "its extension %.80s is left out", name);
    }
    json_t *lights = json_object_get(member(root, "extensions", "KHR_lights_punctual"), "lights");
    if (json_array_size(lights) > 0 && has_materials)
        reading_warn(reading,
                     "its point, spot and sun lights are left out; give a mesh an emissive material");
    if (has_morphed_shape(json_object_get(root, "meshes")) ||
        has_morphed_shape(json_object_get(root, "nodes")))
        reading_warn(reading, "its morph targets are not applied; apply the shape keys before export");
}

// A node with two parents, which the specification forbids, could multiply the tree without bound.
static bool check_tree(json_t *nodes, Error *error) {
    const size_t count = json_array_size(nodes);
    g_autofree size_t *parents = g_new0(size_t, count + 1); // each plus 1, and 0 for none
    for (size_t node = 0; node < count; node++) {
        size_t i = 0;
        json_t *child = NULL;
        json_array_foreach (json_object_get(json_array_get(nodes, node), "children"), i, child) {
            size_t index = (size_t)json_integer_value(child);
            if (index >= count || parents[index]) return fail_broken("its nodes do not form a tree", error);
            parents[index] = node + 1;
        }
    }
    for (size_t node = 0; node < count; node++) {
        int depth = 0;
        for (size_t above = parents[node]; above; above = parents[above - 1])
            if (++depth == MAX_NODE_DEPTH)
                return fail(error, STATUS_USAGE,
                            "its nodes form a circle, or are nested over %d deep; flatten them",
                            MAX_NODE_DEPTH);
    }
    return true;
}

static json_t *first_camera_node(json_t *nodes, json_t *indices) {
    size_t i = 0;
    json_t *index = NULL;
    json_array_foreach (indices, i, index) {
        json_t *node = json_array_get(nodes, (size_t)json_integer_value(index));
        json_t *found = json_object_get(node, "camera")
                            ? node
                            : first_camera_node(nodes, json_object_get(node, "children"));
        if (found) return found;
    }
    return NULL;
}

// These two return whether they have changed anything.
static bool mark_camera(json_t *root) {
    json_t *nodes = json_object_get(root, "nodes");
    json_t *scene = json_array_get(json_object_get(root, "scenes"),
                                   (size_t)json_integer_value(json_object_get(root, "scene")));
    json_t *first = first_camera_node(nodes, json_object_get(scene, "nodes"));
    if (!first) return false;
    size_t i = 0;
    json_t *node = NULL;
    json_array_foreach (nodes, i, node)
        if (node != first) json_object_del(node, "camera");
    json_object_set_new(first, "name", json_string(GLTF_CAMERA_NAME));
    json_t *camera = json_array_get(json_object_get(root, "cameras"),
                                    (size_t)json_integer_value(json_object_get(first, "camera")));
    json_object_del(json_object_get(camera, "perspective"), "aspectRatio");
    return true;
}

static bool fold_emission(json_t *root) {
    bool has_changed = false;
    size_t i = 0;
    json_t *material = NULL;
    json_array_foreach (json_object_get(root, "materials"), i, material) {
        json_t *strength = json_object_get(member(material, "extensions", "KHR_materials_emissive_strength"),
                                           "emissiveStrength");
        json_t *factors = json_object_get(material, "emissiveFactor");
        if (!json_is_number(strength)) continue;
        for (size_t c = 0; c < json_array_size(factors); c++)
            json_array_set_new(
                factors, c,
                json_real(json_number_value(json_array_get(factors, c)) * json_number_value(strength)));
        json_object_del(json_object_get(material, "extensions"), "KHR_materials_emissive_strength");
        has_changed = true;
    }
    return has_changed;
}

static GBytes *with_json(GBytes *content, Cursor old, json_t *root) {
    g_autofree char *text = json_dumps(root, JSON_COMPACT);
    if (!is_binary(content)) return g_bytes_new(text, strlen(text));
    const Cursor whole = cursor_new(content);
    GString *file = g_string_append(g_string_new_len(whole.at, GLB_HEAD_BYTES), text);
    while (file->len % 4) g_string_append_c(file, ' ');
    const uint32_t json_bytes = (uint32_t)file->len - GLB_HEAD_BYTES;
    g_string_append_len(file, old.end, whole.end - old.end);
    const uint32_t sizes[] = {GUINT32_TO_LE((uint32_t)file->len), GUINT32_TO_LE(json_bytes)};
    memcpy(file->str + 8, sizes, sizeof sizes);
    return g_string_free_to_bytes(file);
}

GBytes *gltf_prepare(Reading *reading, GBytes *content, Error *error) {
    Cursor text;
    if (!find_json(content, &text, error)) return NULL;
    json_error_t problem;
    g_autoptr(json_t) root = json_loadb(text.at, cursor_left(&text), JSON_DISABLE_EOF_CHECK, &problem);
    if (!root) {
        g_autofree char *cause = g_strdup_printf("line %d: %s", problem.line, problem.text);
        fail_broken(cause, error);
        return NULL;
    }
    if (!check_extensions(root, error) || !check_tree(json_object_get(root, "nodes"), error)) return NULL;
    warn_of_omissions(reading, root);
    bool has_changed = mark_camera(root);
    has_changed |= fold_emission(root);
    bool has_mark = !is_binary(content) && text.at != cursor_new(content).at;
    return has_changed || has_mark ? with_json(content, text, root) : g_bytes_ref(content);
}
