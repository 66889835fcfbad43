// Every row of every column has a slot for each panel, hidden unless the panel is there. So opening or moving
// one panel leaves the elements of the others alone, with their focus, scrolling and typed text.
#include "uiproc/panels/panel_grid.h"

#include <stdlib.h>

#include "uiproc/panels/panel.h"

typedef struct {
    const char *name;
    screen_kind screen;
    const panel_desc *desc;
} registered_panel;

static const registered_panel REGISTRY[] = {
#define DECLARE_SCREEN(...)
#define DECLARE_PANEL(NAME, name, ...) {#name, SCREEN_##NAME, &name##_panel},
#include "uiproc/skin/ids/screens.def"
};

enum { PANELS = COUNT_OF(REGISTRY) };

typedef struct {
    element *box;
    element *slots[PANELS];
} grid_row;

typedef struct {
    element *box;
    grid_row rows[PANEL_ORDERS];
} grid_column;

struct panel_grid {
    grid_column columns[PANEL_COLUMNS];
    mount panels[PANELS];
};

static element *add_box(element *parent, element_flow flow) {
    return element_add(parent, element_new(&(element_desc){.flow = flow, .gap = element_edit(parent)->gap}));
}

panel_grid *panel_grid_new(element *area) {
    panel_grid *grid = memory_allocate(1, sizeof *grid);
    for (grid_column *column = grid->columns; column < grid->columns + PANEL_COLUMNS; column++) {
        column->box = add_box(area, FLOW_COLUMN);
        for (grid_row *row = column->rows; row < column->rows + PANEL_ORDERS; row++) {
            row->box = add_box(column->box, FLOW_ROW);
            for (size_t i = 0; i < PANELS; i++) row->slots[i] = add_box(row->box, FLOW_COLUMN);
        }
    }
    return grid;
}

void panel_grid_free(panel_grid *grid) {
    if (!grid) return;
    for (size_t i = 0; i < PANELS; i++) mount_clear(&grid->panels[i]);
    free(grid);
}

// Where the state puts a panel, with the panel's defaults for what the state leaves out.
static panel_placement placement_of(const app_state *s, const registered_panel *panel) {
    const panel_desc *desc = panel->desc;
    panel_placement result = {.closed = desc->starts_closed, .column = desc->column, .order = desc->order};
    EACH (const panel_placement, placed, s->arrangement->panels) {
        if (strcmp(placed->name, panel->name) != 0) continue;
        result.closed = placed->closed;
        if (placed->column) result.column = placed->column;
        if (placed->order) result.order = placed->order;
    }
    if (desc->is_open) result.closed = !desc->is_open(s);
    return result;
}

// The index for a number counted from 1. An injected state may hold one that is out of range.
static size_t index_within(uint32_t number, size_t count) {
    if (number > count) return count - 1;
    return number ? number - 1 : 0;
}

static void hide_box(element *box) {
    widget_set_visible(box, false);
    element_edit(box)->grow = 0;
}

// Shows a box, with at least this share of its parent's spare room.
static void show_box(element *box, float share) {
    widget_set_visible(box, true);
    element_edit(box)->grow = fmaxf(element_edit(box)->grow, share);
}

static void hide_all(panel_grid *grid) {
    for (grid_column *column = grid->columns; column < grid->columns + PANEL_COLUMNS; column++) {
        hide_box(column->box);
        for (grid_row *row = column->rows; row < column->rows + PANEL_ORDERS; row++) {
            hide_box(row->box);
            for (size_t i = 0; i < PANELS; i++) hide_box(row->slots[i]);
        }
    }
}

static void place_panel(panel_grid *grid, const frame *f, size_t index) {
    const registered_panel *panel = &REGISTRY[index];
    mount *mounted = &grid->panels[index];
    panel_placement where = placement_of(f->state, panel);
    if (where.closed) {
        mount_clear(mounted);
        return;
    }
    grid_column *column = &grid->columns[index_within(where.column, PANEL_COLUMNS)];
    grid_row *row = &column->rows[index_within(where.order, PANEL_ORDERS)];
    show_box(column->box, panel->desc->width > 0 ? 1 : 0);
    show_box(row->box, panel->desc->height);
    show_box(row->slots[index], panel->desc->width);
    mount_update(mounted, f->skin,
                 (mount_plan){.controller = &panel->desc->controller,
                              .screen = panel->screen,
                              .slot = row->slots[index]});
    element_edit(mounted->built.root)->grow = 1; // fills the slot's height
}

void panel_grid_run(panel_grid *grid, frame *f) {
    hide_all(grid);
    for (size_t i = 0; i < PANELS; i++) place_panel(grid, f, i);
    for (size_t i = 0; i < PANELS; i++) mount_run(&grid->panels[i], f);
}
