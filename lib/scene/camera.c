#include "scene/camera.h"

#define FRAMING_FOV 35
#define FRAMING_MARGIN 1.08

void camera_aim(SceneCamera *camera, Vector forward, Vector up) {
    forward = vector_unit(forward);
    Vector right = vector_unit(vector_cross(forward, up));
    vector_store(forward, camera->forward);
    vector_store(right, camera->right);
    vector_store(vector_cross(right, forward), camera->up);
}

static const float *corner_position(const Scene *scene, guint corner) {
    return g_array_index(scene->positions, Vertex,
                         g_array_index(scene->corners, SceneCorner, corner).position)
        .xyz;
}

static void find_box(Scene *scene) {
    SceneCamera *camera = &scene->camera;
    for (guint i = 0; i < scene->corners->len; i++) {
        const float *position = corner_position(scene, i);
        for (int axis = 0; axis < 3; axis++) {
            if (i == 0 || position[axis] < camera->low[axis]) camera->low[axis] = position[axis];
            if (i == 0 || position[axis] > camera->high[axis]) camera->high[axis] = position[axis];
        }
    }
}

// From the front, a little to the right and above, and just so far away that a square picture holds every
// corner.
static void frame_mesh(Scene *scene, Vector centre) {
    SceneCamera *camera = &scene->camera;
    camera->fov = FRAMING_FOV;
    camera_aim(camera, (Vector){-0.5, -0.35, -1}, (Vector){0, 1, 0});
    const double slope = tan(FRAMING_FOV * G_PI / 360) / FRAMING_MARGIN;
    double distance = 0;
    for (guint i = 0; i < scene->corners->len; i++) {
        Vector to = vector_between(centre, vector_of(corner_position(scene, i)));
        double right = fabs(vector_dot(to, vector_of(camera->right)));
        double up = fabs(vector_dot(to, vector_of(camera->up)));
        distance = MAX(distance, MAX(right, up) / slope - vector_dot(to, vector_of(camera->forward)));
    }
    vector_store(vector_sum(centre, vector_scaled(vector_of(camera->forward), distance > 0 ? -distance : -1)),
                 camera->position);
}

void camera_finish(Scene *scene) {
    SceneCamera *camera = &scene->camera;
    find_box(scene);
    Vector centre = vector_scaled(vector_sum(vector_of(camera->low), vector_of(camera->high)), 0.5);
    if (!camera->is_given) frame_mesh(scene, centre);
    Vector position = vector_of(camera->position);
    Vector to_centre = vector_between(position, centre);
    double distance = sqrt(vector_dot(to_centre, to_centre));
    vector_store(vector_sum(position, vector_scaled(vector_of(camera->forward), distance > 0 ? distance : 1)),
                 camera->target);
}
