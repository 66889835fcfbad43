// The screen shown while the relay waits for a game: its address, and how to give that to each launcher.
#include "common/rules/launcher_steps.h"
#include "uiproc/screens/controller/present.h"
#include "uiproc/screens/controllers.h"

static const seconds COPIED_NOTICE = 2;

typedef struct {
    launcher_kind launcher;
    const element *copied; // the button that was pressed last
    seconds copied_until;
} waiting_screen;

static void run_copy_button(frame *f, waiting_screen *self, element *button, bool by_key, const char *text) {
    const input_clipboard *clipboard = &f->host->ui_root.clipboard;
    if ((by_key || widget_clicked(button)) && clipboard->set) {
        clipboard->set(clipboard->user, text);
        self->copied = button;
        self->copied_until = f->now + COPIED_NOTICE;
    }
    bool copied = self->copied == button && f->now < self->copied_until;
    widget_set_text(button, copied ? "Copied" : "Copy");
    if (copied) frame_wake_at(f, self->copied_until);
}

static void run_tabs(frame *f, element *guide, waiting_screen *self) {
    static const uint32_t TABS[LAUNCHER_KINDS] = {RELAY_RETAIL, RELAY_THWARG, RELAY_ALEMBIC, RELAY_OPENAC};
    for (launcher_kind kind = 0; kind < LAUNCHER_KINDS; kind++) {
        if (!widget_clicked(frame_find(f, guide, TABS[kind])) && !frame_take_key(f, '1' + (int)kind, 0))
            continue;
        self->launcher = kind;
        self->copied = NULL;
    }
    for (launcher_kind kind = 0; kind < LAUNCHER_KINDS; kind++) {
        element *tab = frame_find(f, guide, TABS[kind]);
        widget_set_text(tab, launcher_title(kind));
        widget_set_selected(tab, self->launcher == kind);
    }
}

static void run_steps(frame *f, element *guide, waiting_screen *self, const char *server) {
    static const uint32_t STEPS[LAUNCHER_MOST_STEPS] = {RELAY_FIRST_STEP, RELAY_SECOND_STEP,
                                                        RELAY_THIRD_STEP};
    launcher_steps steps = launcher_steps_for(self->launcher, server, f->state->relay->port, f->memory);
    for (size_t i = 0; i < LAUNCHER_MOST_STEPS; i++) {
        element *step = frame_find(f, guide, STEPS[i]);
        widget_set_visible(step, i < steps.count);
        if (i >= steps.count) continue;
        const char *command = steps.items[i].command;
        widget_set_text(frame_find(f, step, STEP_TEXT), steps.items[i].text);
        widget_set_visible(frame_find(f, step, STEP_COMMAND_BOX), command);
        if (!command) continue;
        widget_set_text(frame_find(f, step, STEP_COMMAND), command);
        run_copy_button(f, self, frame_find(f, step, STEP_COPY), false, command);
    }
}

static bool relays_practice_realm(const app_state *s) {
    EACH (const server_entry, offered, s->setup->offered)
        if (offered->open && strcmp(offered->name, s->relay->server) == 0) return true;
    return false;
}

// The player cannot log the scripted player off, so it does not hold the relay.
static bool relays_only_scripted_player(const app_state *s) {
    EACH (const relay_client, game, s->relay->clients)
        if (strcmp(game->account, SCRIPTED_PLAYER_ACCOUNT) != 0) return false;
    return relays_practice_realm(s);
}

static const char *status_text(frame *f) {
    const relay_state *relay = f->state->relay;
    if (relay->status == RELAY_STARTING) return "Starting the relay";
    if (!relay->clients.count) return "Waiting for your game";
    return arena_format(f->memory, "%s connected", present_count(f, relay->clients.count, "game"));
}

static void run_waiting(frame *f, element *root, void *data) {
    waiting_screen *self = data;
    const relay_state *relay = f->state->relay;
    f->host->companion = COMPANION_SETUP_OPEN; // where the player lands when the relay stops

    const char *server = frame_server_name(f, relay->server);
    widget_set_text(frame_find(f, root, RELAY_STATUS), status_text(f));
    widget_set_textf(frame_find(f, root, RELAY_SERVER), "Relaying to %s", *server ? server : "a server");

    const char *address = launcher_address(relay->port, f->memory);

    widget_set_text(frame_find(f, root, RELAY_ADDRESS), address);
    bool by_key = frame_take_key(f, 'C', MODIFIER_CONTROL) || frame_take_key(f, KEY_ENTER, 0);
    run_copy_button(f, self, frame_find(f, root, RELAY_COPY), by_key, address);

    present_empty_state(frame_find(f, root, RELAY_PRACTICE), relays_practice_realm(f->state),
                        LAUNCHER_PRACTICE_NOTE);
    element *guide = frame_find(f, root, RELAY_GUIDE);
    widget_set_visible(guide, !relays_practice_realm(f->state));
    run_tabs(f, guide, self);
    run_steps(f, guide, self, server);

    present_ledger_button(f, root);
    present_error(f, root, relay->error);
    if (widget_clicked(frame_find(f, root, RELAY_STOP)))
        frame_send(f, command_of(stop_relay, .force = relays_only_scripted_player(f->state)));
}

const controller companion_wait_controller = {.size = sizeof(waiting_screen), .run = run_waiting};
