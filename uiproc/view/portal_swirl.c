#include "uiproc/view/portal_swirl.h"

#include "uiproc/scene/triangles.h"

enum { SIDE = 128 };

// A colour and its opacity, each from 0 to 1, at a distance from the middle (1 at the edge) and an angle.
typedef void pattern(float distance, float angle, vec4 out);

static float spiral(float distance, float angle, float arms, float winding) {
    return (1 + sinf(arms * angle + winding * sqrtf(distance))) / 2;
}

static void body_pattern(float distance, float angle, vec4 out) {
    float arm = spiral(distance, angle, 3, 15);
    glm_vec3_lerp((vec3){0.24f, 0.06f, 0.55f}, (vec3){0.72f, 0.40f, 1}, arm * arm, out);
    glm_vec3_lerp(out, (vec3){1, 0.95f, 1}, 1 - glm_smoothstep(0, 0.42f, distance), out);
    out[3] = 0.92f * (1 - glm_smoothstep(0.55f + 0.25f * arm, 0.98f, distance));
}

static void sparks_pattern(float distance, float angle, vec4 out) {
    float thread = powf(spiral(distance, angle, 5, 34), 10) * spiral(distance, angle, 2, -9);
    glm_vec3_copy((vec3){0.75f, 0.7f, 1}, out);
    out[3] =
        0.8f * thread * glm_smoothstep(0.1f, 0.4f, distance) * (1 - glm_smoothstep(0.8f, 0.98f, distance));
}

static draw_image *paint(pattern *color_at) {
    uint8_t(*rgba)[SIDE][4] = memory_allocate(SIDE, sizeof *rgba);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            float across = (2 * (float)x + 1) / SIDE - 1, down = (2 * (float)y + 1) / SIDE - 1;
            vec4 found;
            color_at(hypotf(across, down), atan2f(down, across), found);
            for (int channel = 0; channel < 4; channel++)
                rgba[y][x][channel] = (uint8_t)(255 * glm_clamp_zo(found[channel]));
        }
    draw_image *image = draw_image_new(SIDE, SIDE, (const uint8_t *)rgba);
    free(rgba);
    return image;
}

// An upright oval that faces the eye, with its picture turned.
static void add_layer(const portal_swirl *swirl, const view_builder *s, const view_portal *portal,
                      material look, double turns_a_second) {
    float scale = portal->scale > 0 ? portal->scale : 1;
    float wide = scale * (float)VIEW_PORTAL_RADIUS, tall = scale * (float)VIEW_PORTAL_HEIGHT / 2;
    world_vec center = vec_add(world_offset(s->camera->eye, portal->at), (world_vec){0, 0, tall});
    float bearing = (float)atan2(center.x, center.y);
    mat4 transform = {{wide * cosf(bearing), -wide * sinf(bearing), 0, 0},
                      {0, 0, tall, 0},
                      {-sinf(bearing), -cosf(bearing), 0, 0},
                      {(float)center.x, (float)center.y, (float)center.z, 1}};
    glm_rotate_z(transform, (float)(2 * M_PI * fmod(portal->time * turns_a_second, 1)), transform);
    look.pass = SCENE_BLENDED;
    look.opacity = 1;
    look.luminosity = 1;
    scene_piece piece = composer_piece(swirl->mesh, &look, false);
    composer_place(&piece, transform);
    piece.batch.pixels = builder_pixels(s, center, tall);
    piece.depth = (float)vec_length(center);
    if (!rect_is_empty(piece.batch.pixels)) composer_add(s->composer, &piece);
}

void portal_swirl_add(portal_swirl *swirl, const view_builder *s, const view_portal *portal) {
    if (!swirl->mesh)
        *swirl = (portal_swirl){
            .mesh = triangles_square(), .body = paint(body_pattern), .sparks = paint(sparks_pattern)};
    add_layer(swirl, s, portal, (material){.texture = swirl->body, .occlusion = 1 - portal->glow}, 0.16);
    add_layer(swirl, s, portal, (material){.texture = swirl->sparks}, 0.27);
}

void portal_swirl_free(portal_swirl *swirl) {
    free(swirl->mesh);
    free(swirl->body);
    free(swirl->sparks);
}
