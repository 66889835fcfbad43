// Turns layout specs into LayoutDescs, their captions into a StringTable, and the properties used into a
// MasterProperty.
#include <assert.h>

#include "common/dat/strings.h"
#include "scripts/sample_data/interface/interface.h"
#include "scripts/sample_data/interface/layout_spec.h"
#include "scripts/sample_data/writer/string_table.h"

enum { LAYOUT_WIDTH = 800, LAYOUT_HEIGHT = 600, MAX_CAPTIONS = 256, DRAW_BLENDED = 3 };
enum { STORES_POSITION = 0x2 | 0x4, STORES_SIZE = 0x8 | 0x10 };
enum { UI_GHOSTED = 0x0D, UI_FONT = 0x18, UI_COLOR = 0x19, UI_OVER_CHILDREN = 0x53, UI_ROW_TEMPLATE = 0x65 };

static const struct property {
    uint32_t id;
    dat_value_type type;
    const char *name;
    trait trait; // the flag that sets this boolean property, if any
} properties[] = {
    // clang-format off
    {UI_GHOSTED,           DAT_BOOL,    "Ghosted",      STORED_GHOSTED},
    {DAT_UI_JUSTIFY_X,     DAT_ENUM,    "JustifyX"},
    {DAT_UI_JUSTIFY_Y,     DAT_ENUM,    "JustifyY"},
    {DAT_UI_EDITABLE,      DAT_BOOL,    "Editable",     EDITABLE},
    {DAT_UI_TEXT,          DAT_STRING,  "Text"},
    {UI_FONT,              DAT_FILE,    "Font"},
    {UI_COLOR,             DAT_COLOR,   "Color"},
    {DAT_UI_FONTS,         DAT_ARRAY,   "Fonts"},
    {DAT_UI_COLORS,        DAT_ARRAY,   "Colors"},
    {DAT_UI_ONE_LINE,      DAT_BOOL,    "OneLine",      ONE_LINE},
    {DAT_UI_OUTLINED,      DAT_BOOL,    "Outlined",     OUTLINED},
    {DAT_UI_MARGIN_LEFT,   DAT_INTEGER, "MarginLeft"},
    {DAT_UI_MARGIN_RIGHT,  DAT_INTEGER, "MarginRight"},
    {DAT_UI_MARGIN_TOP,    DAT_INTEGER, "MarginTop"},
    {DAT_UI_MARGIN_BOTTOM, DAT_INTEGER, "MarginBottom"},
    {DAT_UI_HIDDEN,        DAT_BOOL,    "Hidden",       HIDDEN},
    {DAT_UI_TOOLTIP,       DAT_STRING,  "Tooltip"},
    {UI_OVER_CHILDREN,     DAT_BOOL,    "OverChildren", OVER_CHILDREN},
    {DAT_UI_ROW_ELEMENT,   DAT_ENUM,    "RowElement"},
    {DAT_UI_ROW_LAYOUT,    DAT_FILE,    "RowLayout"},
    {DAT_UI_ROW_TEMPLATES, DAT_ARRAY,   "RowTemplates"},
    {UI_ROW_TEMPLATE,      DAT_STRUCT,  "RowTemplate"},
    {DAT_UI_SCROLLBAR,     DAT_ENUM,    "Scrollbar"},
    {DAT_UI_START_ARROW,   DAT_ENUM,    "StartArrow"},
    {DAT_UI_END_ARROW,     DAT_ENUM,    "EndArrow"},
    {DAT_UI_HIDES_IDLE,    DAT_BOOL,    "HidesIdle",    HIDES_IDLE},
    {DAT_UI_HORIZONTAL,    DAT_BOOL,    "Horizontal",   HORIZONTAL},
    {DAT_UI_PROPORTIONAL,  DAT_BOOL,    "Proportional", PROPORTIONAL},
    // clang-format on
};

static void add_master_property(archive *portal) {
    counted_buffer names = {0}, descriptions = {0};
    for (const struct property *p = properties; p < properties + COUNT_OF(properties); p++) {
        buffer_add_u32(counted_buffer_next(&names), p->id);
        encode_text(&names.bytes, p->name);
        buffer *b = counted_buffer_next(&descriptions);
        ENCODE_U32S(b, p->id, p->id, p->type, 0, 0, 0, 0);
        buffer_add_zeros(b, 3 + sizeof(float) + 12); // no default or limits, and nothing for the network
        encode_table_header(b, 0);
    }
    buffer file = archive_begin_file(DAT_MASTER_PROPERTY_ID);
    ENCODE_U32S(&file, 0, 0);
    encode_table(&file, &names);
    encode_table(&file, &descriptions);
    archive_end_file(portal, &file);
}

typedef struct {
    layout_spec layouts[1 + PAGE_COUNT + SCREEN_LAYOUT_COUNT];
    counted_buffer captions;
    uint32_t caption_keys[MAX_CAPTIONS];
} layout_writer;

static dat_id layout_holding(const layout_writer *w, uint32_t top_level_id) {
    for (const layout_spec *layout = w->layouts; layout < w->layouts + COUNT_OF(w->layouts); layout++)
        for (const element_spec *spec = layout->elements; spec->id; spec++)
            if (spec->depth == 0 && spec->id == top_level_id) return layout->id;
    return 0;
}

// A property is its id and a value, and a table repeats the id as its key.
static buffer *begin_property(counted_buffer *set, uint32_t id) {
    ENCODE_U32S(counted_buffer_next(set), id, id);
    return &set->bytes;
}

static void add_number(counted_buffer *set, uint32_t id, uint32_t value) {
    if (value) buffer_add_u32(begin_property(set, id), value);
}

static void add_array(counted_buffer *set, uint32_t id, uint32_t member_id, uint32_t first, uint32_t second) {
    if (first) ENCODE_U32S(begin_property(set, id), second ? 2 : 1, member_id, first);
    if (second) ENCODE_U32S(&set->bytes, member_id, second);
}

static void add_string(layout_writer *w, counted_buffer *set, uint32_t id, const char *text, uint32_t key) {
    if (!text) return;
    if (!key) key = dat_token_hash(text);
    size_t i = 0;
    while (i < w->captions.count && w->caption_keys[i] != key) i++;
    assert(i < MAX_CAPTIONS);
    if (i == w->captions.count) {
        w->caption_keys[i] = key;
        string_table_add(&w->captions, key, text);
    }

    buffer *b = begin_property(set, id);
    buffer_add_u8(b, 0); // not a literal
    ENCODE_U32S(b, key, CAPTION_TABLE);
    buffer_add_u8(b, 0);       // no comments
    encode_table_header(b, 0); // or variables
}

static void add_rows(const layout_writer *w, counted_buffer *set, const element_spec *spec) {
    counted_buffer templates = {0};
    for (size_t i = 0; i < COUNT_OF(spec->rows) && spec->rows[i]; i++) {
        counted_buffer members = {0};
        add_number(&members, DAT_UI_ROW_ELEMENT, spec->rows[i]);
        add_number(&members, DAT_UI_ROW_LAYOUT, layout_holding(w, spec->rows[i]));
        buffer_add_u32(counted_buffer_next(&templates), UI_ROW_TEMPLATE);
        encode_table(&templates.bytes, &members);
    }
    if (templates.count) encode_list(begin_property(set, DAT_UI_ROW_TEMPLATES), &templates);
}

static void put_state(buffer *b, uint32_t id, bool to_children, uint32_t stores, counted_buffer *set,
                      dat_id image) {
    buffer_add_u32(b, id);
    buffer_add_u8(b, to_children);
    buffer_add_u32(b, stores);
    encode_table(b, set);
    encode_count(b, image != 0);
    if (image) ENCODE_U32S(b, DAT_MEDIA_IMAGE, DAT_MEDIA_IMAGE, image, DRAW_BLENDED);
}

static void put_base_state(layout_writer *w, buffer *b, const element_spec *spec, const text_style *style,
                           uint32_t stores) {
    counted_buffer set = {0};
    for (const struct property *p = properties; p < properties + COUNT_OF(properties); p++)
        if (p->trait & (spec->traits | style->traits)) buffer_add_u8(begin_property(&set, p->id), true);
    add_array(&set, DAT_UI_FONTS, UI_FONT, style->font, 0);
    add_array(&set, DAT_UI_COLORS, UI_COLOR, style->ink, style->heading_ink);
    add_number(&set, DAT_UI_JUSTIFY_X, style->across);
    add_number(&set, DAT_UI_JUSTIFY_Y, style->down);
    for (uint32_t i = 0; i < COUNT_OF(style->margins); i++)
        add_number(&set, DAT_UI_MARGIN_LEFT + i, style->margins[i]);
    add_string(w, &set, DAT_UI_TEXT, spec->caption, spec->caption_key);
    add_string(w, &set, DAT_UI_TOOLTIP, spec->tooltip, 0);
    add_number(&set, DAT_UI_SCROLLBAR, spec->scrollbar);
    add_number(&set, DAT_UI_START_ARROW, spec->start_arrow);
    add_number(&set, DAT_UI_END_ARROW, spec->end_arrow);
    add_rows(w, &set, spec);
    put_state(b, 0, false, stores, &set, spec->image);
}

static void put_other_states(layout_writer *w, buffer *b, const element_spec *spec, const text_style *style) {
    counted_buffer states = {0};
    for (const state_style *s = style->states; s && s->state; s++) {
        counted_buffer set = {0};
        add_array(&set, DAT_UI_COLORS, UI_COLOR, s->ink, 0);
        add_string(w, &set, DAT_UI_TEXT, s->caption, 0);
        buffer_add_u32(counted_buffer_next(&states), s->state);
        put_state(&states.bytes, s->state, style->traits & STATE_TO_CHILDREN, 0, &set,
                  s->image || !spec->image ? s->image : VARIANT_OF(spec->image, s->variant));
    }
    encode_table(b, &states);
}

// Writes the run of siblings that starts at `spec`, if that is at `depth`, and returns the row after their
// descendants.
static const element_spec *put_elements(layout_writer *w, buffer *table, const element_spec *spec,
                                        int depth) {
    counted_buffer elements = {0};
    while (spec->id && spec->depth == depth) {
        const text_style *style = spec->style ? spec->style : &(const text_style){0};
        uint32_t base = spec->type & INHERITS(0) ? spec->type - INHERITS(0) : 0;
        bool sized = !base || spec->width, has_normal = style->states && style->states->state == NORMAL;
        buffer *b = counted_buffer_next(&elements);
        buffer_add_u32(b, spec->id);
        put_base_state(w, b, spec, style, STORES_POSITION | (sized ? STORES_SIZE : 0));
        ENCODE_U32S(b, elements.count, spec->id, base ? DAT_ELEMENT_DERIVED : spec->type, base,
                    layout_holding(w, base), has_normal ? NORMAL : 0);
        buffer_add(b, (int32_t[]){spec->x, spec->y, spec->width, spec->height},
                   (sized ? 4 : 2) * sizeof(int32_t));
        for (int shift = 12; shift >= 0; shift -= 4) buffer_add_u32(b, spec->edges >> shift & 0xF);
        put_other_states(w, b, spec, style);
        spec = put_elements(w, b, spec + 1, depth + 1);
    }
    encode_table(table, &elements);
    return spec;
}

void interface_add_layouts(archive *portal, archive *language) {
    layout_writer w = {.layouts = {controls_layout}};
    memcpy(w.layouts + 1, page_layouts, sizeof page_layouts);
    memcpy(w.layouts + 1 + PAGE_COUNT, screen_layouts, sizeof screen_layouts);
    for (const layout_spec *layout = w.layouts; layout < w.layouts + COUNT_OF(w.layouts); layout++) {
        buffer file = archive_begin_file(layout->id);
        ENCODE_U32S(&file, LAYOUT_WIDTH, LAYOUT_HEIGHT);
        put_elements(&w, &file, layout->elements, 0);
        archive_end_file(language, &file);
    }
    string_table_write(language, CAPTION_TABLE, &w.captions);
    add_master_property(portal);
}
