// The handshake, and the reasons for which ACE turns a client away.
#include <crypt.h>
#include <ctype.h>
#include <stdlib.h>

#include "common/base/log.h"
#include "proto/ace/login.h"
#include "scripts/practice_server/visitor.h"

enum { ERROR_BAD_ACCOUNT = 9, ERROR_NO_SUCH_ACCOUNT = 10, ERROR_FULL_OR_CLOSED = 21 };

// ACE makes its offer first and checks the password afterwards, deaf to the cookie meanwhile.
static const seconds password_check = 0.015;

static void send_offer(visitor *v) {
    buffer *bytes = &v->realm->outgoing;
    datagram_write(bytes,
                   &(datagram){.flags = FLAG_OFFER, .id = SERVER_ID, .iteration = 1, .offer = v->offer});
    visitor_transmit(v, buffer_span(bytes));
}

static void refuse(visitor *v, uint32_t code) { visitor_end(v, event_of(character_error, .code = code)); }

static void boot(visitor *v, const char *reason) { visitor_end(v, event_of(booted, .reason = reason)); }

void gate_refuse_client(visitor *v) {
    boot(v, " because your client is not the correct version for this server");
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
    census_lock(&r->census);
    const account *found = census_account(&r->census, login->account);
    const char *hash = hash_password(login->password, found ? found->password_hash : NULL, &r->memory);
    if (!found && hash && login->password.size) {
        char *name = arena_text(&r->memory, login->account, strlen(login->account));
        for (char *at = name; *at; at++) *at = (char)tolower((unsigned char)*at);
        found = census_add_account(&r->census, name, hash);
    }
    census_unlock(&r->census);
    *password_is_right = found && hash && strcmp(hash, found->password_hash) == 0;
    return found;
}

static visitor *holder_of(const realm *r, const account *wanted) {
    for (size_t i = 0; i < VISITOR_LIMIT; i++) {
        visitor *v = r->visitors[i];
        if (v && v->account == wanted && v->account_free_at > r->now) return v;
    }
    return NULL;
}

static void check_account(visitor *v, const login_request *login) {
    realm *r = v->realm;
    bool password_is_right;
    const account *found = find_account(r, login, &password_is_right);
    visitor *holder = found ? holder_of(r, found) : NULL;
    if (!found) {
        refuse(v, ERROR_NO_SUCH_ACCOUNT);
    } else if (!password_is_right) {
        boot(v, " because the password entered for this account was not correct");
    } else if (holder) {
        refuse(holder, CHARACTER_ERROR_LOGON);
        refuse(v, CHARACTER_ERROR_LOGON);
    } else if (r->options.ban) {
        visitor_end(v, event_of(banned, .seconds_left = r->options.ban, .reason = " - for teasing the hens"));
    } else {
        v->account = found;
        v->checked_at = r->now + password_check;
    }
}

static visitor *visitor_at(const realm *r, peer_address address) {
    for (size_t i = 0; i < VISITOR_LIMIT; i++)
        if (r->visitors[i] && r->visitors[i]->address == address) return r->visitors[i];
    return NULL;
}

static void turn_away(realm *r, peer_address from) {
    visitor *v = visitor_new(r, from, VISITOR_LIMIT + 1);
    send_offer(v);
    refuse(v, ERROR_FULL_OR_CLOSED);
    channel_flush(v->channel, r->now);
    visitor_free(v);
}

// During the password check a repeat draws the code of a shutdown. After it, the session dies unannounced.
static void take_repeated_login(visitor *v) {
    if (v->stage != VISIT_GREETED) return;
    if (v->realm->now < v->checked_at)
        refuse(v, CHARACTER_ERROR_SERVER_CRASH);
    else
        visitor_free(v);
}

void gate_take_login(realm *r, peer_address from, const datagram *d) {
    login_request login;
    if (!login_read(d->login, &login, &r->memory)) return;
    visitor *earlier = visitor_at(r, from);
    if (earlier) {
        take_repeated_login(earlier);
        return;
    }
    uint32_t id = 0;
    while (id < VISITOR_LIMIT && r->visitors[id]) id++;
    if (id == VISITOR_LIMIT) {
        turn_away(r, from);
        return;
    }
    visitor *v = r->visitors[id] = visitor_new(r, from, id);
    if (strcmp(login.version, CLIENT_VERSION) != 0) {
        gate_refuse_client(v); // under keys that the client was never told
        return;
    }
    send_offer(v);
    if (strlen(login.account) > ACCOUNT_LIMIT)
        refuse(v, ERROR_BAD_ACCOUNT);
    else
        check_account(v, &login);
}

void gate_take_cookie(realm *r, peer_address from, const datagram *d) {
    visitor *v = visitor_at(r, from);
    if (!v || v->stage != VISIT_GREETED || v->offer.cookie != d->cookie || r->now < v->checked_at) return;
    v->port = SECOND_PORT;
    channel_establish(v->channel, r->now);
    if (r->options.closed) {
        refuse(v, ERROR_FULL_OR_CLOSED);
        return;
    }
    log_line("%s logged in", v->account->name);
    send_event(v, dats_queried, 0);
    lobby_admit(v);
}

void gate_compare_data(visitor *v, const iterations_sent_event *theirs) {
    const realm_options *options = &v->realm->options;
    dat_iterations ours = dat_set_iterations(v->realm->data);
    if (options->iteration) ours.portal = options->iteration;
    if (theirs->portal > ours.portal || theirs->language > ours.language || theirs->cell > ours.cell)
        boot(v, " because Your DAT files are newer than expected.\nUse the same files as the server");
    else if (options->offer_patch)
        send_event(v, patch_offered, 0);
    else if (theirs->portal < ours.portal || theirs->language < ours.language ||
             (theirs->cell && theirs->cell < ours.cell))
        boot(v, " because Your DAT files are incomplete.\nUse the same files as the server");
    else
        send_event(v, dats_accepted, 0);
}
