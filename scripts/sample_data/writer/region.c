// Writes the Region and Scenes.
#include "scripts/sample_data/writer/region.h"

#include "scripts/sample_data/writer/encode.h"

enum { SCENE_KIND = 0x12000000, REGION_ID = 0x13000000, VERSION = 3, ALL_PARTS = 0x21F };
enum { HEIGHTS = 256, DAY_SECONDS = 7620, SEASON_DAYS = 90, TILE_SIZE = 1024 };
#define OPAQUE 0xFF000000u
#define NO_SOUND 0xFFFFFFFFu

uint32_t region_write_scene(archive *portal, const scene_item_spec *items, size_t count) {
    buffer file = archive_begin_file(archive_new_id(portal, SCENE_KIND));
    buffer_add_u32(&file, (uint32_t)count);
    for (const scene_item_spec *item = items; item < items + count; item++) {
        encode_position(&file, item->model, item->x, item->y, 0); // an id and a frame, as a position is
        ENCODE_F32S(&file, item->frequency, item->scatter, item->scatter, item->min_scale, item->max_scale);
        ENCODE_F32S(&file, 360, item->min_normal_z, 1); // it may face any way
        ENCODE_U32S(&file, 0, 0, 0);                    // not aligned with the slope, nor left to the server
    }
    return archive_end_file(portal, &file);
}

static void put_calendar(buffer *b) {
    static const char *const hours[] = {"Night", "Morning", "Afternoon", "Evening"};
    static const char *const days[] = {"Sowday", "Millday", "Marketday", "Restday"};
    static const char *const seasons[] = {"Thaw", "Haytime", "Harvest", "Frost"};
    buffer_add_f64(b, 0);
    buffer_add_u32(b, 1); // the first year
    buffer_add_f32(b, DAY_SECONDS);
    buffer_add_u32(b, SEASON_DAYS * COUNT_OF(seasons));
    encode_padded_text(b, "Year");
    const uint32_t hour_count = COUNT_OF(hours);
    buffer_add_u32(b, hour_count);
    for (uint32_t i = 0; i < hour_count; i++) {
        buffer_add_f32(b, (float)i / (float)hour_count);
        buffer_add_u32(b, i == 0); // whether it is dark
        encode_padded_text(b, hours[i]);
    }
    buffer_add_u32(b, COUNT_OF(days));
    for (size_t i = 0; i < COUNT_OF(days); i++) encode_padded_text(b, days[i]);
    buffer_add_u32(b, COUNT_OF(seasons));
    for (uint32_t i = 0; i < COUNT_OF(seasons); i++) {
        buffer_add_u32(b, i * SEASON_DAYS);
        encode_padded_text(b, seasons[i]);
    }
}

static void put_sky(buffer *b, const region_spec *region) {
    buffer_add_f64(b, 1); // seconds between updates of the sky, and then of the light
    buffer_add_f64(b, 15);
    buffer_add_u32(b, 1); // one kind of day, which is certain
    buffer_add_f32(b, 1);
    encode_padded_text(b, "Fair");
    ENCODE_U32S(b, 0, (uint32_t)region->light_count); // nothing moves across the sky
    for (size_t i = 0; i < region->light_count; i++) {
        const daylight_spec *light = &region->lights[i];
        ENCODE_F32S(b, light->day_fraction, light->sun_brightness, light->sun_heading, light->sun_pitch);
        buffer_add_u32(b, OPAQUE | light->sun);
        buffer_add_f32(b, light->ambient_brightness);
        buffer_add_u32(b, OPAQUE | light->ambient);
        ENCODE_F32S(b, light->fog_near, light->fog_far);
        ENCODE_U32S(b, OPAQUE | light->fog, 1, 0); // the fog is on
    }
}

// The scene lists, each of one Scene, and then the terrain types that name them.
static void put_terrain_types(buffer *b, const region_spec *region) {
    counted_buffer lists = {0}, types = {0};
    ENCODE_U32S(counted_buffer_next(&lists), NO_SOUND, 0); // empty, for slots with no Scene
    for (const terrain_spec *t = region->terrain; t < region->terrain + REGION_TERRAIN_TYPES; t++) {
        buffer *type = counted_buffer_next(&types);
        encode_padded_text(type, t->name);
        ENCODE_U32S(type, OPAQUE | t->map_color, REGION_SCENE_SLOTS);
        for (size_t slot = 0; slot < REGION_SCENE_SLOTS; slot++) {
            buffer_add_u32(type, t->scenes[slot] ? lists.count : 0);
            if (t->scenes[slot]) ENCODE_U32S(counted_buffer_next(&lists), NO_SOUND, 1, t->scenes[slot]);
        }
    }
    encode_list(b, &lists);
    encode_list(b, &types);
}

static void put_masks(buffer *b, const mask_spec *masks) {
    counted_buffer list = {0};
    for (size_t i = 0; i < REGION_MAX_MASKS && masks[i].code; i++)
        ENCODE_U32S(counted_buffer_next(&list), masks[i].code, masks[i].texture);
    encode_list(b, &list);
}

static void put_grounds(buffer *b, const region_spec *region) {
    buffer_add_u32(b, REGION_TERRAIN_TYPES + 1);
    for (uint32_t type = 0; type <= REGION_TERRAIN_TYPES; type++) {
        const terrain_spec *t = type < REGION_TERRAIN_TYPES ? &region->terrain[type] : &region->road;
        if (!t->texture) t = &region->terrain[0];
        ENCODE_U32S(b, type, t->texture, t->tiling);
        ENCODE_U32S(b, 100, 100, 100, 100, 100, 100, 1, 0); // its colour does not vary, and it has no detail
    }
}

void region_write(archive *portal, const region_spec *region) {
    buffer file = archive_begin_file(REGION_ID);
    ENCODE_U32S(&file, 1, VERSION);
    encode_padded_text(&file, region->name);
    ENCODE_U32S(&file, 255, 255);     // landblocks each way
    buffer_add_f32(&file, 24);        // a square's side
    ENCODE_U32S(&file, 8, 1);         // squares to a landblock, and vertices to a square
    ENCODE_F32S(&file, 200, 1000, 5); // the tallest object, the sky's height and half a road's width
    for (int byte = 0; byte < HEIGHTS; byte++) buffer_add_f32(&file, 2 * (float)byte);
    put_calendar(&file);
    buffer_add_u32(&file, ALL_PARTS);
    put_sky(&file, region);
    buffer_add_u32(&file, 0); // no sounds
    put_terrain_types(&file, region);
    ENCODE_U32S(&file, 0, TILE_SIZE); // textures are blended through masks
    put_masks(&file, region->corners);
    put_masks(&file, region->sides);
    put_masks(&file, region->roads);
    put_grounds(&file, region);
    ENCODE_U32S(&file, 1, 0, 0, 0, 0, 0); // no map picture
    archive_end_file(portal, &file);
}
