// Everything made of poses: Setups, Animations, and the MotionTables that choose among the latter.
#include "common/dat/animation.h"

#include <math.h>

#include "common/dat/input.h"

enum { HOOK_REPLACE_OBJECT = 5 };
enum { SETUP_HAS_PARENTS = 1, SETUP_HAS_SCALES = 2, PLACEMENT_DEFAULT = 0, PLACEMENT_RESTING = 101 };
enum { LOCATION_SIZE = 36 };
enum { ANIMATION_MOVES = 1 };
enum { MOTION_HAS_VELOCITY = 1, MOTION_HAS_OMEGA = 2 };

_Static_assert(sizeof(dat_setup_light) == 48, "it is read as it is stored");

// Hooks trigger sounds and effects, which the preview lacks. They do not store their length: the type gives
// it.
static void skip_hook(dat_input *in) {
    static const uint8_t payload_sizes[] = {0, 4, 4, 28, 0, 0, 4,  16, 12, 16, 12, 16, 8, 40,
                                            4, 4, 4, 0,  4, 8, 12, 16, 12, 8,  12, 4,  40};
    uint32_t type = reader_u32(&in->r);
    reader_i32(&in->r); // direction
    if (type == HOOK_REPLACE_OBJECT) {
        reader_u8(&in->r);
        dat_read_packed_id(in, 0);
    } else if (type < COUNT_OF(payload_sizes)) {
        reader_bytes(&in->r, payload_sizes[type]);
    } else {
        dat_reject(in, "it has a hook of the unknown type %u", type);
    }
    reader_align4(&in->r);
}

static void read_pose(dat_input *in, dat_pose *pose, size_t parts) {
    READ_VALUES(in, *pose, parts);
    for (uint32_t hooks = reader_u32(&in->r); hooks && !in->r.bad; hooks--) skip_hook(in);
}

static void read_placement(dat_input *in, dat_placement *placement, size_t parts) {
    placement->id = reader_u32(&in->r);
    read_pose(in, &placement->pose, parts);
}

static void decode_setup(dat_input *in, void *out) {
    dat_setup *setup = out;
    setup->flags = reader_u32(&in->r);
    READ_VALUES(in, setup->parts, reader_u32(&in->r));
    if (setup->flags & SETUP_HAS_PARENTS) READ_VALUES(in, setup->parents, setup->parts.count);
    if (setup->flags & SETUP_HAS_SCALES) READ_VALUES(in, setup->default_scales, setup->parts.count);
    dat_skip(in, reader_u32(&in->r), LOCATION_SIZE); // where things are held
    dat_skip(in, reader_u32(&in->r), LOCATION_SIZE); // where they connect
    READ_LIST(in, setup->placements, reader_u32(&in->r), read_placement, setup->parts.count);
    SORT_BY_KEY(setup->placements);
    READ_VALUES(in, setup->cylspheres, reader_u32(&in->r));
    READ_VALUES(in, setup->spheres, reader_u32(&in->r));
    setup->height = reader_f32(&in->r);
    setup->radius = reader_f32(&in->r);
    setup->step_up_height = reader_f32(&in->r);
    setup->step_down_height = reader_f32(&in->r);
    READ_VALUE(in, setup->sorting_sphere);
    dat_skip(in, 1, sizeof(dat_sphere)); // for selecting
    READ_VALUES(in, setup->lights, reader_u32(&in->r));
    setup->default_animation = reader_u32(&in->r);
    reader_u32(&in->r); // script
    setup->default_motion_table = reader_u32(&in->r);
    dat_skip(in, 2, sizeof(dat_id)); // sound and script tables
}

static float read_mean_advance(dat_input *in, uint32_t frames) {
    double sum[2] = {0};
    for (uint32_t i = 0; i < frames && !in->r.bad; i++) {
        dat_frame step = {0};
        READ_VALUE(in, step);
        sum[0] += step.origin.x;
        sum[1] += step.origin.y;
    }
    double mean = hypot(sum[0], sum[1]) / frames;
    return mean < 1000 ? (float)mean : 0;
}

static void decode_animation(dat_input *in, void *out) {
    dat_animation *animation = out;
    animation->flags = reader_u32(&in->r);
    animation->num_parts = reader_u32(&in->r);
    uint32_t frames = reader_u32(&in->r);
    if (animation->flags & ANIMATION_MOVES) animation->advance = read_mean_advance(in, frames);
    READ_LIST(in, animation->part_frames, frames, read_pose, animation->num_parts);
}

static void read_motion(dat_input *in, dat_motion *motion) {
    motion->id = reader_u32(&in->r);
    size_t clips = reader_u8(&in->r);
    reader_u8(&in->r);
    uint8_t flags = reader_u8(&in->r);
    reader_align4(&in->r);
    READ_VALUES(in, motion->anims, clips);
    if (flags & MOTION_HAS_VELOCITY) dat_skip(in, 1, sizeof(dat_vec3));
    if (flags & MOTION_HAS_OMEGA) dat_skip(in, 1, sizeof(dat_vec3));
}

static void skip_motions(dat_input *in) {
    for (uint32_t left = reader_u32(&in->r); left && !in->r.bad; left--) read_motion(in, &(dat_motion){0});
}

static void read_links(dat_input *in, dat_motion_links *links) {
    links->from = reader_u32(&in->r);
    READ_LIST(in, links->motions, reader_u32(&in->r), read_motion);
    SORT_BY_KEY(links->motions);
}

static void decode_motion_table(dat_input *in, void *out) {
    dat_motion_table *table = out;
    table->default_style = reader_u32(&in->r);
    READ_VALUES(in, table->style_defaults, reader_u32(&in->r));
    SORT_BY_KEY(table->style_defaults);
    READ_LIST(in, table->cycles, reader_u32(&in->r), read_motion);
    SORT_BY_KEY(table->cycles);
    skip_motions(in); // modifiers
    READ_LIST(in, table->links, reader_u32(&in->r), read_links);
    SORT_BY_KEY(table->links);
}

const dat_format dat_setup_format = {"Setup", IDS_WITH_TOP_BYTE(0x02), sizeof(dat_setup), decode_setup};
const dat_format dat_animation_format = {"Animation", IDS_WITH_TOP_BYTE(0x03), sizeof(dat_animation),
                                         decode_animation};
const dat_format dat_motion_table_format = {"MotionTable", IDS_WITH_TOP_BYTE(0x09), sizeof(dat_motion_table),
                                            decode_motion_table};

const dat_setup *dat_get_setup(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_setup_format, id, why);
}

const dat_setup *dat_read_setup(dat_set *set, dat_id id, arena *memory, failure *why) {
    return dat_set_decode(set, &dat_setup_format, id, memory, why);
}

const dat_animation *dat_get_animation(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_animation_format, id, why);
}

const dat_motion_table *dat_get_motion_table(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_motion_table_format, id, why);
}

const dat_pose *dat_setup_rest_pose(const dat_setup *setup) {
    const dat_placement *placement = FIND_BY_KEY(setup->placements, PLACEMENT_RESTING);
    if (!placement) placement = FIND_BY_KEY(setup->placements, PLACEMENT_DEFAULT);
    return placement ? &placement->pose : NULL;
}

static uint32_t key_of(const dat_motion_table *table, uint32_t command) {
    return table->default_style << 16 | (command & 0xFFFFFF);
}

const dat_motion *dat_motion_cycle(const dat_motion_table *table, uint32_t command) {
    return table ? FIND_BY_KEY(table->cycles, key_of(table, command)) : NULL;
}

const dat_motion *dat_motion_link(const dat_motion_table *table, uint32_t from, uint32_t to) {
    const dat_motion_links *links = table ? FIND_BY_KEY(table->links, key_of(table, from)) : NULL;
    return links ? FIND_BY_KEY(links->motions, to) : NULL;
}

const dat_motion *dat_idle_motion(const dat_motion_table *table) {
    const dat_style_default *entry = table ? FIND_BY_KEY(table->style_defaults, table->default_style) : NULL;
    return entry ? dat_motion_cycle(table, entry->motion) : NULL;
}
