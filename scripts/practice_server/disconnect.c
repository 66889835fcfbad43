// Ends a client's session, with the message that says why.
#include "scripts/practice_server/disconnect.h"

#include "scripts/practice_server/world.h"

static const seconds linger = 2; // how long the last message can still be resent

void disconnect_client(client *c, const message *last_message) {
    if (c->stage == CLIENT_ENDING) return;
    if (c->character) world_leave(c);
    if (last_message) client_send(c, last_message);
    seconds account_wait = c->realm->options.account_wait;
    for (timer_id timer = 0; timer < TIMER_COUNT; timer++) client_set_timer(c, timer, NEVER);
    client_set_timer(c, TIMER_END, fmax(account_wait, last_message ? linger : 0));
    c->account_free_at = c->realm->now + account_wait;
    c->stage = CLIENT_ENDING;
}

void disconnect_with_error(client *c, uint32_t code) {
    disconnect_client(c, event_of(character_error, .code = code));
}

void disconnect_with_boot(client *c, const char *reason) {
    disconnect_client(c, event_of(booted, .reason = reason));
}

void disconnect_wrong_version(client *c) {
    disconnect_with_boot(c, " because your client is not the correct version for this server");
}
