#include "statesvc/due_ticks.h"

static const seconds LATEST_RECORDED_TICK = 0.25; // one so soon after a deadline was made for it

bool due_tick_before(const machine *m, const message *entry, seconds *clock, message *tick) {
    static const tick_event nothing;
    bool timeouts = entry->type == EVENT_time_passed;
    seconds until = entry->type == EVENT_tick ? entry->at - LATEST_RECORDED_TICK : entry->at;
    if (until <= *clock) return false;
    *tick = (message){.type = EVENT_tick,
                      .origin = timeouts ? ORIGIN_INJECTED : ORIGIN_LIVE,
                      .at = NEVER,
                      .body = &nothing};
    EACH (const session, s, m->sessions.open) {
        if (s->state->connection->live) continue;
        seconds deadline = machine_owners_deadline(m, s->state, timeouts);
        if (deadline >= tick->at) continue;
        tick->at = deadline;
        tick->session = s->id;
    }
    if (tick->at > until) return false;
    tick->at = fmin(fmax(tick->at, *clock + SHORTEST_TICK), until);
    *clock = tick->at;
    return true;
}
