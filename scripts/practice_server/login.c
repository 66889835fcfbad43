// The handshake, and the reasons for which ACE turns a client away.
#include "scripts/practice_server/login.h"

#include <crypt.h>
#include <ctype.h>
#include <stdlib.h>

#include "common/base/log.h"
#include "proto/ace/login_request.h"
#include "scripts/practice_server/disconnect.h"
#include "scripts/practice_server/dispatch.h"
#include "scripts/practice_server/lobby.h"

// ACE sends its ConnectRequest before it checks the password, and ignores the ConnectResponse meanwhile.
static const seconds password_check = 0.015;

static void send_connect_request(client *c) {
    buffer *bytes = &c->realm->outgoing;
    datagram_write(bytes, &(datagram){.flags = FLAG_CONNECT_REQUEST,
                                      .id = SERVER_ID,
                                      .iteration = 1,
                                      .handshake = c->handshake});
    client_transmit(c, buffer_span(bytes));
}

// `setting` is an earlier hash, or NULL for a new salt. NULL if it is neither.
static const char *hash_password(span password, const char *setting, arena *memory) {
    char salt[CRYPT_GENSALT_OUTPUT_SIZE], phrase[PASSWORD_LIMIT + 1] = "";
    if (!setting) setting = crypt_gensalt_rn("$6$", 0, NULL, 0, salt, sizeof salt);
    if (!setting || password.size > PASSWORD_LIMIT) return NULL;
    if (password.size) memcpy(phrase, password.data, password.size);
    struct crypt_data *work = memory_allocate(1, sizeof *work);
    const char *hash = crypt_rn(phrase, setting, work, sizeof *work);
    if (hash) hash = arena_text(memory, hash, strlen(hash));
    explicit_bzero(phrase, sizeof phrase);
    free(work);
    return hash;
}

// Makes the account if it is new. NULL when it cannot.
static const account *find_account(realm *r, const login_request *login, bool *password_is_right) {
    store_lock(&r->store);
    const account *found = store_find_account(&r->store, login->account);
    const char *hash = hash_password(login->password, found ? found->password_hash : NULL, &r->memory);
    if (!found && hash && login->password.size) {
        char *name = arena_text(&r->memory, login->account, strlen(login->account));
        for (char *at = name; *at; at++) *at = (char)tolower((unsigned char)*at);
        found = store_add_account(&r->store, name, hash);
    }
    store_unlock(&r->store);
    *password_is_right = found && hash && strcmp(hash, found->password_hash) == 0;
    return found;
}

static client *holder_of(const realm *r, const account *wanted) {
    for (size_t i = 0; i < CLIENT_LIMIT; i++) {
        client *c = r->clients[i];
        if (c && c->account == wanted && c->account_free_at > r->now) return c;
    }
    return NULL;
}

static void check_account(client *c, const login_request *login) {
    realm *r = c->realm;
    bool password_is_right;
    const account *found = find_account(r, login, &password_is_right);
    client *holder = found ? holder_of(r, found) : NULL;
    if (!found) {
        disconnect_with_error(c, CHARACTER_ERROR_ACCOUNT_DOESNT_EXIST);
    } else if (!password_is_right) {
        disconnect_with_boot(c, " because the password entered for this account was not correct");
    } else if (holder) {
        disconnect_with_error(holder, CHARACTER_ERROR_LOGON);
        disconnect_with_error(c, CHARACTER_ERROR_LOGON);
    } else if (r->options.ban) {
        disconnect_client(
            c, event_of(banned, .seconds_left = r->options.ban, .reason = " - for teasing the hens"));
    } else {
        c->account = found;
        c->checked_at = r->now + password_check;
    }
}

static client *client_at(const realm *r, peer_address address) {
    for (size_t i = 0; i < CLIENT_LIMIT; i++)
        if (r->clients[i] && r->clients[i]->address == address) return r->clients[i];
    return NULL;
}

static void refuse_when_full(realm *r, peer_address from) {
    client *c = client_new(r, from, CLIENT_LIMIT + 1, dispatch_message);
    send_connect_request(c);
    disconnect_with_error(c, CHARACTER_ERROR_LOGON_SERVER_FULL);
    channel_flush(c->channel, r->now);
    client_free(c);
}

// A LoginRequest repeated during the password check gets the error of a shutdown. One repeated after it
// destroys the session, with no answer.
static void take_repeated_login(client *c) {
    if (c->stage != CLIENT_CONNECTING) return;
    if (c->realm->now < c->checked_at)
        disconnect_with_error(c, CHARACTER_ERROR_SERVER_CRASH);
    else
        client_free(c);
}

void login_take_request(realm *r, peer_address from, const datagram *d) {
    login_request login;
    if (!login_request_read(d->login, &login, &r->memory)) return;
    client *earlier = client_at(r, from);
    if (earlier) {
        take_repeated_login(earlier);
        return;
    }
    uint32_t id = 0;
    while (id < CLIENT_LIMIT && r->clients[id]) id++;
    if (id == CLIENT_LIMIT) {
        refuse_when_full(r, from);
        return;
    }
    client *c = client_new(r, from, id, dispatch_message);
    r->clients[id] = c;
    if (strcmp(login.version, CLIENT_VERSION) != 0) {
        disconnect_wrong_version(c); // as on ACE, with no ConnectRequest first, so the client cannot read it
        return;
    }
    send_connect_request(c);
    if (strlen(login.account) > ACCOUNT_LIMIT)
        disconnect_with_error(c, CHARACTER_ERROR_ACCOUNT_INVALID);
    else
        check_account(c, &login);
}

void login_take_connect_response(realm *r, peer_address from, const datagram *d) {
    client *c = client_at(r, from);
    if (!c || c->stage != CLIENT_CONNECTING || c->handshake.cookie != d->cookie || r->now < c->checked_at)
        return;
    c->port = SECOND_PORT;
    channel_establish(c->channel, r->now);
    if (r->options.closed) {
        disconnect_with_error(c, CHARACTER_ERROR_LOGON_SERVER_FULL);
        return;
    }
    log_line("%s logged in", c->account->name);
    client_send_event(c, dats_queried, 0);
    lobby_admit(c);
}
