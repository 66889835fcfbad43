// Owns which chest or corpse is open. The server never deletes a closed one's items, so they are forgotten
// here.
#include "common/rules/inventory.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/world.h"

static void forget_directly_in(machine *m, uint32_t container) {
    item_list contents = inventory_contents(m->state, container, &m->scratch);
    for (size_t i = 0; i < contents.count; i++) world_forget_object(m, contents.items[i]->id);
}

static void forget_contents(machine *m, uint32_t container) {
    item_list contents = inventory_contents(m->state, container, &m->scratch);
    for (size_t i = 0; i < contents.count; i++) forget_directly_in(m, contents.items[i]->id);
    forget_directly_in(m, container);
}

static void reset(machine *m) { state_clear(m->state, PART_container); }

static void close_container(machine *m) {
    forget_contents(m, m->state->container->id);
    reset(m);
}

// The same message tells what the player's own packs hold, and the packs inside a chest.
static void open_container(machine *m, const pack_contents_event *opened) {
    const world_object *object = world_find_object(m, opened->container);
    if (!object || object->container || object->wielder) return;
    close_container(m);
    forget_contents(m, object->id);
    state_set(m->state, PART_container,
              &(container_state){.id = object->id,
                                 .opened_at = m->entry->at,
                                 .listed = {opened->contents.items, opened->contents.count},
                                 .opened_from = m->state->player->place});
}

// Nobody else can open it until the server hears that it is closed.
static void watch_open_container(machine *m, const message *entry) {
    const container_state *open = m->state->container;
    const world_object *object = world_find_object(m, open->id);
    if (object && object->container) {
        reset(m); // it was picked up, with all that it holds
    } else if (!object ||
               (entry->type == EVENT_container_closed && entry->container_closed->id == open->id)) {
        close_container(m);
    } else if (world_has_left(m, &open->opened_from)) {
        entry_request(m, event_of(close_container_sent, .id = open->id));
        close_container(m);
    }
}

static void apply(machine *m, const message *entry) {
    if (!phase_in_world(m)) return;
    if (entry->type == EVENT_pack_contents) open_container(m, entry->pack_contents);
    if (m->state->container->id) watch_open_container(m, entry);
}

const owner container_owner = {.apply = apply, .reset = reset};
