#include "uiproc/view/sky.h"

#include <cglm/cglm.h>

#include "uiproc/scene/triangles.h"

static const float NOON = 0.5f;
static const float SUN_KNEE = 2; // close to light that follows the cosine
static const float LEAST_SUN_PITCH =
    25; // degrees: a lower sun's shadows would be cut off at a landblock's edge
static const float LEAST_FOG_END = 100;
static const vec3 ZENITH_TINT = {0.48f, 0.68f, 0.95f}; // of the fog's colour

// For a Region that has no sky.
static const dat_light PLAIN_DAY = {.sun_brightness = 0.6f,
                                    .sun_heading = 200,
                                    .sun_pitch = 50,
                                    .sun = 0xFFFFFF,
                                    .ambient_brightness = 0.5f,
                                    .ambient = 0xFFFFFF,
                                    .fog_near = 200,
                                    .fog_far = 2000,
                                    .fog = 0xB8D0E8};

static const dat_light *light_at_noon(const dat_region *region) {
    const dat_light *best = &PLAIN_DAY;
    float least = INFINITY;
    if (!region->days.count) return best;
    EACH (const dat_light, light, region->days.items[0].times) {
        float away = fabsf(light->day_fraction - NOON);
        if (!(away < least) || !isfinite(light->sun_heading + light->sun_pitch)) continue;
        least = away;
        best = light;
    }
    return best;
}

static void set_color(float out[3], dat_argb argb, float brightness) {
    for (int i = 0; i < 3; i++)
        out[i] = (float)(argb >> (16 - 8 * i) & 255) / 255 * fminf(fmaxf(brightness, 0), 1);
}

scene_setting sky_daylight(const dat_region *region, float range) {
    const dat_light *light = light_at_noon(region);
    float heading = glm_rad(light->sun_heading);
    float pitch = glm_rad(glm_clamp(light->sun_pitch, LEAST_SUN_PITCH, 180 - LEAST_SUN_PITCH));
    float end = fmaxf(fminf(light->fog_far, range), LEAST_FOG_END);
    float start = fmaxf(fminf(light->fog_near, end / 2), 0);
    scene_setting setting = {
        .to_sun = {sinf(heading) * cosf(pitch), cosf(heading) * cosf(pitch), sinf(pitch)},
        .knee = SUN_KNEE,
        .fog_start = start,
        .fog_density = 1 / (end - start)};
    set_color(setting.sun, light->sun, light->sun_brightness);
    set_color(setting.ambient, light->ambient, light->ambient_brightness);
    set_color(setting.fog, light->fog, 1);
    return setting;
}

scene_setting sky_dungeon_light(void) {
    return (scene_setting){.knee = SUN_KNEE,
                           .fog_start = 10,
                           .fog_density = 1.0f / 60,
                           .fog = {0.02f, 0.025f, 0.045f},
                           .gloom = 1};
}

float sky_fog_end(const scene_setting *setting) { return setting->fog_start + 1 / setting->fog_density; }

// Degrees above the horizon, and how much of the zenith's colour there is there.
static const struct {
    float pitch, blue;
} RINGS[] = {{-90, 0}, {2, 0}, {9, 0.3f}, {18, 0.62f}, {32, 0.88f}, {55, 1}, {90, 1}};

enum { DOME_SIDES = 16, DOME_RADIUS = 100 };

static scene_vertex dome_vertex(const scene_setting *setting, bool open_air, size_t ring, int side) {
    float around = 2 * GLM_PIf * (float)(side % DOME_SIDES) / DOME_SIDES, pitch = glm_rad(RINGS[ring].pitch);
    scene_vertex vertex = {.position = {sinf(around) * cosf(pitch), cosf(around) * cosf(pitch), sinf(pitch)}};
    glm_vec3_scale(vertex.position, DOME_RADIUS, vertex.position);
    for (int i = 0; i < 3; i++)
        vertex.normal[i] = setting->fog[i] * glm_lerp(1, ZENITH_TINT[i], open_air ? RINGS[ring].blue : 0);
    return vertex;
}

scene_mesh *sky_dome(const scene_setting *setting, bool open_air) {
    static const int up[] = {0, 0, 1, 0, 1, 1}, round[] = {0, 1, 1, 0, 1, 0};
    triangle_list triangles = {0};
    for (size_t ring = 0; ring + 1 < COUNT_OF(RINGS); ring++)
        for (int side = 0; side < DOME_SIDES; side++)
            for (size_t i = 0; i < COUNT_OF(up); i++)
                vector_push(&triangles,
                            dome_vertex(setting, open_air, ring + (size_t)up[i], side + round[i]));
    scene_mesh *mesh = triangles_mesh(&triangles);
    vector_free(&triangles);
    return mesh;
}
