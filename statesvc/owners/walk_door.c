#include "statesvc/owners/walk_door.h"

#include "common/base/text.h"
#include "common/rules/obstacles.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/gait.h"
#include "statesvc/owners/world.h"

enum { TRIES = 3 };
static const seconds ANSWER_WAIT = 5;
static const seconds SWING = 0.6;       // a door lets bodies pass as soon as it starts to open
static const seconds RETRY_PAUSE = 1.2; // one that is still moving ignores a use

static void use(machine *m) {
    STATE_EDIT(m->state, walk, next.door_in_use = true, next.deadline = m->entry->at + ANSWER_WAIT);
    entry_request(m, event_of(use_sent, .id = m->state->walk->door));
}

void walk_door_open(machine *m, uint32_t door) {
    gait_halt(m);
    STATE_EDIT(m->state, walk, next.status = WALK_OPENING_DOOR, next.door = door, next.door_locked = false,
               next.door_tries = 1);
    use(m);
}

static bool is_closed(const machine *m) {
    const world_object *door = world_find_object(m, m->state->walk->door);
    return door && obstacles_is_closed_door(door);
}

static door_outcome take_answer(machine *m) {
    bool closed = is_closed(m);
    STATE_EDIT(m->state, walk, next.door_in_use = false,
               next.deadline = m->entry->at + (closed ? RETRY_PAUSE : SWING));
    return closed && m->state->walk->door_locked ? DOOR_LOCKED : DOOR_WAITING;
}

static door_outcome end_wait(machine *m) {
    const walk_state *walk = m->state->walk;
    if (!is_closed(m)) return DOOR_OPENED;
    if (walk->door_locked) return DOOR_LOCKED;
    if (walk->door_in_use || walk->door_tries >= TRIES) return DOOR_STUCK;
    STATE_EDIT(m->state, walk, next.door_tries++);
    use(m);
    return DOOR_WAITING;
}

door_outcome walk_door_continue(machine *m) {
    const message *entry = m->entry;
    const walk_state *walk = m->state->walk;
    if (entry->type == EVENT_transient_text && text_contains_folded(entry->transient_text->text, "is locked"))
        STATE_EDIT(m->state, walk, next.door_locked = true);
    else if (entry->type == EVENT_use_done && walk->door_in_use)
        return take_answer(m);
    else if (entry->type == EVENT_tick && entry->at >= walk->deadline)
        return end_wait(m);
    return DOOR_WAITING;
}
