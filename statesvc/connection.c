// Owns the connection: the set-up, logging in and out, how it ended, taint, and the latch for requests.
#include <ctype.h>

#include "common/base/text.h"
#include "statesvc/machine.h"

enum { ACCOUNT_LIMIT = 50, ADDRESS_LIMIT = 200, ERROR_ACCOUNT_IN_USE = 1 };
static const seconds ANSWER_WAIT = 20,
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

static const char *request_in_flight(const app_state *s) {
    if (s->connection->pending != PENDING_NONE) return pending_text(s->connection->pending);
    return s->player->activity == ACTIVITY_GIVING  ? "give"
           : s->player->activity == ACTIVITY_USING ? "use"
                                                   : NULL;
}

void end_connection(machine *m, const char *format, ...) {
    const char *reason = FORMAT_ARGUMENTS(&m->scratch, format), *in_flight = request_in_flight(m->state);
    if (reason[0] && in_flight)
        reason = arena_format(&m->scratch, "%s (The request to %s: outcome unknown.)", reason, in_flight);
    bool really = m->entry->origin == ORIGIN_LIVE;
    if (really && m->state->connection->live) request(m, request_of(disconnect, 0));
    STATE_EDIT(m->state, connection, next.error = reason, next.world = "", next.live &= !really,
               next.tainted &= !really);
    start_generation(m, PHASE_LOGIN);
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

static void on_booted(machine *m, const char *because) {
    const connection_state *c = m->state->connection;
    const char *cure = "";
    if (text_contains_folded(because, "password"))
        cure = " Check the account name and the password.";
    else if (strstr(because, "DAT"))
        cure = arena_format(&m->scratch,
                            " Ours are portal iteration %u and language iteration %u, in %s; use the files "
                            "that this server asks for.",
                            c->portal_iteration, c->language_iteration, c->dat_dir);
    size_t length = strlen(because);
    end_connection(m, "The server %s%s%s%s%s",
                   c->phase == PHASE_CONNECTING ? "refused the login" : "ended the session",
                   length && !strchr(" ,.:", because[0]) ? ": " : "", because,
                   length && strchr(".!", because[length - 1]) ? "" : ".", cure);
}

static void on_character_error(machine *m, uint32_t code) {
    enum { SHUTTING_DOWN = 4, BAD_ACCOUNT = 9, NO_ACCOUNT = 10, FULL = 21 };
    bool logging_in = m->state->connection->phase <= PHASE_CONNECTING;
    if (code == ERROR_ACCOUNT_IN_USE && logging_in)
        end_connection(
            m, "The account is still connected. Close the other client, or wait a minute, and try again.");
    else if (code == ERROR_ACCOUNT_IN_USE)
        end_connection(m, "Another client logged in to this account, so the server closed this connection.");
    else if (code == SHUTTING_DOWN)
        end_connection(m, "The server is shutting down. Try again later.");
    else if (!logging_in)
        return;
    else if (code == BAD_ACCOUNT || code == NO_ACCOUNT)
        end_connection(m, "The server has no such account. Check its name.");
    else if (code == FULL)
        end_connection(m, "The server is full or closed. Try again later.");
    else
        end_connection(m, "The server refused the login with error %u. Try again later.", code);
}

static void on_netd_restarted(machine *m) {
    const connection_state *c = m->state->connection;
    if (m->entry->origin == ORIGIN_LIVE) {
        request(m, request_of(disconnect, 0)); // if it is we who lost track, netd may still be connected
        STATE_EDIT(m->state, connection, next.starting = 0);
        c = m->state->connection;
    }
    if (m->state->playback->running)
        STATE_EDIT(m->state, playback, next.running = false, next.error = "netd stopped during the replay");
    if (c->phase == PHASE_LOGIN && !c->live)
        start_generation(m, PHASE_LOGIN);
    else
        end_connection(m, "The network process (netd) stopped, and the connection with it. Log in again.");
}

static void replay(machine *m, const replay_command *given) {
    if (m->entry->origin != ORIGIN_LIVE) return;
    if (m->state->playback->running) {
        refuse(m, REFUSAL_BUSY, "another capture is being replayed");
        return;
    }
    const connection_state *c = m->state->connection;
    if (!c->live && (c->phase != PHASE_LOGIN || c->error[0])) end_connection(m, "%s", "");
    state_set(m->state, PART_playback, &(playback_state){.running = true});
    request(m, request_of(replay_capture, given->path, given->speed, given->until, given->to_end));
}

// A snapshot brings everything but what is true of this instance alone.
static void take_snapshot(machine *m, snapshot_event snapshot) {
    const connection_state *own = m->state->connection;
    connection_state *c = &snapshot.connection;
    c->dat_dir = own->dat_dir;
    c->portal_iteration = own->portal_iteration;
    c->language_iteration = own->language_iteration;
    c->live = own->live;
    c->starting = own->starting;
    c->tainted = own->tainted;
    if (!c->generation) c->generation = own->generation + 1;
    snapshot.walk.muted = own->live;
    snapshot.setup = *m->state->setup;
    snapshot.playback = *m->state->playback;
    state_restore(m->state, &snapshot);
}

// Offline, a capture that starts mid-connection or an event written by hand implies the screen it belongs to.
static bool implies_world(const connection_state *c, const message *entry) {
    switch (entry->type) {
    case EVENT_contract_table:
    case EVENT_contract_update:
        if (entry->origin == ORIGIN_INJECTED) return c->phase < PHASE_ENTERING;
        break;
    case EVENT_system_chat:
    case EVENT_speech:
    case EVENT_tell:
    case EVENT_emote:
    case EVENT_soul_emote:
    case EVENT_popup:
    case EVENT_transient_text:
    case EVENT_game_error:
    case EVENT_question_asked:
    case EVENT_player_created:
    case EVENT_object_created: break;
    default: return false;
    }
    return c->phase == PHASE_LOGIN && !c->error[0];
}

static void note_origin(machine *m, const message *entry) {
    const connection_state *c = m->state->connection;
    if (entry->origin == ORIGIN_LIVE || entry->type == EVENT_replay_finished) return;
    if (c->live && !c->tainted) {
        STATE_EDIT(m->state, connection, next.tainted = true);
    } else if (!c->live && implies_world(c, entry)) {
        STATE_EDIT(m->state, connection, next.error = "");
        start_generation(m, PHASE_WORLD);
    }
}

static void apply_ending(machine *m, const message *entry) {
    const connection_state *c = m->state->connection;
    const banned_event *ban = entry->banned;
    switch (entry->type) {
    case COMMAND_logout:
        if (c->live || c->phase != PHASE_LOGIN) end_connection(m, "%s", "");
        break;
    case EVENT_disconnected: {
        const char *reason = entry->disconnected->reason;
        if (c->phase != PHASE_LOGIN || entry->origin == ORIGIN_LIVE || reason[0])
            end_connection(m, "%s", reason);
        break;
    }
    case EVENT_booted: on_booted(m, entry->booted->reason); break;
    case EVENT_banned:
        end_connection(m, "The account is banned for another %s%s. Wait, or ask the server's administrators.",
                       duration_text(ban->seconds_left).text, ban->reason);
        break;
    case EVENT_patch_offered:
        end_connection(m,
                       "The server wants to patch the DAT files, which Arwic does not support. Ours are "
                       "portal iteration "
                       "%u and language iteration %u; get the server's own files and choose their folder.",
                       c->portal_iteration, c->language_iteration);
        break;
    case EVENT_character_error: on_character_error(m, entry->character_error->code); break;
    case EVENT_netd_restarted: on_netd_restarted(m); break;
    default: break;
    }
}

static void apply(machine *m, const message *entry) {
    note_origin(m, entry);
    switch (entry->type) {
    case COMMAND_configure: configure(m, entry->configure); break;
    case COMMAND_set_skin: STATE_EDIT(m->state, setup, next.skin = entry->set_skin->skin); break;
    case COMMAND_login: login(m, entry->login); break;
    case COMMAND_replay: replay(m, entry->replay); break;
    case EVENT_connecting: on_connecting(m, entry->connecting); break;
    case EVENT_connect_delayed:
        STATE_EDIT(m->state, connection, next.progress = entry->connect_delayed->reason);
        break;
    case EVENT_server_name: STATE_EDIT(m->state, connection, next.world = entry->server_name->name); break;
    case EVENT_replay_finished: {
        const replay_finished_event *end = entry->replay_finished;
        state_set(m->state, PART_playback, &(playback_state){.messages = end->messages, .error = end->error});
        break;
    }
    case EVENT_snapshot: take_snapshot(m, *entry->snapshot); break;
    default: apply_ending(m, entry);
    }
}

static seconds deadline(const app_state *s) {
    return s->connection->pending == PENDING_NONE ? NEVER : s->connection->deadline;
}

const owner connection_owner = {.apply = apply, .deadline = deadline};
