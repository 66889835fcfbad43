#include "common/dat/region.h"

#include <math.h>

#include "common/dat/input.h"

enum { HAS_SOUNDS = 1, HAS_SCENES = 2, HAS_SKY = 0x10, HAS_MISC = 0x200 };
enum { GRID_WORDS = 8, SKY_REPLACEMENT_SIZE = 24, SOUND_SIZE = 20, MAX_HEIGHT = 100000 };

_Static_assert(sizeof(dat_light) == 44 && sizeof(dat_sky_object) == 36 && sizeof(dat_ground) == 44 &&
                   sizeof(dat_scene_item) == 76,
               "these are copied from files whole");

static void skip_text(dat_input *in) { dat_read_padded_text(in, &(const char *){0}); }

// A list whose items are `words` numbers and a name.
static void skip_named_list(dat_input *in, size_t words) {
    for (uint32_t left = reader_u32(&in->r); left && !in->r.bad; left--) {
        dat_skip(in, words, sizeof(uint32_t));
        skip_text(in);
    }
}

static void read_calendar(dat_input *in, dat_region *region) {
    reader_f64(&in->r); // when time began
    reader_u32(&in->r); // the year then
    region->day_seconds = reader_f32(&in->r);
    reader_u32(&in->r);     // days in a year
    skip_text(in);          // the era
    skip_named_list(in, 2); // times of day
    skip_named_list(in, 0); // days of the week
    skip_named_list(in, 1); // seasons
}

static void read_light(dat_input *in, dat_light *light) {
    READ_VALUE(in, *light);
    dat_skip(in, reader_u32(&in->r), SKY_REPLACEMENT_SIZE);
}

static void read_day(dat_input *in, dat_day *day) {
    day->chance = reader_f32(&in->r);
    dat_read_padded_text(in, &day->name);
    READ_VALUES(in, day->objects, reader_u32(&in->r));
    READ_LIST(in, day->times, reader_u32(&in->r), read_light);
}

static void skip_sounds(dat_input *in) {
    for (uint32_t left = reader_u32(&in->r); left && !in->r.bad; left--) {
        reader_u32(&in->r);
        dat_skip(in, reader_u32(&in->r), SOUND_SIZE);
    }
}

static void read_scene_list(dat_input *in, dat_ids *scenes) {
    reader_u32(&in->r); // its sounds
    READ_VALUES(in, *scenes, reader_u32(&in->r));
}

static void read_terrain_kind(dat_input *in, dat_terrain_kind *kind) {
    dat_read_padded_text(in, &kind->name);
    kind->color = reader_u32(&in->r);
    READ_VALUES(in, kind->scene_list, reader_u32(&in->r));
}

static void read_terrain(dat_input *in, dat_region *region) {
    READ_LIST(in, region->terrain_types, reader_u32(&in->r), read_terrain_kind);
    uint32_t method = reader_u32(&in->r);
    if (method) dat_reject(in, "its land is textured by the unknown method %u", method);
    region->tile_size = reader_u32(&in->r);
    READ_VALUES(in, region->corners, reader_u32(&in->r));
    READ_VALUES(in, region->sides, reader_u32(&in->r));
    READ_VALUES(in, region->roads, reader_u32(&in->r));
    READ_VALUES(in, region->textures, reader_u32(&in->r));
}

static void decode_region(dat_input *in, void *out) {
    dat_region *region = out;
    region->number = reader_u32(&in->r);
    region->version = reader_u32(&in->r);
    dat_read_padded_text(in, &region->name);
    dat_skip(in, GRID_WORDS, sizeof(uint32_t));
    READ_VALUE(in, region->heights);
    for (size_t i = 0; i < DAT_HEIGHT_COUNT; i++)
        if (!(fabsf(region->heights[i]) < MAX_HEIGHT)) dat_reject(in, "its height %zu is out of range", i);
    read_calendar(in, region);
    region->parts = reader_u32(&in->r);
    if (region->parts & HAS_SKY) {
        dat_skip(in, 2, sizeof(double)); // how often the sky and the light change
        READ_LIST(in, region->days, reader_u32(&in->r), read_day);
    }
    if (region->parts & HAS_SOUNDS) skip_sounds(in);
    if (region->parts & HAS_SCENES) READ_LIST(in, region->scene_lists, reader_u32(&in->r), read_scene_list);
    read_terrain(in, region);
    if (!(region->parts & HAS_MISC)) return;
    reader_u32(&in->r); // a version
    region->map_picture = reader_u32(&in->r);
    dat_skip(in, 4, sizeof(uint32_t));
}

static void decode_scene(dat_input *in, void *out) { READ_VALUES(in, *(dat_scene *)out, reader_u32(&in->r)); }

const dat_format dat_region_format = {"Region", IDS_WITH_TOP_BYTE(0x13), sizeof(dat_region), decode_region};
const dat_format dat_scene_format = {"Scene", IDS_WITH_TOP_BYTE(0x12), sizeof(dat_scene), decode_scene};

const dat_region *dat_get_region(dat_set *set, failure *why) {
    return dat_set_decoded(set, &dat_region_format, DAT_REGION_ID, why);
}

const dat_scene *dat_get_scene(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_scene_format, id, why);
}
