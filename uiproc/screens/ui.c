// Mounts the screens that the state calls for, runs their controllers, and draws them.
#include "uiproc/screens/ui.h"

#include <stdlib.h>

#include "common/rules/walk_text.h"
#include "uiproc/screens/controller/mount.h"
#include "uiproc/screens/controllers.h"
#include "uiproc/skin/modern.h"

// What a layer shows for a state. The plan needs no slot.
typedef mount_plan layer_planner(const app_state *s);

static mount_plan screen_of_phase(phase current) {
    switch (current) {
    case PHASE_LOGIN: return (mount_plan){&login_controller, SCREEN_LOGIN};
    case PHASE_SELECT: return (mount_plan){&select_controller, SCREEN_SELECT};
    case PHASE_CREATE: return (mount_plan){&creation_controller, SCREEN_CREATION};
    case PHASE_WORLD: return (mount_plan){&world_controller, SCREEN_WORLD};
    case PHASE_CONNECTING:
    case PHASE_ENTERING: break;
    }
    return (mount_plan){&wait_controller, SCREEN_WAIT};
}

static mount_plan plan_screen(const app_state *s) {
    const connection_state *c = s->connection;
    if (c->phase == PHASE_CREATE && s->plan_view->open) return (mount_plan){&plan_controller, SCREEN_PLAN};
    bool has_screen = !c->relayed || c->phase == PHASE_SELECT || c->phase == PHASE_WORLD;
    return screen_of_phase(has_screen ? c->phase : PHASE_CONNECTING);
}

static mount_plan plan_switcher(const app_state *s) {
    if (!s->relay->clients.count) return (mount_plan){0};
    return (mount_plan){&switcher_controller, SCREEN_SWITCHER};
}

static mount_plan plan_board(const app_state *s) {
    if (!s->view->ledger_open) return (mount_plan){0};
    return (mount_plan){&board_controller, SCREEN_BOARD};
}

static mount_plan plan_question(const app_state *s) {
    if (!s->question->open || s->connection->relayed) return (mount_plan){0};
    return (mount_plan){&question_controller, SCREEN_CONFIRM, .instance = s->question->context};
}

// A watched game shows its own dialogs. Their text is in the chat, or is the connection's error.
static mount_plan plan_dialog(const app_state *s) {
    if (s->dialog->kind == DIALOG_NONE || s->connection->relayed) return (mount_plan){0};
    return (mount_plan){&dialog_controller, dialog_screen(s),
                        .instance = (uint64_t)s->dialog->kind << 32 | s->dialog->subject};
}

static mount_plan plan_refresh_question(const app_state *s) {
    if (s->refresh->status != REFRESH_ASKING) return (mount_plan){0};
    return (mount_plan){&refresh_question_controller, SCREEN_CONFIRM};
}

// What can open over the phase's screen, from the back to the front.
static layer_planner *const MODALS[] = {plan_board, plan_question, plan_dialog, plan_refresh_question};

typedef struct {
    element *slot;
    mount mount;
} layer;

struct ui {
    frame_host host;
    font_library *fonts;
    layer screen, modals[COUNT_OF(MODALS)], toasts, switcher;
    element *below_switcher; // holds the other layers
    element *banner;
    draw_list list;
    arena memory;
    bool has_connected, opens_timeline;
    uint32_t session; // that the layers show

    char *data_folder;
    dat_set *data;
    skin *skin;
    skin_kind skin_in_use, skin_in_state;
    bool overrides_skin;
    skin_kind skin_override;
};

static void show_layer(ui *u, layer *l, mount_plan plan) {
    plan.slot = l->slot;
    mount_update(&l->mount, u->skin, plan);
    if (!l->mount.built.root || !l->mount.built.features->fixed_size) return;
    element_desc *root = element_edit(l->mount.built.root);
    root->align_x = PLACE_CENTER;
    root->align_y = PLACE_CENTER;
}

ui *ui_new(const ui_desc *desc) {
    ui *u = memory_allocate(1, sizeof *u);
    u->fonts = desc->fonts;
    u->overrides_skin = desc->overrides_skin;
    u->skin_override = desc->skin;
    u->data_folder = memory_copy_text("");
    u->skin = skin_new(SKIN_MODERN, NULL, desc->fonts);

    element *layers = STACK();
    u->screen.slot = element_add(layers, STACK());
    for (size_t i = 0; i < COUNT_OF(MODALS); i++) u->modals[i].slot = element_add(layers, STACK());
    u->toasts.slot = element_add(layers, STACK());
    u->below_switcher = layers;
    u->switcher.slot = STACK();
    element *above_banner = STACK(.grow = 1, CHILDREN(layers, u->switcher.slot));
    u->banner = modern_banner();
    u->host = (frame_host){.ui_root = {.root = COLUMN(CHILDREN(above_banner, u->banner)),
                                       .fonts = desc->fonts,
                                       .clipboard = desc->clipboard,
                                       .tooltip_style = &STYLE_TOOLTIP,
                                       .focus_style = &STYLE_FOCUS},
                           .user = desc->user,
                           .send = desc->send,
                           .on_wrong_id = desc->on_wrong_id,
                           .paints_in_background = desc->paints_in_background};
    show_layer(u, &u->toasts, (mount_plan){&notices_controller, SCREEN_NOTICES});
    return u;
}

static void clear_modals(ui *u) {
    for (size_t i = 0; i < COUNT_OF(MODALS); i++) mount_clear(&u->modals[i].mount);
}

void ui_free(ui *u) {
    if (!u) return;
    mount_clear(&u->switcher.mount);
    mount_clear(&u->toasts.mount);
    clear_modals(u);
    mount_clear(&u->screen.mount);
    element_free(u->host.ui_root.root);
    skin_free(u->skin);
    dat_set_close(u->data);
    free(u->data_folder);
    server_names_free(&u->host.servers);
    draw_list_free(&u->list);
    arena_free(&u->memory);
    free(u);
}

void ui_refused(ui *u, const char *reason) { frame_host_add_toast(&u->host, true, reason); }

char *ui_elements(const ui *u) { return ui_root_listing(&u->host.ui_root, u->list.scale); }

element *ui_root_element(const ui *u) { return u->host.ui_root.root; }

static void open_data(ui *u, const char *folder) {
    dat_set_close(u->data);
    u->data = NULL;
    free(u->data_folder);
    u->data_folder = memory_copy_text(folder);
    if (!*folder) return;
    failure why;
    u->data = dat_set_open(folder, &why);
    if (!u->data) ui_refused(u, why.text);
}

// Opens the game data and the skin that the state names.
static void update_skin(ui *u, const app_state *s) {
    if (u->has_connected && s->setup->skin != u->skin_in_state) u->overrides_skin = false;
    u->skin_in_state = s->setup->skin;
    skin_kind wanted = u->overrides_skin ? u->skin_override : s->setup->skin;
    bool same_data = strcmp(u->data_folder, s->connection->dat_dir) == 0;
    if (same_data && wanted == u->skin_in_use) return;

    clear_modals(u);
    // The login screen is modern in either skin, and keeps what has been typed on it.
    if (u->screen.mount.plan.screen != SCREEN_LOGIN) mount_clear(&u->screen.mount);
    skin_free(u->skin);
    if (!same_data) open_data(u, s->connection->dat_dir);
    u->skin_in_use = wanted;
    u->skin = skin_new(wanted, u->data, u->fonts);
}

// Nothing that a screen remembers is true of another session, even one of the same generation.
static void follow_session(ui *u, uint32_t session) {
    if (session == u->session) return;
    u->session = session;
    clear_modals(u);
    mount_clear(&u->screen.mount);
    u->host.toast_count = 0;
}

skin *ui_skin_for(ui *u, const app_state *s) {
    follow_session(u, s->connection->session);
    update_skin(u, s);
    return u->skin;
}

// Without a connection of its own. A relay that failed before this window saw it is reported all the same.
static mount_plan plan_lobby(const app_state *s, const frame_host *host) {
    if (s->relay->status != RELAY_OFF) return (mount_plan){&companion_wait_controller, SCREEN_COMPANION_WAIT};
    bool failed_unseen = host->companion == COMPANION_SETUP_UNSEEN && *s->relay->error;
    if (failed_unseen || host->companion == COMPANION_SETUP_OPEN)
        return (mount_plan){&companion_setup_controller, SCREEN_COMPANION_SETUP};
    return screen_of_phase(PHASE_LOGIN);
}

static void update_layers(ui *u, const app_state *s) {
    show_layer(u, &u->switcher, plan_switcher(s));
    element_edit(u->below_switcher)->padding.top = u->switcher.mount.built.root ? SWITCHER_HEIGHT : 0;
    mount_plan screen = u->has_connected ? plan_screen(s) : screen_of_phase(PHASE_CONNECTING);
    if (screen.screen == SCREEN_LOGIN) screen = plan_lobby(s, &u->host);
    screen.instance = s->connection->generation;
    // A refresh hides the screens that it passes through, and what opens over them.
    bool refreshing = s->refresh->status == REFRESH_RUNNING || s->refresh->status == REFRESH_FINISHED;
    if (refreshing) screen = (mount_plan){&refresh_controller, SCREEN_REFRESH};
    show_layer(u, &u->screen, screen);
    server_names_update(&u->host.servers, s->storage->version, !u->screen.mount.has_run);
    for (size_t i = 0; i < COUNT_OF(MODALS); i++)
        show_layer(u, &u->modals[i], refreshing ? (mount_plan){0} : MODALS[i](s));
    widget_set_visible(u->screen.slot, refreshing || !s->view->ledger_open); // the board fills the window
}

// Runs them from the front to the back, so that the frontmost is offered a key first. True if there is a key
// that none took.
static bool run_controllers(ui *u, const ui_input *input, input_event key) {
    arena_reset(&u->memory);
    u->host.wake_at = NEVER;
    frame f = {.host = &u->host,
               .state = input->state,
               .skin = u->skin,
               .now = input->now,
               .memory = &u->memory,
               .connected = input->connected,
               .unfocused = input->unfocused,
               .keys_down = input->keys_down,
               .settled = !input->unanswered && !u->host.has_sent,
               .key = key};
    if (!frame_is_watching(&f)) login_remember_server(&f);
    switcher_take_keys(&f);
    mount_run(&u->switcher.mount, &f);
    for (size_t i = COUNT_OF(MODALS); i > 0; i--) mount_run(&u->modals[i - 1].mount, &f);
    mount_run(&u->screen.mount, &f);
    if (frame_take_key(&f, 'L', MODIFIER_CONTROL)) frame_send(&f, command_of(show_ledger, .open = true));
    if (frame_take_key(&f, KEY_F1 + 11, 0)) u->opens_timeline = true;
    mount_run(&u->toasts.mount, &f); // last, to show the toasts that the others have just raised
    notices_show_banner(&f, u->banner, u->has_connected);
    ui_root_clear_results(&u->host.ui_root);
    return f.key.kind == INPUT_KEY;
}

// How much larger than the window's units the screen is drawn. Retail's screens are a fixed canvas that
// fills the window. Ours stretch, and change scale, in steps, only in a window too small or far too large.
static float zoom_for(const ui *u, const ui_input *input) {
    const float least = 0.375f, steps = 16;
    skin_screen screen = u->screen.mount.built;
    rect canvas = element_edit(screen.root)->frame;
    if (screen.features->fixed_size && !rect_is_empty(canvas) && widget_is_visible(screen.root)) {
        float height = canvas.h + (widget_is_visible(u->banner) ? BANNER_HEIGHT : 0) +
                       element_edit(u->below_switcher)->padding.top;
        return fmaxf(fminf(input->width / canvas.w, input->height / height), least);
    }
    float roomy = fminf(input->width / ROOMY_WIDTH, input->height / ROOMY_HEIGHT);
    if (roomy > 1 && input->scale >= 1) return floorf(roomy * 4) / 4;
    float fit = fminf(fminf(input->width / LEAST_WIDTH, input->height / LEAST_HEIGHT), 1);
    return fmaxf(floorf(fit * steps) / steps, least);
}

static bool lay_out(ui *u, const ui_input *input) {
    float zoom = zoom_for(u, input);
    return ui_root_layout(&u->host.ui_root, ceilf(input->width / zoom), ceilf(input->height / zoom));
}

// The key then does whatever else it does.
static void stop_walk_at_any_key(ui *u, const app_state *s, const input_event *event) {
    if (event->kind != INPUT_KEY || event->repeat || !walk_is_under_way(s)) return;
    frame_send(&(frame){.host = &u->host}, command_of(stop_walking, .number = s->walk->number));
}

static void handle_event(ui *u, const ui_input *input, input_event event) {
    float zoom = zoom_for(u, input);
    event.at = (point){event.at.x / zoom, event.at.y / zoom};
    stop_walk_at_any_key(u, input->state, &event);
    bool taken_by_element = ui_root_input(&u->host.ui_root, &event);
    bool key_left_over = run_controllers(u, input, taken_by_element ? (input_event){0} : event);
    if (key_left_over && !event.modifiers) ui_root_navigate(&u->host.ui_root, event.key);
    update_layers(u, input->state);
    lay_out(u, input);
}

ui_output ui_run(ui *u, const ui_input *input) {

    u->host.has_sent = false;
    u->opens_timeline = false;
    follow_session(u, input->state->connection->session);
    update_skin(u, input->state);
    u->has_connected |= input->connected;
    update_layers(u, input->state);
    for (size_t i = 0; i < input->event_count; i++) {
        const input_event *event = &input->events[i];
        bool superseded = i + 1 < input->event_count && event[0].kind == INPUT_MOUSE_MOVE &&
                          event[1].kind == INPUT_MOUSE_MOVE;
        if (!superseded) handle_event(u, input, *event);
    }

    for (int pass = 0; pass < MAX_LAYOUT_PASSES; pass++) {
        run_controllers(u, input, (input_event){0});
        if (lay_out(u, input)) break;
    }

    float zoom = zoom_for(u, input);
    draw_begin(&u->list, input->width / zoom, input->height / zoom, input->scale * zoom);
    seconds tooltip_due = ui_root_draw(&u->host.ui_root, &u->list, input->now);
    if (u->data) dat_set_release_pages(u->data);
    return (ui_output){.list = &u->list,
                       .wake_at = fmin(u->host.wake_at, tooltip_due),
                       .cursor = ui_root_cursor(&u->host.ui_root),
                       .quit = u->host.quit,
                       .opens_timeline = u->opens_timeline};
}
