#include "scripts/practice_server/sight.h"

#include "common/rules/place.h"
#include "scripts/practice_server/descriptions.h"
#include "scripts/practice_server/piles.h"

static const double first_sight = 112.5; // metres; what is known stays in view a landblock away
static const seconds memory_span = 25;

typedef struct {
    place at;
    const dat_env_cell *dungeon_cell; // NULL on the land and in its houses
} viewpoint;

static bool is_in_dungeon(realm *r, uint32_t cell) {
    return r->geometry && world_is_indoors(cell) && world_in_dungeon(r->geometry, cell);
}

static viewpoint viewpoint_of(const client *c) {
    viewpoint view = {.at = c->character->place};
    if (is_in_dungeon(c->realm, view.at.cell))
        view.dungeon_cell = dat_read_env_cell(c->realm->data, view.at.cell, &c->realm->memory, NULL);
    return view;
}

static bool can_see(realm *r, const viewpoint *view, const place *p, bool known) {
    if (!p->cell || !place_is_near_landblock(&view->at, p)) return false;
    if (!view->dungeon_cell)
        return (known || place_distance(&view->at, p) <= first_sight) && !is_in_dungeon(r, p->cell);
    bool seen = p->cell == view->at.cell;
    for (size_t i = 0; i < view->dungeon_cell->visible.count; i++)
        if (p->cell == (world_block_of(view->at.cell) | view->dungeon_cell->visible.items[i])) seen = true;
    return seen;
}

static sighting *find(const client *c, uint32_t guid) {
    EACH (sighting, known, c->known)
        if (known->guid == guid) return known;
    return NULL;
}

bool sight_knows(const client *c, uint32_t guid) {
    const sighting *known = find(c, guid);
    return known && c->realm->now < known->forget_at;
}

object_id sight_known_object(const client *c, uint32_t guid) {
    uint32_t id = guid - village_guid(NO_OBJECT);
    return id < OBJECT_COUNT && sight_knows(c, guid) ? id : NO_OBJECT;
}

void sight_forget(client *c, uint32_t guid) {
    const sighting *known = find(c, guid);
    if (known) vector_remove(&c->known, (size_t)(known - c->known.items), 1);
}

// Notes whether the thing is in view. True if it is to be sent.
static bool notice(client *c, const viewpoint *view, uint32_t guid, const place *p) {
    if (!sight_knows(c, guid)) sight_forget(c, guid);
    sighting *known = find(c, guid);
    bool seen = can_see(c->realm, view, p, known);
    if (known) known->forget_at = seen ? NEVER : fmin(known->forget_at, c->realm->now + memory_span);
    if (known || !seen) return false;
    vector_push(&c->known, (sighting){.guid = guid, .forget_at = NEVER});
    return true;
}

static void notice_player(client *c, const viewpoint *view, const client *other) {
    if (other != c && notice(c, view, other->character->id, &other->character->place))
        descriptions_send_player(c, other);
}

void sight_look_around(client *c) {
    viewpoint view = viewpoint_of(c);
    for (object_id id = NO_OBJECT + 1; id < OBJECT_COUNT; id++)
        if (notice(c, &view, village_guid(id), &c->realm->objects[id].place)) descriptions_send_object(c, id);
    EACH (pile *, p, c->realm->piles)
        if (!(*p)->chest && notice(c, &view, (*p)->guid, &(*p)->place)) piles_describe(c, *p);
    EACH_PLAYER (other, c->realm) notice_player(c, &view, other);
}

void sight_show_to_others(client *c) {
    EACH_PLAYER (other, c->realm) {
        viewpoint view = viewpoint_of(other);
        notice_player(other, &view, c);
    }
}

void sight_broadcast(realm *r, uint32_t guid, const message *m) {
    EACH_PLAYER (c, r) {
        if (c->character->id == guid || sight_knows(c, guid)) client_send(c, m);
    }
}

void sight_delete(realm *r, uint32_t guid) {
    sight_broadcast_event(r, guid, object_deleted, .id = guid);
    EACH_PLAYER (c, r) sight_forget(c, guid);
}
