// How squares are painted, against ACE's own merging.
#include "common/world/blend.h"

#include "world_fixture.h"

static void same_overlay(const json_t *expected, const blend_overlay *overlay) {
    SAME(expected, overlay->ground, texture);
    SAME(expected, overlay, mask);
    SAME(expected, overlay, turns);
}

static void every_square_has_its_textures_and_masks(void **state) {
    const world_fixture *f = *state;
    arena memory = {0};
    EACH_JSON(expected, AT(f->expected, "blends")) {
        uint32_t cell = number_in(AT(expected, "cell"));
        int number = (int)(cell & 0xFFFF) - 1;
        world_terrain terrain = {.block = world_block_of(cell),
                                 .land = dat_read_landblock(world_dats(f->world), cell, &memory, NULL),
                                 .region = world_region(f->world)};
        square_blend blend = blend_of_square(&terrain, number / WORLD_SQUARES, number % WORLD_SQUARES);
        SAME_AS(AT(expected, "base"), blend.base->texture);
        struct {
            const blend_overlay *items;
            size_t count;
        } overlays = {blend.overlays, blend.count};
        SAME_LIST(AT(expected, "overlays"), overlays, same_overlay);
    }
    arena_free(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_square_has_its_textures_and_masks)};
    return cmocka_run_group_tests(tests, open_world_fixture, close_world_fixture);
}
