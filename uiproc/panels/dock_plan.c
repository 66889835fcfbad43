#include "uiproc/panels/dock_plan.h"

#include "common/rules/arrangement.h"

enum { MOST_SIDE_BY_SIDE = 4, LEAST_HEIGHT = 25, LEAST_COLUMN_WIDTH = 220 };

const registered_panel DOCK_REGISTRY[PANELS] = {
#define DECLARE_SCREEN(...)
#define DECLARE_PANEL(NAME, name, ...) {#name, SCREEN_##NAME, &name##_panel},
#include "uiproc/skin/ids/screens.def"
};

// An injected state may hold any number.
static uint32_t position_or(uint32_t placed, uint32_t usual) {
    if (!placed) return usual;
    return placed < ARRANGEMENT_LIMIT ? placed : ARRANGEMENT_LIMIT;
}

static double share_or(double placed, double usual) {
    return placed > 0 ? fmin(fmax(placed, 1), 1000) : usual;
}

static panel_placement placement_of(const app_state *s, const registered_panel *panel) {
    const panel_desc *desc = panel->desc;
    const panel_placement usual = {.closed = desc->starts_closed ||
                                             (desc->closed_as_companion && s->connection->relayed)};
    const panel_placement *placed = arrangement_find(s->arrangement, panel->name);
    if (!placed) placed = &usual;
    panel_placement result = {.name = panel->name,
                              .closed = placed->closed,
                              .column = position_or(placed->column, desc->column),
                              .order = position_or(placed->order, desc->order),
                              .width = share_or(placed->width, desc->width),
                              .height = share_or(placed->height, desc->height),
                              .raised = placed->raised};
    if (desc->is_open) result.closed = !desc->is_open(s);
    if (desc->opened_at) {
        result.closed = desc->opened_at(s) == 0;
        result.raised = fmax(result.raised, desc->opened_at(s));
    }
    return result;
}

dock_plan dock_plan_of(const app_state *s) {
    dock_plan plan;
    for (size_t i = 0; i < PANELS; i++) plan.panels[i] = placement_of(s, &DOCK_REGISTRY[i]);
    return plan;
}

bool dock_plan_same_group(const dock_plan *plan, size_t a, size_t b) {
    return plan->panels[a].column == plan->panels[b].column && plan->panels[a].order == plan->panels[b].order;
}

size_t dock_plan_tab_count(const dock_plan *plan, size_t group) {
    size_t count = 0;
    for (size_t i = 0; i < PANELS; i++)
        count += !plan->panels[i].closed && dock_plan_same_group(plan, i, group);
    return count;
}

// The shape.

static bool comes_before(const panel_placement *a, const panel_placement *b) {
    return a->column != b->column ? a->column < b->column : a->order < b->order;
}

// Every panel's index, by column and then by order.
static void sort_panels(const dock_plan *plan, size_t sorted[PANELS]) {
    for (size_t i = 0; i < PANELS; i++) {
        size_t at = i;
        for (; at && comes_before(&plan->panels[i], &plan->panels[sorted[at - 1]]); at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = i;
    }
}

dock_shape dock_plan_shape(const dock_plan *plan) {
    size_t sorted[PANELS];
    sort_panels(plan, sorted);
    dock_shape shape = {0};
    const panel_placement *previous = NULL;
    for (size_t i = 0; i < PANELS; i++) {
        const panel_placement *p = &plan->panels[sorted[i]];
        if (p->closed) continue;
        if (!previous || p->column != previous->column) shape.count++;
        dock_column *column = &shape.columns[shape.count - 1];
        bool starts_group = !previous || comes_before(previous, p);
        if (starts_group) column->count++;
        dock_group *group = &column->groups[column->count - 1];
        if (starts_group || p->raised > plan->panels[group->front].raised) group->front = sorted[i];
        group->height = fmaxf(group->height, (float)p->height);
        column->width = fmaxf(column->width, (float)p->width);
        column->least_width =
            fmaxf(fmaxf(column->least_width, LEAST_COLUMN_WIDTH), DOCK_REGISTRY[sorted[i]].desc->least_width);
        previous = p;
    }
    return shape;
}

void dock_shape_fit(dock_shape *shape, float room) {
    float shares = 0, least = 0;
    for (size_t x = 0; x < shape->count; x++) {
        shares += shape->columns[x].width;
        least += shape->columns[x].least_width;
    }
    float share_per_unit = shares / fmaxf(room, least);
    float lacking = 0, spare = 0;
    for (size_t x = 0; x < shape->count; x++) {
        float over = shape->columns[x].width - shape->columns[x].least_width * share_per_unit;
        lacking += fmaxf(-over, 0);
        spare += fmaxf(over, 0);
    }
    for (size_t x = 0; x < shape->count; x++) {
        dock_column *column = &shape->columns[x];
        float over = column->width - column->least_width * share_per_unit;
        column->width -= over > 0 ? over * lacking / spare : over;
    }
}

// Changes.

void dock_plan_set_width(dock_plan *plan, size_t panel, float width) {
    for (size_t i = 0; i < PANELS; i++)
        if (plan->panels[i].column == plan->panels[panel].column) plan->panels[i].width = width;
}

void dock_plan_set_height(dock_plan *plan, size_t panel, float height) {
    for (size_t i = 0; i < PANELS; i++)
        if (dock_plan_same_group(plan, i, panel)) plan->panels[i].height = height;
}

// Numbers the columns, and the groups in each, in steps of `step`.
static void renumber(dock_plan *plan, uint32_t step) {
    size_t sorted[PANELS];
    sort_panels(plan, sorted);
    const dock_plan old = *plan;
    uint32_t column = 0;
    uint32_t order = 0;
    for (size_t i = 0; i < PANELS; i++) {
        const panel_placement *p = &old.panels[sorted[i]];
        const panel_placement *previous = i ? &old.panels[sorted[i - 1]] : NULL;
        if (!previous || p->column != previous->column) {
            column += step;
            order = step;
        } else if (p->order != previous->order) {
            order += step;
        }
        plan->panels[sorted[i]].column = column;
        plan->panels[sorted[i]].order = order;
    }
}

static bool is_crowded(const dock_plan *plan) {
    dock_shape shape = dock_plan_shape(plan);
    for (size_t i = 0; i < shape.count; i++)
        if (shape.columns[i].count > MOST_SIDE_BY_SIDE) return true;
    return shape.count > MOST_SIDE_BY_SIDE;
}

// Whether the open panels stand the same way to one another.
static bool looks_the_same(const dock_plan *a, const dock_plan *b) {
    for (size_t i = 0; i < PANELS; i++)
        for (size_t j = 0; j < PANELS; j++) {
            if (a->panels[i].closed || a->panels[j].closed) continue;
            bool a_stacks = a->panels[i].column == a->panels[j].column;
            bool b_stacks = b->panels[i].column == b->panels[j].column;
            if (a_stacks != b_stacks) return false;
            if (comes_before(&a->panels[i], &a->panels[j]) != comes_before(&b->panels[i], &b->panels[j]))
                return false;
        }
    return true;
}

bool dock_plan_move(dock_plan *plan, size_t panel, size_t beside, dock_side side) {
    dock_plan moved = *plan;
    renumber(&moved, 2); // which leaves a free number on each side of every group
    const panel_placement target = moved.panels[beside];
    panel_placement *p = &moved.panels[panel];
    if (side == DOCK_LEFT || side == DOCK_RIGHT) {
        p->column = side == DOCK_LEFT ? target.column - 1 : target.column + 1;
        p->width = DOCK_REGISTRY[panel].desc->width;
    } else {
        float height =
            side == DOCK_AS_TAB ? (float)target.height : fmaxf((float)target.height / 2, LEAST_HEIGHT);
        dock_plan_set_height(&moved, beside, height);
        p->column = target.column;
        p->order = target.order + (side == DOCK_BELOW) - (side == DOCK_ABOVE);
        p->width = target.width;
        p->height = height;
    }
    renumber(&moved, 1);
    if (looks_the_same(plan, &moved) || is_crowded(&moved)) return false;
    *plan = moved;
    return true;
}

static size_t neighbour_of(const dock_plan *plan, size_t panel, dock_side side) {
    dock_shape shape = dock_plan_shape(plan);
    for (size_t x = 0; x < shape.count; x++)
        for (size_t y = 0; y < shape.columns[x].count; y++) {
            if (shape.columns[x].groups[y].front != panel) continue;
            size_t to_x = x + (side == DOCK_RIGHT) - (side == DOCK_LEFT);
            size_t to_y = to_x == x ? y + (side == DOCK_BELOW) - (side == DOCK_ABOVE) : 0;
            bool exists = to_x < shape.count && to_y < shape.columns[to_x].count;
            return exists ? shape.columns[to_x].groups[to_y].front : NO_PANEL;
        }
    return NO_PANEL;
}

bool dock_plan_step(dock_plan *plan, size_t panel, dock_side side) {
    size_t neighbour = dock_plan_tab_count(plan, panel) == 1 ? neighbour_of(plan, panel, side) : NO_PANEL;
    if (neighbour != NO_PANEL) return dock_plan_move(plan, panel, neighbour, DOCK_AS_TAB);
    return dock_plan_move(plan, panel, panel, side);
}
