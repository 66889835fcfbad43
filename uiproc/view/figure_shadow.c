#include "uiproc/view/figure_shadow.h"

#include "uiproc/scene/triangles.h"

enum { SIDE = 32 };

static const float OPACITY = 0.5f, LIFT = 0.03f; // metres above the floor

static void make(figure_shadow *shadow) {
    uint8_t rgba[SIDE][SIDE][4] = {0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            float from_middle =
                hypotf((float)x - (SIDE - 1) / 2.0f, (float)y - (SIDE - 1) / 2.0f) / (SIDE / 2.0f - 1);
            rgba[y][x][3] = (uint8_t)(255 * (1 - glm_smoothstep(0.25f, 1, from_middle)));
        }
    shadow->texture = draw_image_new(SIDE, SIDE, (const uint8_t *)rgba);
    shadow->mesh = triangles_square();
}

void figure_shadow_add(figure_shadow *shadow, const view_builder *s, world_vec center, world_vec normal,
                       float radius) {
    if (!shadow->mesh) make(shadow);
    material shade = {.texture = shadow->texture, .pass = SCENE_BLENDED, .opacity = OPACITY, .occlusion = 1};
    mat4 transform = {{radius, 0, (float)(-normal.x / normal.z) * radius, 0},
                      {0, radius, (float)(-normal.y / normal.z) * radius, 0},
                      {0, 0, 1, 0},
                      {(float)center.x, (float)center.y, (float)center.z + LIFT, 1}};
    scene_piece piece = composer_piece(shadow->mesh, &shade, false);
    composer_place(&piece, transform);
    piece.batch.pixels = builder_pixels(s, center, radius / normal.z + LIFT);
    piece.depth = INFINITY; // under anything else that is blended
    composer_add(s->composer, &piece);
}

void figure_shadow_free(figure_shadow *shadow) {
    free(shadow->mesh);
    free(shadow->texture);
}
