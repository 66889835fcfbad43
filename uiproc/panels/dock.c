// Builds the dock's boxes to match its plan.
#include <stdlib.h>

#include "uiproc/panels/dock_state.h"

enum { TAB_TEMPLATE, HEADER_TEMPLATE, COLUMN_SPLITTER_TEMPLATE, ROW_SPLITTER_TEMPLATE };

dock *dock_new(const frame *f, element *world_root) {
    dock *d = memory_allocate(1, sizeof *d);
    d->area = frame_find(f, world_root, WORLD_PANELS);
    d->drop_mark = frame_find(f, world_root, DOCK_DROP_MARK);
    d->tab = element_template(d->area, TAB_TEMPLATE);
    d->header = element_template(d->area, HEADER_TEMPLATE);
    d->column_splitter = element_template(d->area, COLUMN_SPLITTER_TEMPLATE);
    d->row_splitter = element_template(d->area, ROW_SPLITTER_TEMPLATE);
    d->plan = dock_plan_of(f->state);
    d->held_tab = NO_PANEL;
    d->focus_tab = NO_PANEL;
    return d;
}

static void unmount(docked_panel *panel) {
    mount_clear(&panel->mount);
    element_free(panel->frame);
    *panel = (docked_panel){0};
}

void dock_free(dock *d) {
    if (!d) return;
    for (size_t i = 0; i < PANELS; i++) unmount(&d->panels[i]);
    free(d);
}

// A panel of the retail skin has no header of its own.
static void mount_panel(dock *d, const frame *f, size_t index) {
    docked_panel *panel = &d->panels[index];
    panel->frame = element_new(&(element_desc){.flow = FLOW_COLUMN, .grow = 1, .clips = true});
    element *spare_header = element_add(panel->frame, element_clone(d->header));
    mount_update(&panel->mount, f->skin,
                 (mount_plan){.controller = &DOCK_REGISTRY[index].desc->controller,
                              .screen = DOCK_REGISTRY[index].screen,
                              .slot = panel->frame});
    element_desc *root = element_edit(panel->mount.built.root);
    root->grow = 1;
    if (root->frame.w) root->align_x = PLACE_CENTER;
    panel->header = element_find(panel->mount.built.root, PANEL_HEADER_ROW);
    if (panel->header)
        element_free(spare_header);
    else
        panel->header = spare_header;
}

// Only the tab in front has room for its title.
static void build_tabs(dock *d, size_t front) {
    docked_panel *panel = &d->panels[front];
    for (size_t i = 0; i < PANELS; i++) {
        element_free(panel->tabs[i]);
        panel->tabs[i] = NULL;
        if (d->plan.panels[i].closed || !dock_plan_same_group(&d->plan, i, front)) continue;
        const panel_desc *desc = DOCK_REGISTRY[i].desc;
        element *tab = element_add(element_find(panel->header, PANEL_TABS), element_clone(d->tab));
        widget_set_icon(tab, desc->icon);
        widget_set_text(tab, i == front ? desc->title : "");
        widget_set_tooltip(tab, i == front ? "Drag to move it, or Alt and an arrow key" : desc->title);
        widget_set_selected(tab, i == front);
        if (i != front) element_edit(tab)->width = element_edit(tab)->height;
        panel->tabs[i] = tab;
    }
    if (d->focus_tab == front) widget_give_focus(panel->tabs[front]);
}

static dock_cell add_cell(element *parent, const element *splitter, bool first) {
    dock_cell cell = {0};
    if (!first) cell.splitter = element_add(parent, element_clone(splitter));
    cell.box = element_add(parent, element_new(&(element_desc){.flow = FLOW_COLUMN}));
    return cell;
}

static void take_apart(dock *d) {
    for (size_t x = 0; x < d->shape.count; x++) {
        const dock_column *column = &d->shape.columns[x];
        for (size_t y = 0; y < column->count; y++) element_detach(d->panels[column->groups[y].front].frame);
        element_free(d->columns[x].cell.splitter);
        element_free(d->columns[x].cell.box);
    }
    for (size_t i = 0; i < PANELS; i++)
        if (d->plan.panels[i].closed) unmount(&d->panels[i]);
}

static void build(dock *d, const frame *f, const dock_shape *shape) {
    take_apart(d);
    for (size_t x = 0; x < shape->count; x++) {
        dock_column_boxes *boxes = &d->columns[x];
        boxes->cell = add_cell(d->area, d->column_splitter, x == 0);
        for (size_t y = 0; y < shape->columns[x].count; y++) {
            size_t front = shape->columns[x].groups[y].front;
            if (!d->panels[front].frame) mount_panel(d, f, front);
            boxes->groups[y] = add_cell(boxes->cell.box, d->row_splitter, y == 0);
            element_add(boxes->groups[y].box, d->panels[front].frame);
            build_tabs(d, front);
        }
    }
    d->built_for = d->plan;
    d->focus_tab = NO_PANEL;
}

static bool needs_building(const dock *d, const dock_shape *shape) {
    for (size_t i = 0; i < PANELS; i++) {
        const panel_placement *now = &d->plan.panels[i];
        const panel_placement *built = &d->built_for.panels[i];
        if (now->closed != built->closed || now->column != built->column || now->order != built->order)
            return true;
    }
    for (size_t x = 0; x < shape->count; x++)
        for (size_t y = 0; y < shape->columns[x].count; y++)
            if (shape->columns[x].groups[y].front != d->shape.columns[x].groups[y].front) return true;
    return false;
}

void dock_run(dock *d, frame *f) {
    dock_take_input(d, f);
    if (f->settled && !d->resizing) d->plan = dock_plan_of(f->state);
    dock_shape shape = dock_plan_shape(&d->plan);
    dock_shape_fit(&shape, widget_room(d->area).w -
                               element_edit(d->column_splitter)->width * ((float)shape.count - 1));
    if (needs_building(d, &shape)) build(d, f, &shape);
    d->shape = shape;
    for (size_t x = 0; x < shape.count; x++) {
        const dock_column *column = &shape.columns[x];
        element_edit(d->columns[x].cell.box)->grow = column->width;
        for (size_t y = 0; y < column->count; y++) {
            element_edit(d->columns[x].groups[y].box)->grow = column->groups[y].height;
            mount_run(&d->panels[column->groups[y].front].mount, f);
        }
    }
}

bool dock_is_in_front(const app_state *s, size_t panel) {
    dock_plan plan = dock_plan_of(s);
    dock_shape shape = dock_plan_shape(&plan);
    for (size_t x = 0; x < shape.count; x++)
        for (size_t y = 0; y < shape.columns[x].count; y++)
            if (shape.columns[x].groups[y].front == panel) return true;
    return false;
}

void dock_toggle(frame *f, size_t panel) {
    const registered_panel *named = &DOCK_REGISTRY[panel];
    bool closes = dock_is_in_front(f->state, panel);
    if (closes && named->desc->dismiss)
        named->desc->dismiss(f);
    else
        frame_send(f, command_of(place_panel, .name = named->name, .closed = closes));
}
