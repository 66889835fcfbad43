// The screen shown while connecting, while entering the world, and while a watched game creates a character.
#include "uiproc/screens/controller/present.h"
#include "uiproc/screens/controllers.h"

static void run_wait(frame *f, element *root, void *data) {
    (void)data;
    const connection_state *c = f->state->connection;
    element *title = frame_find(f, root, WAIT_TITLE), *progress = frame_find(f, root, WAIT_PROGRESS),
            *cancel = frame_find(f, root, WAIT_CANCEL);
    widget_set_visible(cancel, c->phase != PHASE_LOGIN && !frame_is_watching(f));
    if (frame_is_watching(f)) {
        widget_set_textf(title, "The game is %s", present_game_phase(c->phase));
        widget_set_text(progress, "Arwic is watching, and follows it into the world.");
        return;
    }
    if (c->phase == PHASE_LOGIN) {
        widget_set_text(title, "Arwic");
        widget_set_text(progress, "Waiting for the state service.");
    } else if (c->phase == PHASE_CONNECTING) {
        widget_set_textf(title, "Connecting to %s", frame_server_name(f, c->server));
        const char *login =
            *c->account ? arena_format(f->memory, "Logging in as %s.", c->account) : "Logging in.";
        widget_set_text(progress, *c->progress ? c->progress : login);
    } else {
        widget_set_text(title, "Entering the world");
        widget_set_textf(progress, "%s is in portal space.",
                         *c->character_name ? c->character_name : "Your character");
        widget_set_text(cancel, "Disconnect");
    }
    if (widget_clicked(cancel) || (c->phase == PHASE_CONNECTING && frame_take_key(f, KEY_ESCAPE, 0)))
        frame_send(f, command_of(logout, 0));
}

const controller wait_controller = {.run = run_wait};
