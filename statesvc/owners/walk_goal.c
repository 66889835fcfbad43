#include "statesvc/owners/walk_goal.h"

#include "common/base/text.h"
#include "common/rules/contract_text.h"
#include "common/rules/obstacles.h"
#include "common/rules/place.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/gait.h"
#include "statesvc/owners/reach.h"
#include "statesvc/owners/world.h"

// Metres.
static const double REACH_MARGIN = 0.1, LEAST_REACH = 0.2;
static const double BESIDE = 0.8;        // between two bodies
static const double CONTRACT_REACH = 3;  // of a place in the contract table, where somebody may be standing
static const double CONTACT_RANGE = 100; // how far from that place a contact is still taken for the same one

walk_goal walk_goal_near_object(machine *m, const world_object *object, double gap) {
    return (walk_goal){.name = object->name,
                       .object = object->id,
                       .place = object->place,
                       .reach = fmax(gap + reach_radii(m, object) - REACH_MARGIN, LEAST_REACH)};
}

walk_goal walk_goal_beside_object(machine *m, const world_object *object) {
    double use_radius = reach_use_radius(object);
    walk_goal to = walk_goal_near_object(m, object, fmin(use_radius, BESIDE));
    to.widest_reach = walk_goal_near_object(m, object, use_radius).reach;
    return to;
}

const world_object *walk_goal_contact_in_sight(const machine *m, const walk_goal *to) {
    const world_object *nearest = NULL;
    double least = CONTACT_RANGE;
    for (size_t i = 0; !to->object && i < m->state->objects.count; i++) {
        const world_object *object = m->state->objects.rows[i];
        if (object->kind != OBJECT_NPC || !object->place.cell || object->forget_at != 0) continue;
        double metres = place_distance(&to->place, &object->place);
        if (!(metres < least) || text_compare_folded(object->name, to->name) != 0) continue;
        nearest = object;
        least = metres;
    }
    return nearest;
}

static bool goal_of_place(machine *m, const go_command *given, walk_goal *out) {
    place at = given->place;
    if (!(fabs(at.x) + fabs(at.y) + fabs(at.z) < 1e6))
        return entry_refuse(m, REFUSAL_INVALID, "that place is not in the world");
    // A height that was typed is seldom that of the feet.
    world *geometry = given->any_height ? NULL : gait_geometry(m, NULL);
    world_stance stance;
    if (geometry && world_place(geometry, &world_person, place_position(&at), &stance, NULL))
        at = place_at(stance.at, 0);
    const char *name = place_is_outdoors(&at)
                           ? arena_format(&m->scratch, "%s", contract_location_text(at.cell).text)
                           : arena_format(&m->scratch, "cell 0x%08X", at.cell);
    *out = (walk_goal){.name = name, .place = at, .any_height = given->any_height};
    return true;
}

walk_goal walk_goal_of_named_place(machine *m, const char *name, const place *at) {
    walk_goal to = {.name = name, .place = *at, .reach = CONTRACT_REACH, .any_height = place_is_outdoors(at)};
    const world_object *seen = walk_goal_contact_in_sight(m, &to);
    return seen ? walk_goal_beside_object(m, seen) : to;
}

static bool goal_in_table(machine *m, const char *name, const place *at, walk_goal *out) {
    if (!at->cell) return entry_refuse(m, REFUSAL_NOT_FOUND, "the game data has no place for %s", name);
    *out = walk_goal_of_named_place(m, name, at);
    return true;
}

static contract_row describe(const machine *m, const dat_contract *entry, uint32_t stage) {
    return contract_describe(&(held_contract){.id = entry->id, .stage = stage}, entry, m->entry->at);
}

static uint32_t stage_held(const machine *m, uint32_t id) {
    const held_contract *held = state_find(m->state, PART_contracts, id);
    return held ? held->stage : STAGE_AVAILABLE;
}

static bool goal_of_contract_id(machine *m, const go_command *given, walk_goal *out) {
    const dat_contract *entry = dat_contract_find(entry_contracts(m), given->contract);
    if (!entry)
        return entry_refuse(m, REFUSAL_NOT_FOUND, "the game data has no contract %u", given->contract);
    contract_row row = describe(m, entry, stage_held(m, entry->id));
    if (given->quest_area)
        return goal_in_table(m, arena_format(&m->scratch, "the quest area of %s", entry->name),
                             &row.quest_place, out);
    const char *name =
        row.contact[0] ? row.contact : arena_format(&m->scratch, "the contact of %s", entry->name);
    return goal_in_table(m, name, &row.contact_place, out);
}

typedef struct {
    const char *wanted;
    const char *name, *other_name; // of the best match, and of a different one that is as good
    place place;
    enum { MATCH_NONE, MATCH_PART, MATCH_PART_OF_HELD, MATCH_WHOLE, MATCH_WHOLE_OF_HELD } quality;
} contact_search;

// `text` is what the player may call the row's contact: its name, or the contract's.
static void consider(const machine *m, contact_search *search, const char *text, const contract_row *row) {
    if (!row->contact[0] || !row->contact_place.cell || !text_contains_folded(text, search->wanted)) return;
    bool held = state_find(m->state, PART_contracts, row->id);
    unsigned quality = (text_compare_folded(text, search->wanted) == 0 ? MATCH_WHOLE : MATCH_PART) + held;
    if (quality < search->quality) return;
    if (quality == search->quality) {
        const place *here = &m->state->player->place;
        if (text_compare_folded(row->contact, search->name) != 0)
            search->other_name = row->contact;
        else if (place_distance(here, &row->contact_place) < place_distance(here, &search->place))
            search->place = row->contact_place;
        return;
    }
    *search = (contact_search){
        .wanted = search->wanted, .name = row->contact, .place = row->contact_place, .quality = quality};
}

static bool goal_of_contact(machine *m, const char *wanted, walk_goal *out) {
    const dat_contract_table *table = entry_contracts(m);
    contact_search search = {.wanted = wanted};
    for (size_t i = 0; table && i < table->count; i++) {
        const dat_contract *entry = &table->items[i];
        contract_row first = describe(m, entry, STAGE_AVAILABLE),
                     last = describe(m, entry, STAGE_IN_PROGRESS);
        consider(m, &search, first.contact, &first);
        consider(m, &search, last.contact, &last);
        if (!state_find(m->state, PART_contracts, entry->id)) continue;
        contract_row now = describe(m, entry, stage_held(m, entry->id));
        consider(m, &search, entry->name, &now);
    }
    if (!search.name)
        return entry_refuse(m, REFUSAL_NOT_FOUND,
                            "nothing nearby is called '%s', nor is any contract's contact", wanted);
    if (search.other_name)
        return entry_refuse(m, REFUSAL_INVALID, "'%s' could be %s or %s", wanted, search.name,
                            search.other_name);
    return goal_in_table(m, search.name, &search.place, out);
}

static walk_goal short_of_portal(machine *m, const world_object *portal) {
    route_keep_out ball = obstacles_portal_ball(portal, entry_game_data(m, NULL));
    return (walk_goal){
        .name = portal->name, .place = portal->place, .reach = ball.radius + world_person.radius + BESIDE};
}

static bool goal_of_object(machine *m, uint32_t id, walk_goal *out) {
    const world_object *object = reach_target(m, id);
    if (!object) return entry_refuse(m, REFUSAL_NOT_FOUND, "there is no object %u nearby", id);
    *out = object->kind == OBJECT_PORTAL ? short_of_portal(m, object) : walk_goal_beside_object(m, object);
    return true;
}

bool walk_goal_of_command(machine *m, const go_command *given, walk_goal *out) {
    if (given->id) return goal_of_object(m, given->id, out);
    if (given->place.cell) return goal_of_place(m, given, out);
    if (given->contract) return goal_of_contract_id(m, given, out);
    if (given->contact[0]) return goal_of_contact(m, given->contact, out);
    return entry_refuse(m, REFUSAL_INVALID, "name an object, a place, a contract or a contact to go to");
}
