// Builds a screen's elements from its layout in the game data.
#include "uiproc/skin/retail.h"

#include <stdlib.h>

#include "uiproc/skin/ids/retail_screens.h"
#include "uiproc/skin/retail_styles.h"

enum { MAX_ROW_TEMPLATES = 16, MAX_EDGE_MODE = 4 };

struct retail_skin {
    retail_styles styles;
    size_t mounted; // elements of the screen being mounted
};

retail_skin *retail_skin_open(dat_set *data, font_library *fonts) {
    retail_skin *skin = memory_allocate(1, sizeof *skin);
    skin->styles = (retail_styles){.data = data, .fonts = fonts};
    return skin;
}

void retail_skin_close(retail_skin *skin) {
    if (skin) retail_styles_free(&skin->styles);
    free(skin);
}

static uint32_t base_property(const dat_element *source, uint32_t id, uint32_t otherwise) {
    return dat_property_number(source->base_state.properties, id, otherwise);
}

// The pages and the contracts panel have types of their own, but are plain fields with code attached.
static element_kind kind_of(const dat_element *source) {
    switch (source->type) {
    case DAT_ELEMENT_BUTTON: return ELEMENT_BUTTON;
    case DAT_ELEMENT_LIST: return ELEMENT_LIST;
    case DAT_ELEMENT_SCROLLBAR: return ELEMENT_SLIDER;
    case DAT_ELEMENT_VIEWPORT: return ELEMENT_VIEWPORT;
    case DAT_ELEMENT_TEXT: return base_property(source, DAT_UI_EDITABLE, false) ? ELEMENT_ENTRY : ELEMENT_BOX;
    default: return ELEMENT_BOX;
    }
}

// Text in a box with room for one line is better ended with an ellipsis than wrapped out of sight.
static bool wraps(const dat_element *source, const look *base) {
    if (!retail_shows_text(source) || kind_of(source) == ELEMENT_ENTRY ||
        base_property(source, DAT_UI_ONE_LINE, false))
        return false;
    float line = base->type.bitmap ? font_line_height(base->type.bitmap) : base->type.size;
    return (float)source->y.length - base->margin.top - base->margin.bottom >= 2 * line;
}

static uint8_t edge_mode(uint32_t mode) { return mode <= MAX_EDGE_MODE ? (uint8_t)mode : 0; }

static element_desc describe(retail_skin *skin, const dat_element *source) {
    dat_extent x = source->x, y = source->y;
    const style *made = retail_styles_get(&skin->styles, source);
    return (element_desc){
        .kind = kind_of(source),
        .id = source->id,
        .hidden = base_property(source, DAT_UI_HIDDEN, false) && !retail_hidden_by_state(source),
        .style = made,
        .tooltip = dat_property_text(skin->styles.data, source->base_state.properties, DAT_UI_TOOLTIP),
        .wraps = wraps(source, &made->base),
        .frame = {(float)x.start, (float)y.start, fmaxf((float)x.length, 0), fmaxf((float)y.length, 0)},
        .edges = {edge_mode(x.start_edge), edge_mode(y.start_edge), edge_mode(x.end_edge),
                  edge_mode(y.end_edge)},
        .flow = FLOW_ANCHORED,
        .scrollbar = base_property(source, DAT_UI_SCROLLBAR, 0),
        .vertical = !base_property(source, DAT_UI_HORIZONTAL, x.length > y.length),
        .proportional = base_property(source, DAT_UI_PROPORTIONAL, false),
        .auto_hide = base_property(source, DAT_UI_HIDES_IDLE, false),
        .less_button = base_property(source, DAT_UI_START_ARROW, 0),
        .more_button = base_property(source, DAT_UI_END_ARROW, 0),
    };
}

// Orders siblings from the highest z level down, and then in reading order (0x0045FC60). They are stored in
// reading order, so their addresses give it.
static int compare_back_to_front(const void *left, const void *right) {
    const dat_element *a = *(const dat_element *const *)left, *b = *(const dat_element *const *)right;
    return a->z != b->z ? b->z - a->z : (a > b) - (a < b);
}

static element *mount(retail_skin *skin, const dat_element *source, bool in_row);

static void mount_children(retail_skin *skin, element *parent, dat_elements children, bool in_row) {
    const dat_element **order = memory_allocate(children.count, sizeof *order);
    for (size_t i = 0; i < children.count; i++) order[i] = &children.items[i];
    qsort(order, children.count, sizeof *order, compare_back_to_front);
    for (size_t i = 0; i < children.count; i++) element_add(parent, mount(skin, order[i], in_row));
    free(order);
}

static void mount_row_templates(retail_skin *skin, element *list, const dat_element *source) {
    for (size_t i = 0; i < MAX_ROW_TEMPLATES && skin->mounted <= DAT_MAX_TREE_SIZE; i++) {
        const dat_element *row = dat_get_row_template(skin->styles.data, source, i, NULL);
        if (!row) return;
        element_add_template(list, mount(skin, row, true));
    }
}

// A list within a row gets no rows of its own: it could name the row that it is in.
static element *mount(retail_skin *skin, const dat_element *source, bool in_row) {
    element_desc desc = describe(skin, source);
    element *mounted = element_new(&desc);
    skin->mounted++;
    mount_children(skin, mounted, source->children, in_row);
    if (desc.kind == ELEMENT_LIST && !in_row) mount_row_templates(skin, mounted, source);
    return mounted;
}

// Retail sizes a dialog's frame to its text and centres it (0x004769B0).
static void shape_as_dialog(element *root) {
    element_desc *backdrop = element_edit(root), *frame = element_edit(element_find(root, DIALOG_FRAME));
    backdrop->modal = true;
    backdrop->flow = FLOW_STACK;
    frame->align_x = PLACE_CENTER;
    frame->align_y = PLACE_CENTER;
    frame->fits_text = true;
    element_edit(element_find(root, DIALOG_TEXT))->wraps = true;
}

// Gives the elements their names from screens.def, for the JSON listing of the screen.
static void name_elements(element *root, const screen_layout *screen) {
    for (const needed_element *need = screen->needs; need->id; need++) {
        if (!need_is_in_retail(need)) continue;
        element *container = need->container == screen->root ? root : element_find(root, need->container);
        element_edit(element_find(container, need->id))->name = need->name;
    }
}

element *retail_skin_mount(retail_skin *skin, screen_kind screen, failure *why) {
    const dat_element *source = retail_screen_root(skin->styles.data, screen, why);
    if (!source) return NULL;
    skin->mounted = 0;
    element *root = mount(skin, source, false);
    element_edit(root)->hidden = false; // the game's panels start hidden, until the player opens them
    if (element_find(root, DIALOG_FRAME)) shape_as_dialog(root);
    name_elements(root, screen_layout_of(screen));
    return root;
}
