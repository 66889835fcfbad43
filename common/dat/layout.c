// LayoutDescs as they are stored.
#include "common/dat/layout.h"

#include <stdlib.h>

#include "common/dat/input.h"
#include "common/dat/layout_fields.h"

enum { MEDIA_MOVIE = 1, MAX_COORDINATE = 1 << 20 };

typedef struct {
    const dat_master_property *master;
    dat_id layout;
    int depth;
} tree_context;

int32_t layout_clamp_coordinate(int64_t value) {
    if (value < -MAX_COORDINATE) return -MAX_COORDINATE;
    return value > MAX_COORDINATE ? MAX_COORDINATE : (int32_t)value;
}

static int compare_read_order(const void *left, const void *right) {
    const dat_element *a = left, *b = right;
    if (a->read_order != b->read_order) return a->read_order < b->read_order ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

void layout_sort_by_read_order(const dat_element *items, size_t count) {
    if (count > 1) qsort((void *)items, count, sizeof *items, compare_read_order);
}

static void read_media(dat_input *in, dat_media *media) {
    static const uint8_t skipped_sizes[] = {
        [2] = 4, [4] = 12, [6] = 8, [7] = 8, [8] = 8, [9] = 8, [10] = 8, [11] = 12,
    };
    media->type = reader_u32(&in->r);
    reader_u32(&in->r); // the type again
    if (media->type == DAT_MEDIA_IMAGE) {
        media->image = reader_u32(&in->r);
        reader_u32(&in->r); // draw mode: every picture is blended by its own alpha
    } else if (media->type == DAT_MEDIA_ANIMATION) {
        dat_skip(in, 2, sizeof(uint32_t)); // duration and draw mode
        dat_ids frames;
        READ_VALUES(in, frames, reader_u32(&in->r));
        if (frames.count) media->image = frames.items[0];
    } else if (media->type == MEDIA_MOVIE) {
        reader_bytes(&in->r, dat_read_compact(in) + 1); // a file name, and whether to stretch it
    } else if (media->type < COUNT_OF(skipped_sizes) && skipped_sizes[media->type]) {
        reader_bytes(&in->r, skipped_sizes[media->type]);
    } else {
        dat_reject(in, "it has media of the unknown type %u", media->type);
    }
}

// Returns the state's flags, which in a base state say what the element stores.
static uint32_t read_state(dat_input *in, dat_state *state, const dat_master_property *master) {
    reader_u32(&in->r); // its key: the state's id, or for a base state the element's id
    state->id = reader_u32(&in->r);
    state->pass_to_children = reader_u8(&in->r);
    uint32_t flags = reader_u32(&in->r);
    dat_read_properties(in, &state->properties, master);
    READ_LIST(in, state->media, dat_read_compact(in), read_media);
    return flags;
}

static int32_t read_if_stored(dat_input *in, const dat_element *element, uint32_t field) {
    return element->stored & field ? layout_clamp_coordinate(reader_i32(&in->r)) : 0;
}

static void read_elements(dat_input *in, dat_elements *elements, tree_context at);

static void read_element(dat_input *in, dat_element *element, tree_context at) {
    element->layout = at.layout;
    element->stored = read_state(in, &element->base_state, at.master);
    element->read_order = reader_u32(&in->r);
    element->id = reader_u32(&in->r);
    element->type = reader_u32(&in->r);
    element->base_element = reader_u32(&in->r);
    element->base_layout = reader_u32(&in->r);
    element->default_state = reader_u32(&in->r);
    element->x.start = read_if_stored(in, element, STORED_X);
    element->y.start = read_if_stored(in, element, STORED_Y);
    element->x.length = read_if_stored(in, element, STORED_WIDTH);
    element->y.length = read_if_stored(in, element, STORED_HEIGHT);
    element->z = read_if_stored(in, element, STORED_Z);
    element->x.start_edge = reader_u32(&in->r);
    element->y.start_edge = reader_u32(&in->r);
    element->x.end_edge = reader_u32(&in->r);
    element->y.end_edge = reader_u32(&in->r);
    READ_LIST(in, element->states, dat_read_table_count(in), read_state, at.master);
    SORT_BY_KEY(element->states);
    read_elements(in, &element->children, at);
}

static void read_elements(dat_input *in, dat_elements *elements, tree_context at) {
    if (at.depth > DAT_MAX_TREE_DEPTH)
        dat_reject(in, "elements nest deeper than %d levels", DAT_MAX_TREE_DEPTH);
    at.depth++;
    READ_LIST(in, *elements, dat_read_table_count(in), read_element, at);
    layout_sort_by_read_order(elements->items, elements->count);
}

static void decode_layout(dat_input *in, void *out) {
    dat_layout *layout = out;
    layout->width = reader_u32(&in->r);
    layout->height = reader_u32(&in->r);
    failure why;
    tree_context top = {.master = dat_get_master_property(in->set, &why), .layout = in->id};
    if (!top.master) dat_reject(in, "it cannot be read without the MasterProperty file (%s)", why.text);
    read_elements(in, &layout->roots, top);
}

const dat_format dat_layout_format = {"LayoutDesc", IDS_WITH_TOP_BYTE(0x21), sizeof(dat_layout),
                                      decode_layout};

const dat_layout *dat_get_layout(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_layout_format, id, why);
}
