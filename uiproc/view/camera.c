#include "uiproc/view/camera.h"

static const float HALF_HEIGHT = 0.57735f; // the slope of half of 60 degrees
static const float NEAR = 0.1f, FAR = 2000;

static world_vec unit(world_vec v) { return vec_scale(v, 1 / vec_length(v)); }

static float half_width_of(rect area) { return HALF_HEIGHT * fmaxf(area.w, 1) / fmaxf(area.h, 1); }

view_camera view_camera_at(world_position eye, world_vec forward, rect area) {
    view_camera c = {.eye = eye, .forward = unit(forward), .area = area};
    bool vertical = hypot(c.forward.x, c.forward.y) < 1e-6;
    c.right = vertical ? (world_vec){1, 0, 0} : unit(vec_cross(c.forward, (world_vec){0, 0, 1}));
    c.up = vec_cross(c.right, c.forward);
    c.focus = (point){1 / half_width_of(area), 1 / HALF_HEIGHT};

    mat4 lens, sight;
    float side = half_width_of(area) * NEAR, top = HALF_HEIGHT * NEAR;
    glm_frustum(-side, side, top, -top, NEAR, FAR, lens); // Vulkan's Y runs down
    glm_look(GLM_VEC3_ZERO, (vec3){(float)c.forward.x, (float)c.forward.y, (float)c.forward.z},
             (vec3){(float)c.up.x, (float)c.up.y, (float)c.up.z}, sight);
    glm_mat4_mul(lens, sight, c.to_clip);
    return c;
}

float view_camera_focal_length(float height) { return height / 2 / HALF_HEIGHT; }

bool view_camera_project(const view_camera *c, world_position at, point *out) {
    world_vec way = world_offset(c->eye, at);
    double depth = vec_dot(way, c->forward);
    if (!(depth >= NEAR)) return false;
    double scale = view_camera_focal_length(c->area.h) / depth;
    point middle = rect_center(c->area);
    *out = (point){middle.x + (float)(vec_dot(way, c->right) * scale),
                   middle.y - (float)(vec_dot(way, c->up) * scale)};
    return true;
}

world_vec view_camera_ray(const view_camera *c, point at) {
    point middle = rect_center(c->area);
    world_vec ahead = vec_scale(c->forward, view_camera_focal_length(fmaxf(c->area.h, 1)));
    world_vec aside = vec_add(vec_scale(c->right, at.x - middle.x), vec_scale(c->up, middle.y - at.y));
    return unit(vec_add(ahead, aside));
}

static bool is_within(double aside, double depth, double slope, double radius) {
    return fabs(aside) - depth * slope <= radius * sqrt(1 + slope * slope);
}

bool view_camera_sees(const view_camera *c, world_vec center, double radius) {
    double depth = vec_dot(center, c->forward);
    return depth > -radius && is_within(vec_dot(center, c->right), depth, half_width_of(c->area), radius) &&
           is_within(vec_dot(center, c->up), depth, HALF_HEIGHT, radius);
}
