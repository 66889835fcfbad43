// Where the preview looks from (retail gmCG3DView).
#include "uiproc/scene/camera.h"

#include "common/rules/creation.h"

enum { HERITAGE_TUMEROK = 7 };

static const float HALF_VIEW = 0.41421f; // the slope of half of 45 degrees (retail 0x00454390)
static const float FACE_SIDE = 0.3f;     // the least sideways slope that the close-up must show
static const float FAR = 500;

static const float MARGIN = 1.04f;
static const float MIN_DISTANCE = 2.5f; // times the body's reach, or it would look warped

// The view starts with room for a hat and boots and widens in steps, so that changing clothes seldom moves
// it.
static const float HAT_ROOM = 1.16f, BOOT_ROOM = 1.11f, STEP = 0.02f;

static camera standing_at(float distance, float height) {
    return (camera){
        .distance = distance, .height = height, .top = HALF_VIEW, .bottom = -HALF_VIEW, .side = 0};
}

camera camera_zoomed_out(uint32_t heritage) {
    return heritage == HERITAGE_OLTHOI        ? standing_at(3.8f, 1.15f)
           : heritage == HERITAGE_OLTHOI_ACID ? standing_at(5.7f, 1.65f)
                                              : standing_at(2.5f, 0.95f);
}

camera camera_zoomed_in(uint32_t heritage) {
    camera c = heritage == HERITAGE_OLTHOI ? standing_at(1.85f, 1.85f)
               : heritage == HERITAGE_OLTHOI_ACID
                   ? standing_at(3.05f, 2.75f)
                   : standing_at(heritage == HERITAGE_TUMEROK ? 0.85f : 0.55f, 1.65f);
    c.side = FACE_SIDE;
    return c;
}

static float with_margin(float slope) { return ceilf(slope * MARGIN / STEP) * STEP; }

static float radius_of(const vec3 at) { return sqrtf(at[0] * at[0] + at[1] * at[1]); }

camera camera_around(camera start, const vec3 *points, size_t count) {
    float radius = 0, up = 0, down = 0;
    for (size_t i = 0; i < count; i++) radius = glm_max(radius, radius_of(points[i]));
    float distance = fmaxf(start.distance, MIN_DISTANCE * radius);
    for (size_t i = 0; i < count; i++) {
        float slope =
            (points[i][2] - start.height) / (distance - radius_of(points[i])); // when turned nearest
        up = glm_max(up, slope);
        down = glm_max(down, -slope);
    }
    return (camera){.distance = distance,
                    .height = start.height,
                    .top = fmaxf(start.top * HAT_ROOM, with_margin(up)),
                    .bottom = fminf(start.bottom * BOOT_ROOM, -with_margin(down)),
                    .side = with_margin(radius / sqrtf(distance * distance - radius * radius))};
}

camera camera_between(camera from, camera to, float amount) {
    return (camera){.distance = glm_lerp(from.distance, to.distance, amount),
                    .height = glm_lerp(from.height, to.height, amount),
                    .top = glm_lerp(from.top, to.top, amount),
                    .bottom = glm_lerp(from.bottom, to.bottom, amount),
                    .side = glm_lerp(from.side, to.side, amount)};
}

// A narrow picture sees more above and below, rather than cutting the figure's sides.
void camera_matrix(camera c, float aspect, mat4 out) {
    float middle = (c.top + c.bottom) / 2 * CAMERA_NEAR;
    float half_height = fmaxf((c.top - c.bottom) / 2, c.side / aspect) * CAMERA_NEAR,
          half_width = half_height * aspect;
    mat4 lens, sight;
    // Top and bottom change places because Vulkan's Y runs down.
    glm_frustum(-half_width, half_width, middle + half_height, middle - half_height, CAMERA_NEAR, FAR, lens);
    glm_look((vec3){0, -c.distance, c.height}, GLM_YUP, GLM_ZUP, sight);
    glm_mat4_mul(lens, sight, out);
}
