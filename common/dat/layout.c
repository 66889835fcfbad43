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
} position;

int32_t clamp_coordinate(int64_t value) {
    return (int32_t)(value < -MAX_COORDINATE  ? -MAX_COORDINATE
                     : value > MAX_COORDINATE ? MAX_COORDINATE
                                              : value);
}

static int compare_read_order(const void *left, const void *right) {
    const dat_element *a = left, *b = right;
    if (a->read_order != b->read_order) return a->read_order < b->read_order ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

void sort_by_read_order(const dat_element *items, size_t count) {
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
    reader_u32(&in->r); // its key: the state's id, or a base state's element's
    state->id = reader_u32(&in->r);
    state->pass_to_children = reader_u8(&in->r);
    uint32_t flags = reader_u32(&in->r);
    dat_read_properties(in, &state->properties, master);
    READ_LIST(in, state->media, dat_read_compact(in), read_media);
    return flags;
}

static int32_t read_if_stored(dat_input *in, const dat_element *element, uint32_t field) {
    return element->stored & field ? clamp_coordinate(reader_i32(&in->r)) : 0;
}

static void read_elements(dat_input *in, dat_elements *elements, position at);

static void read_element(dat_input *in, dat_element *element, position at) {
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

static void read_elements(dat_input *in, dat_elements *elements, position at) {
    if (at.depth++ > DAT_MAX_TREE_DEPTH)
        dat_reject(in, "elements nest deeper than %d levels", DAT_MAX_TREE_DEPTH);
    READ_LIST(in, *elements, dat_read_table_count(in), read_element, at);
    sort_by_read_order(elements->items, elements->count);
}

static void decode_layout(dat_input *in, void *out) {
    dat_layout *layout = out;
    layout->width = reader_u32(&in->r);
    layout->height = reader_u32(&in->r);
    failure why;
    position top = {.master = dat_get_master_property(in->set, &why), .layout = in->id};
    if (!top.master) dat_reject(in, "it cannot be read without the MasterProperty file (%s)", why.text);
    read_elements(in, &layout->roots, top);
}

const dat_format dat_layout_format = {"LayoutDesc", IDS_WITH_TOP_BYTE(0x21), sizeof(dat_layout),
                                      decode_layout};

const dat_layout *dat_get_layout(dat_set *set, dat_id id, failure *why) {
    return dat_set_decoded(set, &dat_layout_format, id, why);
}

static const dat_element *find_at_depth(const dat_element *container, uint32_t id, uint32_t depth) {
    EACH (const dat_element, child, container->children) {
        const dat_element *found = depth             ? find_at_depth(child, id, depth - 1)
                                   : child->id == id ? child
                                                     : NULL;
        if (found) return found;
    }
    return NULL;
}

const dat_element *dat_element_find(const dat_element *container, uint32_t id) {
    const dat_element *found = NULL;
    for (uint32_t depth = 0; container && !found && depth < container->tree_depth; depth++)
        found = find_at_depth(container, id, depth);
    return found;
}

static dat_properties row_templates(const dat_element *list) {
    const dat_property *templates = dat_property_find(list->base_state.properties, DAT_UI_ROW_TEMPLATES);
    return templates ? templates->members : (dat_properties){0};
}

size_t dat_row_template_count(const dat_element *list) { return row_templates(list).count; }

const dat_element *dat_get_row_template(dat_set *set, const dat_element *list, size_t index, failure *why) {
    dat_properties templates = row_templates(list);
    if (index >= templates.count) {
        failure_set(why, "list 0x%08X has only %zu row templates", list->id, templates.count);
        return NULL;
    }
    dat_properties fields = templates.items[index].members;
    dat_id layout = dat_property_number(fields, DAT_UI_ROW_LAYOUT, 0);
    return dat_get_element(set, layout ? layout : list->layout,
                           dat_property_number(fields, DAT_UI_ROW_ELEMENT, 0), why);
}
