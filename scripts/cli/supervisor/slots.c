#include "scripts/cli/supervisor/slots.h"

#include "common/base/instance.h"
#include "scripts/cli/print.h"
#include "scripts/cli/process.h"
#include "scripts/cli/supervisor/ending.h"
#include "scripts/cli/supervisor/logs.h"
#include "scripts/cli/supervisor/replies.h"

enum { CRASH_LIMIT = 5, LOG_LINES_SHOWN = 12 };

static const seconds STABLE_AFTER = 10; // a program that ran this long starts a new count of crashes
static const seconds CATCH_UP_TIME = 2; // for a new statesvc to report what netd saw while there was none
static const seconds FIRST_BACKOFF = 0.05;
static const seconds RELAYING_BACKOFF = 1; // past CRASH_LIMIT, while the relay forbids giving up

// A game may connect while statesvc is away, so a relay is kept whether or not one is known of.
static void handle_crash_loop(supervisor *s, child_kind kind, const failure *cause) {
    const char *name = child_names[kind];
    child_slot *slot = &s->slots[kind];
    bool needed = kind != CHILD_UIPROC && kind != CHILD_PLAYER;
    if (needed && s->relay.live) slot->start_at = clock_now() + RELAYING_BACKOFF;
    if (needed && s->relay.live && slot->crashes > CRASH_LIMIT) return;
    failure reason;
    failure_set(&reason, "%s keeps failing (%s); its log is %s", name, cause->text, logs_path(name).text);
    logs_print_tail(name, LOG_LINES_SHOWN, stderr);
    if (!needed) slot->enabled = false;
    if (kind == CHILD_UIPROC)
        print_note("arwic: %s. The connection is still up: `arwic restart uiproc` tries again, and `arwic "
                   "stop` quits.",
                   reason.text);
    else if (kind == CHILD_PLAYER)
        print_note("arwic: %s", reason.text);
    else if (s->relay.live)
        print_note("arwic: %s. Arwic keeps trying, as games may depend on the relay.", reason.text);
    else
        ending_request(s, reason.text);
}

static void handle_crash(supervisor *s, child_kind kind, const failure *cause) {
    child_slot *slot = &s->slots[kind];
    bool restart_requested = replies_send_to_restarts(s, kind, cause->text);
    if (restart_requested) slot->environment.size = 0; // it may be the cause
    if (kind == CHILD_UIPROC && restart_requested) {
        // The replacement window failed, so the old one stays.
        slot->current = s->old_window;
        slot->enabled = slot->current.pid != 0;
        s->old_window = child_not_running(kind);
        return;
    }
    if (!slot->was_up) {
        ending_request(s, cause->text);
        return;
    }
    if (slot->current.up && clock_now() - slot->current.started > STABLE_AFTER) slot->crashes = 0;
    slot->crashes++;
    if (slot->crashes >= CRASH_LIMIT) {
        handle_crash_loop(s, kind, cause);
        return;
    }
    print_note("arwic: %s; starting %s again", cause->text, child_names[kind]);
    slot->start_at = clock_now() + FIRST_BACKOFF * ((1u << (slot->crashes - 1)) - 1);
}

void slots_start(supervisor *s, child_kind kind) {
    file_path log = logs_path(child_names[kind]);
    file_path save = path_in_data(path_format("practice/%s.json", s->desc.realm_owner).text);
    file_path relay = path_format("127.0.0.1:%u", s->relay.player_port);
    file_path handover = path_format("%s/window.json", s->lock.folder.text);
    const char *const *arguments[CHILD_KINDS] = {
        [CHILD_NETD] = ARGUMENTS("--log", log.text),
        [CHILD_STATESVC] = ARGUMENTS("--log", log.text),
        [CHILD_UIPROC] =
            ARGUMENTS("--log", log.text, "--ready-fd", READY_FD_TEXT, "--handover", handover.text),
        [CHILD_REALM] = ARGUMENTS("--log", log.text, "--dat-dir", s->desc.realm_data, "--port", s->realm_port,
                                  "--save", save.text, "--ready-fd", READY_FD_TEXT, s->desc.realm_option),
        [CHILD_PLAYER] = ARGUMENTS("player", relay.text, "--dat-dir", s->desc.realm_data),
    };
    failure why;
    s->slots[kind].start_at = NEVER;
    if (!child_start(&s->slots[kind].current, arguments[kind], buffer_span(&s->slots[kind].environment),
                     &why))
        handle_crash(s, kind, &why);
}

static void handle_up(supervisor *s, child_kind kind) {
    s->slots[kind].was_up = true;
    if (kind == CHILD_REALM) memcpy(s->realm_port, s->slots[kind].current.ready_line, sizeof s->realm_port);
    if (kind == CHILD_UIPROC) child_stop(&s->old_window);
    if (kind != CHILD_UIPROC || !s->old_window.pid) replies_send_to_restarts(s, kind, NULL);
}

// statesvc makes its last writes as it stops, so its failure then is the instance's.
static void note_unsaved(supervisor *s, const failure *cause) {
    failure_set(&s->failure, "%s%s%s", cause->text, s->failure.text[0] ? "; " : "", s->failure.text);
}

// A new process could not join the others, and might join another launcher's. Without netd there are no
// games.
static void handle_end_without_folder(supervisor *s, child_kind kind) {
    s->slots[kind].enabled = false;
    if (kind == CHILD_NETD) ending_begin(s);
}

void slots_check(supervisor *s, child_kind kind) {
    child_slot *slot = &s->slots[kind];
    failure cause;
    for (;;) {
        child_event event = child_check(&slot->current, &cause);
        if (event == CHILD_UNCHANGED) break;
        if (kind == CHILD_STATESVC && slot->was_up)
            s->unsure_until = event == CHILD_CAME_UP ? clock_now() + CATCH_UP_TIME : NEVER;
        if (s->stopping && kind == CHILD_STATESVC && event == CHILD_STOP_FAILED) note_unsaved(s, &cause);
        if (s->stopping || !slot->enabled) continue;
        if (event == CHILD_CAME_UP)
            handle_up(s, kind);
        else if (s->folder_lost)
            handle_end_without_folder(s, kind);
        else if (event == CHILD_CRASHED)
            handle_crash(s, kind, &cause);
        else if (event == CHILD_QUIT && kind == CHILD_UIPROC)
            ending_request(s, NULL);
        else
            slot->start_at = clock_now() + (slot->current.up ? 0 : FIRST_BACKOFF);
    }
    if (!s->stopping && clock_now() >= slot->start_at) slots_start(s, kind);
}

void slots_check_old_window(supervisor *s) {
    child_event event = child_check(&s->old_window, &(failure){0});
    if (event != CHILD_UNCHANGED && s->slots[CHILD_UIPROC].current.up)
        replies_send_to_restarts(s, CHILD_UIPROC, NULL);
}

void slots_restart(supervisor *s, child_kind kind, span environment) {
    child_slot *slot = &s->slots[kind];
    slot->environment.size = 0;
    buffer_add(&slot->environment, environment.data, environment.size);
    bool has_window = kind == CHILD_UIPROC && slot->enabled && slot->current.pid && slot->current.up;
    slot->enabled = true;
    slot->crashes = 0;
    if (kind == CHILD_UIPROC) ending_cancel(s);
    if (has_window && !s->old_window.pid) {
        s->old_window = slot->current;
        slot->current = child_not_running(kind);
    }
    if (slot->current.pid)
        child_stop(&slot->current);
    else
        slot->start_at = clock_now();
}

void slots_move_player(supervisor *s, uint32_t port) {
    child_slot *slot = &s->slots[CHILD_PLAYER];
    ending_disable(s, CHILD_PLAYER);
    if (!port) return;
    slot->enabled = true;
    slot->was_up = true;
    slot->crashes = 0;
    if (!slot->current.pid) slot->start_at = clock_now();
}
