// Owns the set-up and the connection, less its phase: logging in, the pending request, and the character.
#include "statesvc/owners/connection.h"

#include "common/base/text.h"
#include "proto/bus/server_address.h"
#include "proto/bus/typed_text.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/require.h"

static const seconds DAT_CHECK_WAIT = 10;
static const seconds ANSWER_WAIT = 20;
static const seconds ENTER_WAIT = 110; // as retail: a busy server can be slow to load a character
static const seconds LOGOFF_WAIT = 60; // ACE holds a logoff for 6 s, and longer after a fight

static seconds wait_for(pending what) {
    if (what == PENDING_ENTER) return ENTER_WAIT;
    return what == PENDING_LOGOFF ? LOGOFF_WAIT : ANSWER_WAIT;
}

void connection_set_pending(machine *m, pending what, uint32_t character_id) {
    seconds deadline = m->entry->at + wait_for(what);
    STATE_EDIT(m->state, connection, next.pending = what, next.pending_id = character_id,
               next.deadline = deadline, next.error = "");
}

void connection_clear_pending(machine *m, const char *error) {
    STATE_EDIT(m->state, connection, next.pending = PENDING_NONE, next.pending_id = 0, next.deadline = 0,
               next.error = error);
}

bool connection_pending_expired(const machine *m, pending what) {
    const connection_state *c = m->state->connection;
    return entry_may_time_out(m) && c->pending == what && m->entry->at >= c->deadline;
}

void connection_clear_error(machine *m) { STATE_EDIT(m->state, connection, next.error = ""); }

void connection_set_character(machine *m, uint32_t id, const char *name) {
    STATE_EDIT(m->state, connection, next.character = id, next.character_name = name);
}

void connection_end(machine *m, const char *reason) {
    if (m->state->connection->live) entry_request(m, request_of(disconnect, 0));
    if (entry_may(m)->control) STATE_EDIT(m->state, connection, next.live = false, next.tainted = false);
    STATE_EDIT(m->state, connection, next.error = reason, next.world = "");
    phase_advance(m, ON_DISCONNECTED);
}

// ACE sends the character list before it has checked our game data, and may still throw us out.
void connection_finish_login(machine *m) {
    if (m->state->connection->verdict_by != 0) return;
    if (phase_advance(m, ON_LOGIN_ACCEPTED)) STATE_EDIT(m->state, connection, next.progress = "");
}

void connection_forget_server(machine *m) {
    STATE_EDIT(m->state, connection, next.server = "", next.address = "", next.account = "");
}

void connection_taint(machine *m) { STATE_EDIT(m->state, connection, next.tainted = true); }

static void use_data(machine *m, const char *folder, dat_iterations iterations) {
    STATE_EDIT(m->state, connection, next.dat_dir = folder, next.portal_iteration = iterations.portal,
               next.language_iteration = iterations.language);
}

static bool require_data(machine *m, const char *folder, dat_iterations *iterations) {
    if (!folder[0]) return entry_refuse(m, REFUSAL_NO_DATA, "no game data was named for this server");
    failure why;
    dat_set *data = game_data_reopen(&m->data, folder, &why);
    if (!data) return entry_refuse(m, REFUSAL_NO_DATA, "%s", why.text);
    *iterations = dat_set_iterations(data);
    return true;
}

// A game goes on without data that cannot be opened; its contracts then have no names.
static void use_relay_data(machine *m, dat_set *data) {
    use_data(m, m->state->relay->dat_dir, data ? dat_set_iterations(data) : (dat_iterations){0});
}

void connection_start_relayed(machine *m) {
    const relay_state *relay = m->state->relay;
    STATE_EDIT(m->state, connection, next.generation = 1, next.relayed = true,
               next.session = m->entry->session, next.server = relay->server, next.address = relay->address);
    STATE_EDIT(m->state, connection, next.live = entry_may(m)->real);
    if (relay->live) {
        use_relay_data(m, game_data_get(&m->data, relay->dat_dir, NULL));
        return;
    }
    const connection_state *own = sessions_own(&m->sessions)->connection;
    use_data(m, own->dat_dir,
             (dat_iterations){.portal = own->portal_iteration, .language = own->language_iteration});
}

void connection_set_coverage(machine *m, coverage seen) {
    STATE_EDIT(m->state, connection, next.coverage = seen);
}

static void on_dats_patched(machine *m) {
    if (!entry_may(m)->watch_only) return;
    use_relay_data(m, game_data_reopen(&m->data, m->state->relay->dat_dir, NULL));
}

static void configure(machine *m, const configure_command *given) {
    const char *folder = given->offline_dat_dir[0] ? given->offline_dat_dir : given->dat_dir;
    dat_iterations iterations = {0};
    if (!entry_may(m)->control) return;
    if (folder[0] && !require_data(m, folder, &iterations)) return;
    STATE_EDIT(m->state, setup, next.dat_dir = given->dat_dir, next.skin = given->skin,
               next.ask_unspent_credits = given->ask_unspent_credits,
               next.offered.items = given->offered.items, next.offered.count = given->offered.count);
    if (!m->state->connection->live) use_data(m, folder, iterations);
}

const char *connection_server_name(const char *name, const char *address, arena *memory) {
    if (name[0]) return name;
    server_address parsed;
    if (!server_address_parse(address, &parsed, NULL)) return text_clipped(memory, address, ADDRESS_LIMIT);
    if (parsed.port == DEFAULT_SERVER_PORT) return arena_format(memory, "%s", parsed.host);
    return arena_format(memory, "%s:%u", parsed.host, parsed.port);
}

// The journal holds no password, so its presence cannot be a condition here; netd says when there is none.
static bool require_valid_login(machine *m, const login_command *given) {
    failure why;
    if (typed_text_check("server's address", given->address, ADDRESS_LIMIT, &why) &&
        typed_text_check_account(given->account, &why))
        return true;
    return entry_refuse(m, REFUSAL_INVALID, "%s", why.text);
}

// `server` may be empty, for the address to serve as its name.
static void start_login(machine *m, const char *server, const char *address, const char *account) {
    server = connection_server_name(server, address, &m->scratch);
    STATE_EDIT(m->state, connection, next.error = "", next.server = server, next.address = address,
               next.account = account);
    phase_advance(m, ON_LOGIN_STARTED);
}

static void login(machine *m, const login_command *given) {
    bool connects = entry_may(m)->control;
    if (connects && m->state->connection->live && !require_phase(m, PHASE_LOGIN)) return;
    if (!require_valid_login(m, given)) return;
    if (connects) {
        const char *folder = given->dat_dir[0] ? given->dat_dir : m->state->setup->dat_dir;
        dat_iterations iterations;
        if (!require_data(m, folder, &iterations)) return;
        use_data(m, folder, iterations);
        STATE_EDIT(m->state, connection, next.live = true, next.tainted = false, next.starting++);
        entry_request(m, request_of(connect, .address = given->address, .account = given->account,
                                    .password = given->password, .portal_iteration = iterations.portal,
                                    .language_iteration = iterations.language,
                                    .cell_iteration = iterations.cell));
    }
    start_login(m, given->server, given->address, given->account);
}

bool connection_try_login(machine *m, const login_command *given, failure *why) {
    login(m, given);
    if (!m->refused) return true;
    m->refused = REFUSAL_NONE;
    return failed(why, "%s", m->reason.text);
}

static void on_connecting(machine *m, const connecting_event *event) {
    const connection_state *c = m->state->connection;
    if (!entry_may(m)->track_client) {
        if (c->starting) STATE_EDIT(m->state, connection, next.starting--);
    } else if (c->relayed && c->address[0]) {
        start_login(m, c->server, c->address, event->account);
    } else if (c->phase != PHASE_CONNECTING) {
        start_login(m, "", event->address, event->account);
    }
}

static void on_character_list(machine *m, const character_list_event *list) {
    if (list->account[0]) STATE_EDIT(m->state, connection, next.account = list->account);
}

static void end_dat_check(machine *m) { STATE_EDIT(m->state, connection, next.verdict_by = 0); }

static void apply(machine *m, const message *entry) {
    switch (entry->type) {
    case COMMAND_configure: configure(m, entry->configure); break;
    case COMMAND_set_skin: STATE_EDIT(m->state, setup, next.skin = entry->set_skin->skin); break;
    case COMMAND_login: login(m, entry->login); break;
    case EVENT_connecting: on_connecting(m, entry->connecting); break;
    case EVENT_connect_delayed:
        STATE_EDIT(m->state, connection, next.progress = entry->connect_delayed->reason);
        break;
    case EVENT_server_name: STATE_EDIT(m->state, connection, next.world = entry->server_name->name); break;
    case EVENT_character_list: on_character_list(m, entry->character_list); break;
    case EVENT_dats_queried:
        if (entry_may(m)->time_out)
            STATE_EDIT(m->state, connection, next.verdict_by = entry->at + DAT_CHECK_WAIT);
        break;
    case EVENT_dats_patched: on_dats_patched(m); break;
    case EVENT_dats_accepted: end_dat_check(m); break;
    case EVENT_tick:
        if (entry->at >= m->state->connection->verdict_by) end_dat_check(m);
        break;
    case EVENT_netd_restarted:
        if (entry_may(m)->control) STATE_EDIT(m->state, connection, next.starting = 0);
        break;
    default: break;
    }
}

static void reset(machine *m) {
    STATE_EDIT(m->state, connection, next.progress = "", next.pending = PENDING_NONE, next.pending_id = 0,
               next.deadline = 0, next.verdict_by = 0, next.character = 0, next.character_name = "",
               next.coverage = COVERAGE_WHOLE);
}

static seconds timeout(const app_state *s) {
    const connection_state *c = s->connection;
    return fmin(c->pending == PENDING_NONE ? NEVER : c->deadline, stamp_or_never(c->verdict_by));
}

const owner connection_owner = {.apply = apply, .reset = reset, .timeout = timeout};
