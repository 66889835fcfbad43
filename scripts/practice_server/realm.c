#include "scripts/practice_server/realm.h"

#include <stdlib.h>

#include "common/base/log.h"
#include "scripts/practice_server/visitor.h"

static const seconds save_spacing = 1; // so that a crowd does not wait on the disk

static void (*const alarm_handlers[ALARM_COUNT])(visitor *) = {
    [ALARM_PING] = lobby_ping,
    [ALARM_STRAY_REFUSAL] = lobby_refuse_name,
    [ALARM_LOGOFF] = world_finish_logoff,
    [ALARM_REACH] = errand_give_up,
    [ALARM_QUESTION] = quest_close_question,
    [ALARM_PAY] = quest_pay,
    [ALARM_SURROUNDINGS] = world_show_surroundings,
};

static bool read_tables(realm *r, failure *why) {
    r->law.no_olthoi = r->options.no_olthoi;
    return (r->data = dat_set_open(r->options.dat_dir, why)) &&
           (r->law.chargen = dat_get_chargen(r->data, why)) &&
           (r->law.skills = dat_get_skills(r->data, why)) &&
           (r->contracts = dat_get_contracts(r->data, why)) &&
           (!dat_set_has(r->data, DAT_TABOO_TABLE_ID) || (r->law.taboo = dat_get_taboo(r->data, why)));
}

realm *realm_open(const realm_options *options, realm_outlet outlet, seconds now, failure *why) {
    realm *r = memory_allocate(1, sizeof *r);
    r->options = *options;
    r->outlet = outlet;
    r->wall_offset = clock_wall() - now;
    r->loss.state = options->seed ? options->seed : random_seed();
    if (!read_tables(r, why) || !census_open(&r->census, options->save, why)) {
        realm_close(r, now);
        return NULL;
    }
    trackers_choose(r);
    return r;
}

static void save(realm *r) {
    census_lock(&r->census);
    r->save_at = r->now + (census_unlock(&r->census) ? save_spacing : 30 * save_spacing);
}

void realm_close(realm *r, seconds now) {
    r->now = now;
    for (size_t i = 0; i < VISITOR_LIMIT; i++) {
        visitor *v = r->visitors[i];
        if (!v) continue;
        visitor_end(v, event_of(character_error, .code = CHARACTER_ERROR_SERVER_CRASH));
        channel_flush(v->channel, now);
        visitor_free(v);
    }
    if (r->census.changed) save(r);
    census_close(&r->census);
    dat_set_close(r->data);
    arena_free(&r->memory);
    buffer_free(&r->encoded);
    buffer_free(&r->outgoing);
    free(r);
}

static void take_from_visitor(realm *r, peer_address from, const datagram *d) {
    visitor *v = d->id < VISITOR_LIMIT ? r->visitors[d->id] : NULL;
    if (!v || v->address != from) return;
    channel_receive(v->channel, d, r->now);
    if (channel_status_of(v->channel) != CHANNEL_OPEN) visitor_end(v, NULL);
}

void realm_receive(realm *r, realm_port at, peer_address from, span bytes, seconds now) {
    datagram d;
    r->now = now;
    if (rng_below(&r->loss, 100) < r->options.loss || !datagram_read(bytes, &d)) return;
    if (at == SECOND_PORT) {
        if (d.flags & FLAG_COOKIE && !r->options.block_second_port) gate_take_cookie(r, from, &d);
    } else if (d.flags & FLAG_LOGIN) {
        gate_take_login(r, from, &d);
    } else {
        take_from_visitor(r, from, &d);
    }
    arena_reset(&r->memory);
}

static void ring_alarms(visitor *v) {
    if (v->alarms[ALARM_END] <= v->realm->now) {
        visitor_free(v);
        return;
    }
    for (alarm_id alarm = ALARM_END + 1; alarm < ALARM_COUNT; alarm++) {
        if (v->alarms[alarm] > v->realm->now) continue;
        set_alarm(v, alarm, NEVER);
        alarm_handlers[alarm](v);
    }
}

static seconds deadline_of(const visitor *v) {
    seconds deadline = channel_status_of(v->channel) == CHANNEL_OPEN ? channel_deadline(v->channel) : NEVER;
    for (alarm_id alarm = 0; alarm < ALARM_COUNT; alarm++) deadline = fmin(deadline, v->alarms[alarm]);
    return deadline;
}

// What one visitor does is sent to others, so all act before any is flushed. One that is found silent only
// while flushing has its end due at once, and the next step carries that news.
seconds realm_step(realm *r, seconds now) {
    r->now = now;
    for (size_t i = 0; i < VISITOR_LIMIT; i++)
        if (r->visitors[i]) ring_alarms(r->visitors[i]);

    seconds deadline = NEVER;
    for (size_t i = 0; i < VISITOR_LIMIT; i++) {
        visitor *v = r->visitors[i];
        if (!v) continue;
        channel_flush(v->channel, now);
        if (v->stage != VISIT_ENDING && channel_status_of(v->channel) != CHANNEL_OPEN) {
            log_line("lost touch with %s", v->account->name);
            visitor_end(v, NULL);
            deadline = now;
        }
        deadline = fmin(deadline, deadline_of(v));
    }
    if (r->census.changed && r->save_at <= now) save(r);
    arena_reset(&r->memory);
    return r->census.changed ? fmin(deadline, r->save_at) : deadline;
}
