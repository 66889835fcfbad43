#include "statesvc/machine.h"

#include "statesvc/owners/entry.h"
#include "statesvc/routing.h"

static const owner *const owners[] = {
#define OWNER(name) &name##_owner,
#include "statesvc/owners/owners.def"
#undef OWNER
    NULL};

static machine *make_machine(bool track_changes) {
    machine *m = memory_allocate(1, sizeof *m);
    m->owners = owners;
    m->sessions = sessions_new(track_changes);
    m->state = sessions_own(&m->sessions);
    STATE_EDIT(m->state, connection, next.generation = 1);
    return m;
}

machine *machine_new(void) { return make_machine(true); }

machine *machine_new_for_playback(void) {
    machine *m = make_machine(false);
    m->keeps_withheld = true;
    return m;
}

void machine_free(machine *m) {
    if (!m) return;
    sessions_free(&m->sessions);
    game_data_free(&m->data);
    arena_free(&m->scratch);
    buffer_free(&m->requests);
    buffer_free(&m->reports);
    save_queue_free(&m->saves);
    free(m);
}

// netd goes on publishing a connection's events until it has had the request to end it, or to start the next.
static bool is_from_old_connection(const machine *m) {
    if (!entry_may(m)->control || message_kind_of(m->entry->type) != MESSAGE_EVENT) return false;
    switch (m->entry->type) {
    case EVENT_tick:
    case EVENT_netd_restarted:
    case EVENT_trouble:
    case EVENT_relay_listening:
    case EVENT_relay_failed:
    case EVENT_relay_notice:
    case EVENT_tap_changed:
    case EVENT_trip_planned:
    case EVENT_tour_planned:
    case EVENT_game_data_lost:
    case EVENT_file_saved:
    case EVENT_account_job_done:
    case EVENT_save_problem:
    case EVENT_replay_finished:
    case EVENT_connecting: return false;
    default: return !m->state->connection->live || m->state->connection->starting;
    }
}

static bool is_for_any_generation(message_type command) {
    switch (command) {
    case COMMAND_configure:
    case COMMAND_set_skin:
    case COMMAND_place_panel:
    case COMMAND_arrange_panels:
    case COMMAND_save_setting:
    case COMMAND_remember_server:
    case COMMAND_forget_server:
    case COMMAND_forget_character:
    case COMMAND_set_favourite:
    case COMMAND_add_timer:
    case COMMAND_rename_timer:
    case COMMAND_remove_timer:
    case COMMAND_import_quest_names:
    case COMMAND_start_relay:
    case COMMAND_stop_relay:
    case COMMAND_select_session:
    case COMMAND_show_overlay:
    case COMMAND_move_overlay:
    case COMMAND_set_overlay_opacity:
    case COMMAND_forget_password:
    case COMMAND_cancel_refresh:
    case COMMAND_dismiss_refresh:
    case COMMAND_turn_sheet:
    case COMMAND_turn_board:
    case COMMAND_lay_out_board:
    case COMMAND_filter_board:
    case COMMAND_search_board:
    case COMMAND_select_on_board:
    case COMMAND_set_board_subject:
    case COMMAND_set_trace:
    case COMMAND_start_capture:
    case COMMAND_stop_capture:
    case COMMAND_logout:
    case COMMAND_stop_replay: return true;
    default: return false;
    }
}

// Whether the command answers a dialog or a question that another has since replaced.
static bool answers_earlier_prompt(const machine *m) {
    const message *entry = m->entry;
    if (!entry_may(m)->real) return false; // a recording need not start where the numbers did
    if (entry->type == COMMAND_close_dialog)
        return entry->close_dialog->number && entry->close_dialog->number != m->state->dialog->number;
    if (entry->type == COMMAND_answer)
        return entry->answer->number && entry->answer->number != m->state->question->number;
    return false;
}

static bool is_for_earlier_generation(const machine *m) {
    const message *entry = m->entry;
    if (message_kind_of(entry->type) != MESSAGE_COMMAND || is_for_any_generation(entry->type)) return false;
    if (entry->session != m->state->connection->session) return false; // the generation is another session's
    return entry->generation && entry->generation != m->state->connection->generation;
}

static void run_owners(machine *m) {
    bool countdowns_only = m->entry->type == EVENT_tick && !entry_may_time_out(m);
    for (const owner *const *o = m->owners; *o && !m->refused; o++) {
        if (!(*o)->apply || (countdowns_only && !(*o)->countdown)) continue;
        (*o)->apply(m, m->entry);
    }
}

// What the client sent, what only acknowledges it, and the passing of time often change nothing.
static bool needs_no_owner(message_type type) {
    const char *name = message_name(type);
    const char *last_word = strrchr(name, '_');
    if (last_word && strcmp(last_word, "_sent") == 0) return true;
    switch (type) {
    case EVENT_tick:
    case EVENT_time_passed:
    case EVENT_clock_moved:
    case EVENT_dats_patched:
    case EVENT_enter_ready:
    case EVENT_delete_accepted:
    case EVENT_logged_off:
    case EVENT_age_told:
    case EVENT_use_done:
    case EVENT_room_receipt:
    case EVENT_fellowship_update_done:
    case EVENT_dats_queried: return true;
    default: return false;
    }
}

static void run_owners_on_injected_event(machine *m) {
    uint64_t writes = m->state->writes;
    size_t output = m->reports.size + m->requests.size;
    run_owners(m);
    bool heeded = m->state->writes != writes || m->reports.size + m->requests.size != output;
    message_type type = m->entry->type;
    phase now = m->state->connection->phase;
    if (type == EVENT_message_unknown)
        failure_set(&m->reason, "Arwic has no use for a game message of that kind");
    else if (type == EVENT_message_unreadable)
        failure_set(&m->reason, "the game message is cut short or malformed");
    else if (heeded || m->refused || needs_no_owner(type))
        return;
    else if (now == PHASE_WORLD)
        failure_set(&m->reason, "it concerns nothing that is in the state");
    else
        failure_set(&m->reason, "nothing takes it while the phase is `%s`", phase_text(now));
    m->unheeded = true;
}

static void apply_to_session(machine *m) {
    if (is_from_old_connection(m))
        m->ignored = true;
    else if (is_for_earlier_generation(m))
        entry_refuse(m, REFUSAL_STALE, "that was meant for an earlier connection or character");
    else if (answers_earlier_prompt(m))
        entry_refuse(m, REFUSAL_STALE, "that answered an earlier question; another has been asked since");
    else if (m->entry->origin != ORIGIN_LIVE && message_kind_of(m->entry->type) == MESSAGE_EVENT)
        run_owners_on_injected_event(m);
    else
        run_owners(m);
    routing_end_entry(m);
}

void machine_apply(machine *m, const message *entry) {
    m->entry = entry;
    m->refused = REFUSAL_NONE;
    m->reason.text[0] = '\0';
    m->ignored = false;
    m->unheeded = false;
    m->dialog_opened = false;
    m->action_marked = false;
    m->hidden_from_chat = false;

    if (routing_begin_entry(m))
        apply_to_session(m);
    else if (message_kind_of(entry->type) == MESSAGE_COMMAND)
        entry_refuse(m, REFUSAL_STALE, "that was meant for a game that has since left");
    else
        m->ignored = true;
    if (m->ignored) failure_set(&m->reason, "its connection is over, or never began");
    arena_reset(&m->scratch);
}

bool machine_has_live_connection(const machine *m) {
    const app_state *own = sessions_own(&m->sessions);
    return own->connection->live || own->relay->live;
}

seconds machine_owners_deadline(const machine *m, const app_state *s, bool with_timeouts) {
    seconds soonest = NEVER;
    for (const owner *const *o = m->owners; *o; o++) {
        if ((*o)->countdown) soonest = fmin(soonest, (*o)->countdown(s));
        if ((*o)->timeout && with_timeouts) soonest = fmin(soonest, (*o)->timeout(s));
    }
    return soonest;
}

seconds machine_session_deadline(const machine *m, const app_state *s) {
    return machine_owners_deadline(m, s, permissions_of(s->connection, ORIGIN_LIVE)->time_out);
}

seconds machine_deadline(const machine *m) {
    seconds soonest = NEVER;
    EACH (const session, s, m->sessions.open) soonest = fmin(soonest, machine_session_deadline(m, s->state));
    return soonest;
}
