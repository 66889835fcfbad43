#include "statesvc/due_ticks.h"

static const seconds LATEST_RECORDED_TICK = 0.25; // one so soon after a deadline was made for it

static message soonest_tick(const machine *m, bool timeouts) {
    static const tick_event nothing;
    message tick = {.type = EVENT_tick,
                    .origin = timeouts ? ORIGIN_INJECTED : ORIGIN_LIVE,
                    .at = NEVER,
                    .body = &nothing};
    EACH (const session, s, m->sessions.open) {
        if (s->state->connection->live) continue;
        seconds deadline = machine_owners_deadline(m, s->state, timeouts);
        if (deadline >= tick.at) continue;
        tick.at = deadline;
        tick.session = s->id;
    }
    return tick;
}

bool due_tick_before(const machine *m, const message *entry, seconds *clock, message *tick) {
    seconds until = entry->type == EVENT_tick ? entry->at - LATEST_RECORDED_TICK : entry->at;
    tick->at = NEVER;
    if (until > *clock) *tick = soonest_tick(m, entry->type == EVENT_time_passed);
    if (tick->at <= until) {
        tick->at = fmin(fmax(tick->at, *clock + SHORTEST_TICK), until);
        *clock = tick->at;
        return true;
    }
    *clock = entry->type == EVENT_clock_moved ? entry->at + entry->clock_moved->by : fmax(*clock, entry->at);
    return false;
}
