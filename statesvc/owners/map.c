// Owns what the map shows, and the indoor cells that the character has been in.
#include "common/base/text.h"
#include "common/world/position.h"
#include "statesvc/owners/entry.h"

enum { MARK_NAME_LIMIT = 100 };

static const double FARTHEST_METRES = 1e5;
static const double FARTHEST_SCALE_FOR_A_MARK = 2;

static bool is_scale(double scale) {
    return scale == 0 || (scale >= MAP_LEAST_SCALE && scale <= MAP_GREATEST_SCALE);
}

static bool is_point(const waypoint *p) {
    return fabs(p->x) < FARTHEST_METRES && fabs(p->y) < FARTHEST_METRES && fabs(p->z) < FARTHEST_METRES;
}

static void set_view(machine *m, map_view view) {
    view.mark.name = text_clipped(&m->scratch, view.mark.name ? view.mark.name : "", MARK_NAME_LIMIT);
    if (!is_scale(view.outdoor_scale) || !is_scale(view.indoor_scale))
        entry_refuse(m, REFUSAL_INVALID, "the map's scale is from %g to %g metres to a unit", MAP_LEAST_SCALE,
                     MAP_GREATEST_SCALE);
    else if (!is_point(&view.center) || !is_point(&view.mark.at))
        entry_refuse(m, REFUSAL_INVALID, "that place is off the map");
    else
        STATE_EDIT(m->state, map, next.view = view);
}

static void show_mark(machine *m, const map_mark *mark) {
    if (!mark->at.cell) {
        entry_refuse(m, REFUSAL_INVALID, "give a place to show");
        return;
    }
    map_view view = m->state->map->view;
    view.anchor = MAP_ON_PLACE;
    view.center = mark->at;
    view.mark = *mark;
    view.outdoor_scale = fmin(view.outdoor_scale, FARTHEST_SCALE_FOR_A_MARK);
    set_view(m, view);
}

static void forget_oldest_visit(app_state *s) {
    const visited_cell *oldest = s->visited.rows[0];
    for (size_t i = 1; i < s->visited.count; i++)
        if (s->visited.rows[i]->at < oldest->at) oldest = s->visited.rows[i];
    state_remove(s, PART_visited, oldest->cell);
}

static void note_visit(machine *m) {
    uint32_t cell = m->state->player->place.cell;
    if (!world_is_indoors(cell) || state_find(m->state, PART_visited, cell)) return;
    if (m->state->visited.count >= MAP_VISITED_LIMIT) forget_oldest_visit(m->state);
    state_put(m->state, PART_visited, &(visited_cell){.cell = cell, .at = m->entry->at});
}

static void apply(machine *m, const message *entry) {
    switch (entry->type) {
    case COMMAND_set_map: set_view(m, entry->set_map->view); break;
    case COMMAND_show_on_map: show_mark(m, &entry->show_on_map->mark); break;
    case COMMAND_select_contract:
        if (entry->select_contract->id) STATE_EDIT(m->state, map, next.view.anchor = MAP_ON_CONTRACT);
        break;
    case EVENT_teleported: STATE_EDIT(m->state, map, next.view.anchor = MAP_ON_CHARACTER); break;
    default: note_visit(m); break;
    }
}

static void reset(machine *m) {
    state_clear(m->state, PART_visited);
    STATE_EDIT(m->state, map, next.view.anchor = MAP_ON_CHARACTER, next.view.mark = (map_mark){.name = ""});
}

const owner map_owner = {.apply = apply, .reset = reset};
