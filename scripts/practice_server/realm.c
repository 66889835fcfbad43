#include "scripts/practice_server/realm.h"

#include <stdlib.h>

#include "common/base/log.h"
#include "scripts/practice_server/animals.h"
#include "scripts/practice_server/disconnect.h"
#include "scripts/practice_server/dispatch.h"
#include "scripts/practice_server/doors.h"
#include "scripts/practice_server/ground.h"
#include "scripts/practice_server/login.h"
#include "scripts/practice_server/npcs.h"
#include "scripts/practice_server/piles.h"
#include "scripts/practice_server/trackers.h"

static const seconds save_spacing = 1; // so that many clients do not each wait for the disk
static const seconds save_retry = 30;

static bool read_tables(realm *r, failure *why) {
    r->tables.no_olthoi = r->options.no_olthoi;
    r->data = dat_set_open(r->options.dat_dir, why);
    if (!r->data) return false;
    r->tables.chargen = dat_get_chargen(r->data, why);
    if (!r->tables.chargen) return false;
    r->tables.skills = dat_get_skills(r->data, why);
    if (!r->tables.skills) return false;
    r->contracts = dat_get_contracts(r->data, why);
    if (!r->contracts) return false;
    if (!dat_set_has(r->data, DAT_TABOO_TABLE_ID)) return true;
    r->tables.taboo = dat_get_taboo(r->data, why);
    return r->tables.taboo;
}

static bool open_ground(realm *r, failure *why) {
    ground_open(r);
    if (r->options.start_in_dungeon && !r->has_sites)
        return failed(why, "--start-in-dungeon needs the sample data, which alone has the realm's dungeon");
    return true;
}

static void define_flags(realm *r) {
    for (quest_id id = NO_QUEST + 1; id < QUEST_COUNT; id++)
        flag_table_add_quest(&r->flags, id, r->quest_contracts[id], (uint32_t)ceil(r->options.repeat_wait));
    EACH (const dat_contract, contract, *r->contracts) flag_table_add_contract(&r->flags, contract);
}

realm *realm_open(const realm_options *options, realm_transport transport, seconds now, failure *why) {
    realm *r = memory_allocate(1, sizeof *r);
    r->options = *options;
    r->transport = transport;
    r->wall_offset = clock_wall() - now;
    r->loss.state = options->seed ? options->seed : random_seed();
    r->whims = r->loss;
    if (!read_tables(r, why) || !open_ground(r, why) || !store_open(&r->store, options->save, why)) {
        realm_close(r, now);
        return NULL;
    }
    r->next_guid = FIRST_WARE_GUID + ITEM_COUNT;
    piles_add_chests(r);
    trackers_choose(r);
    define_flags(r);
    return r;
}

static void save(realm *r) {
    store_lock(&r->store);
    bool saved = store_unlock(&r->store);
    r->save_at = r->now + (saved ? save_spacing : save_retry);
}

void realm_close(realm *r, seconds now) {
    r->now = now;
    for (size_t i = 0; i < CLIENT_LIMIT; i++) {
        client *c = r->clients[i];
        if (!c) continue;
        disconnect_client(c, event_of(character_error, .code = CHARACTER_ERROR_SERVER_CRASH));
        channel_flush(c->channel, now);
        client_free(c);
    }
    piles_free(r);
    if (r->store.changed) save(r);
    store_close(&r->store);
    flag_table_free(&r->flags);
    world_close(r->geometry);
    dat_set_close(r->data);
    arena_free(&r->memory);
    buffer_free(&r->encoded);
    buffer_free(&r->outgoing);
    free(r);
}

static void take_from_client(realm *r, peer_address from, const datagram *d) {
    client *c = d->id < CLIENT_LIMIT ? r->clients[d->id] : NULL;
    if (!c || c->address != from) return;
    channel_receive(c->channel, d, r->now);
    if (channel_status_of(c->channel) != CHANNEL_OPEN) disconnect_client(c, NULL);
}

void realm_receive(realm *r, realm_port at, peer_address from, span bytes, seconds now) {
    datagram d;
    r->now = now;
    if (rng_below(&r->loss, 100) < r->options.loss || !datagram_read(bytes, &d)) return;
    if (at == SECOND_PORT) {
        if (d.flags & FLAG_CONNECT_RESPONSE && !r->options.block_second_port)
            login_take_connect_response(r, from, &d);
    } else if (d.flags & FLAG_LOGIN_REQUEST) {
        login_take_request(r, from, &d);
    } else {
        take_from_client(r, from, &d);
    }
    arena_reset(&r->memory);
}

size_t realm_illegal_steps(const realm *r) { return r->illegal_steps; }

static seconds deadline_of(const client *c) {
    seconds deadline = channel_status_of(c->channel) == CHANNEL_OPEN ? channel_deadline(c->channel) : NEVER;
    for (timer_id timer = 0; timer < TIMER_COUNT; timer++) deadline = fmin(deadline, c->timers[timer]);
    return deadline;
}

// What one client does is sent to others, so all timers run before any channel is flushed. If a flush finds
// a client silent, the next step is due at once, to tell the others that it has left.
seconds realm_step(realm *r, seconds now) {
    r->now = now;
    for (size_t i = 0; i < CLIENT_LIMIT; i++)
        if (r->clients[i]) dispatch_timers(r->clients[i]);

    seconds deadline = doors_step(r);
    deadline = fmin(deadline, piles_step(r));
    deadline = fmin(deadline, animals_step(r));
    deadline = fmin(deadline, npcs_step(r));
    for (size_t i = 0; i < CLIENT_LIMIT; i++) {
        client *c = r->clients[i];
        if (!c) continue;
        channel_flush(c->channel, now);
        if (c->stage != CLIENT_ENDING && channel_status_of(c->channel) != CHANNEL_OPEN) {
            log_line("lost touch with %s", c->account->name);
            disconnect_client(c, NULL);
            deadline = now;
        }
        deadline = fmin(deadline, deadline_of(c));
    }
    if (r->store.changed && r->save_at <= now) save(r);
    arena_reset(&r->memory);
    return r->store.changed ? fmin(deadline, r->save_at) : deadline;
}
