// Owns the connection: the set-up, logging in, and the latch for requests.
#include <ctype.h>

#include "common/base/text.h"
#include "statesvc/machine.h"

enum { ACCOUNT_LIMIT = 50, ADDRESS_LIMIT = 200 };
static const seconds VERDICT_WAIT = 10, ANSWER_WAIT = 20,
                     LOGOFF_WAIT = 60; // ACE holds a logoff for 6 s, and longer after a fight

void set_pending(machine *m, pending what, uint32_t character_id) {
    seconds deadline = m->entry->at + (what == PENDING_LOGOFF ? LOGOFF_WAIT : ANSWER_WAIT);
    STATE_EDIT(m->state, connection, next.pending = what, next.pending_id = character_id,
               next.deadline = deadline, next.error = "");
}

void clear_pending(machine *m, const char *error) {
    STATE_EDIT(m->state, connection, next.pending = PENDING_NONE, next.pending_id = 0, next.deadline = 0,
               next.error = error);
}

bool pending_expired(const machine *m, pending what) {
    const connection_state *c = m->state->connection;
    return m->entry->type == EVENT_tick && c->pending == what && m->entry->at >= c->deadline;
}

static void use_data(machine *m, const char *folder, dat_iterations iterations) {
    STATE_EDIT(m->state, connection, next.dat_dir = folder, next.portal_iteration = iterations.portal,
               next.language_iteration = iterations.language);
}

// Opens the data afresh, as its files may have been replaced since the last login.
static bool check_data(machine *m, const char *folder, dat_iterations *iterations) {
    failure why = {"no game data was named for this server"};
    dat_set *data = folder[0] ? dat_set_open(folder, &why) : NULL;
    if (!data) return refuse(m, REFUSAL_NO_DATA, "%s", why.text);
    *iterations = dat_set_iterations(data);
    dat_set_close(data);
    dat_set_close(m->data);
    m->data = NULL;
    return true;
}

static void configure(machine *m, const configure_command *given) {
    const char *folder = given->offline_dat_dir[0] ? given->offline_dat_dir : given->dat_dir;
    dat_iterations iterations = {0};
    if (m->entry->origin != ORIGIN_LIVE || (folder[0] && !check_data(m, folder, &iterations))) return;
    STATE_EDIT(m->state, setup, next.dat_dir = given->dat_dir, next.skin = given->skin,
               next.ask_unspent_credits = given->ask_unspent_credits,
               next.offered.items = given->offered.items, next.offered.count = given->offered.count);
    if (!m->state->connection->live) use_data(m, folder, iterations);
}

// One name for a server however its address is typed: lower case, and without the usual port.
static const char *server_name_of(const char *address, arena *memory) {
    char *name = text_clipped(memory, address, ADDRESS_LIMIT), *port = strrchr(name, ':');
    for (char *c = name; *c; c++) *c = (char)tolower((unsigned char)*c);
    if (port && strcmp(port, ":9000") == 0) *port = '\0';
    return name;
}

static bool check_field(machine *m, const char *label, const char *text, size_t limit) {
    if (!text[0]) return refuse(m, REFUSAL_INVALID, "the %s is missing", label);
    if (strlen(text) > limit)
        return refuse(m, REFUSAL_INVALID, "the %s is longer than %zu characters", label, limit);
    return text_is_ascii(text) ||
           refuse(m, REFUSAL_INVALID, "the %s has characters outside ASCII, which ACE misreads", label);
}

// The journal holds no password, so its presence cannot be a condition here; netd says when there is none.
static void login(machine *m, const login_command *given) {
    const connection_state *c = m->state->connection;
    bool really = m->entry->origin == ORIGIN_LIVE;
    const char *folder = given->dat_dir[0] ? given->dat_dir : m->state->setup->dat_dir;
    dat_iterations iterations = {0};
    if ((c->live && really && !require_phase(m, PHASE_LOGIN)) ||
        !check_field(m, "server's address", given->address, ADDRESS_LIMIT) ||
        !check_field(m, "account name", given->account, ACCOUNT_LIMIT) ||
        (really && !check_data(m, folder, &iterations)))
        return;
    STATE_EDIT(m->state, connection, next.error = "", next.address = given->address,
               next.account = given->account,
               next.server = given->server[0] ? given->server : server_name_of(given->address, &m->scratch));
    if (really) {
        use_data(m, folder, iterations);
        STATE_EDIT(m->state, connection, next.live = true, next.tainted = false, next.starting++);
    }
    start_generation(m, PHASE_CONNECTING);
    request(m, request_of(connect, given->address, given->account, given->password, iterations.portal,
                          iterations.language, iterations.cell));
}

static void on_connecting(machine *m, const connecting_event *event) {
    if (m->entry->origin == ORIGIN_LIVE) {
        STATE_EDIT(m->state, connection, next.starting -= next.starting > 0);
    } else if (m->state->connection->phase != PHASE_CONNECTING) {
        STATE_EDIT(m->state, connection, next.error = "", next.address = event->address,
                   next.account = event->account, next.server = server_name_of(event->address, &m->scratch));
        start_generation(m, PHASE_CONNECTING);
    }
}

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
    case EVENT_dats_queried:
        if (entry->origin == ORIGIN_LIVE)
            STATE_EDIT(m->state, connection, next.verdict_by = entry->at + VERDICT_WAIT);
        break;
    case EVENT_dats_accepted: STATE_EDIT(m->state, connection, next.verdict_by = 0); break;
    case EVENT_tick:
        if (entry->at >= m->state->connection->verdict_by)
            STATE_EDIT(m->state, connection, next.verdict_by = 0);
        break;
    default: break;
    }
}

static seconds deadline(const app_state *s) {
    const connection_state *c = s->connection;
    return fmin(c->pending == PENDING_NONE ? NEVER : c->deadline, stamp_or_never(c->verdict_by));
}

const owner connection_owner = {.apply = apply, .deadline = deadline};
