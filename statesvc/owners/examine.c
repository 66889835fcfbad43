// Owns the examination: the question to the server, and its answer.
#include "statesvc/owners/examine.h"

#include "common/rules/shop.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/require.h"
#include "statesvc/owners/world.h"

static const seconds ANSWER_WAIT = 10;

static const world_object *find_object_or_ware(const machine *m, uint32_t id) {
    const ware *w = shop_find_ware(m->state, id);
    return w ? &w->item : world_find_object(m, id);
}

void examine_ask(machine *m, uint32_t id) {
    if (!require_own_client(m) || !require_phase(m, PHASE_WORLD) || !require_server(m)) return;
    const world_object *object = find_object_or_ware(m, id);
    if (!object) {
        entry_refuse(m, REFUSAL_NOT_FOUND, "there is no object %u nearby, carried or for sale", id);
        return;
    }
    state_set(m->state, PART_examination,
              &(examination_state){
                  .object = *object, .opened_at = m->entry->at, .deadline = m->entry->at + ANSWER_WAIT});
    entry_request(m, event_of(examine_sent, .id = id));
}

// Arwic's own late answers are dropped. Another client's are all shown.
static void take_answer(machine *m, const appraised_event *answer) {
    const world_object *asked = &m->state->examination->object;
    const world_object *object = asked->id == answer->id ? asked : NULL;
    seconds opened_at = object ? m->state->examination->opened_at : m->entry->at;
    if (entry_may(m)->track_client) object = find_object_or_ware(m, answer->id);
    if (object)
        state_set(
            m->state, PART_examination,
            &(examination_state){.object = *object, .opened_at = opened_at, .appraisal = answer->appraisal});
}

static void reset(machine *m) { state_clear(m->state, PART_examination); }

static seconds timeout(const app_state *s) { return stamp_or_never(s->examination->deadline); }

static bool is_left_behind(const machine *m) {
    return m->entry->type == EVENT_teleported && m->state->examination->object.place.cell;
}

static void apply(machine *m, const message *entry) {
    if (entry->type == COMMAND_examine && entry->examine->id)
        examine_ask(m, entry->examine->id);
    else if (entry->type == COMMAND_examine || is_left_behind(m))
        reset(m);
    else if (entry->type == EVENT_appraised && phase_in_world(m))
        take_answer(m, entry->appraised);
    else if (entry->type == EVENT_tick && entry->at >= timeout(m->state))
        STATE_EDIT(m->state, examination, next.deadline = 0, next.error = "The server did not answer.");
}

const owner examine_owner = {.apply = apply, .reset = reset, .timeout = timeout};
