// Where a ray from the eye meets a posed figure.
#include "uiproc/view/state.h"

static const float POSE_ROOM = 2; // how much further than at rest a model may reach

static float mesh_hit(const scene_mesh *mesh, vec3 from, vec3 ray) {
    float nearest = INFINITY;
    for (uint32_t i = 0; i + 2 < mesh->index_count; i += 3) {
        vec3 corners[3];
        for (int k = 0; k < 3; k++)
            memcpy(corners[k], mesh->vertices[mesh->indices[i + k]].position, sizeof corners[k]);
        float distance;
        if (glm_ray_triangle(from, ray, corners[0], corners[1], corners[2], &distance))
            nearest = fminf(nearest, distance);
    }
    return nearest;
}

// The ray is taken into the part's coordinates and not normalised, so distances along it stay the world's.
static float part_hit(const model_part *part, mat4 transform, vec3 from, vec3 ray) {
    mat4 inverse;
    vec3 own_from, own_ray;
    glm_mat4_inv(transform, inverse);
    glm_mat4_mulv3(inverse, from, 1, own_from);
    glm_mat4_mulv3(inverse, ray, 0, own_ray);
    float nearest = INFINITY;
    for (size_t i = 0; i < part->shape->pieces.count; i++) {
        const scene_mesh *mesh = part->shape->pieces.items[i].levels[0];
        if (mesh && part->materials[i].texture) nearest = fminf(nearest, mesh_hit(mesh, own_from, own_ray));
    }
    return nearest;
}

double view_figure_hit(const world_view *v, const view_figure *figure, world_vec ray) {
    if (!figure->model) return INFINITY;
    const bounded_model *shown = &figure->model->bounded;
    view_prop prop = assets_place(shown, figure->frame, figure->scale > 0 ? figure->scale : 1);
    world_vec eye = world_point_in(figure->cell, v->camera.eye);
    world_vec to_center = vec_sub((world_vec){prop.center[0], prop.center[1], prop.center[2]}, eye);
    if (!(vec_length(vec_cross(to_center, ray)) < POSE_ROOM * shown->radius * prop.scale)) return INFINITY;

    vec3 from = {(float)eye.x, (float)eye.y, (float)eye.z},
         along = {(float)ray.x, (float)ray.y, (float)ray.z};
    float nearest = INFINITY;
    EACH (const model_part, part, shown->parts) {
        mat4 transform;
        assets_part_transform(part, figure->pose, (const vec4 *)prop.transform, transform);
        nearest = fminf(nearest, part_hit(part, transform, from, along));
    }
    return nearest;
}
