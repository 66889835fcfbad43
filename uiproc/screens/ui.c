// Mounts the screens that the state calls for, runs their controllers, and draws them.
#include "uiproc/screens/ui.h"

#include <stdlib.h>

#include "common/store/settings.h"
#include "uiproc/screens/notices.h"
#include "uiproc/skin/modern.h"
#include "uiproc/widgets/ui_root.h"

// From the back to the front.
typedef enum {
    LAYER_SCREEN,
    LAYER_CONTRACTS,
    LAYER_LEDGER,
    LAYER_QUESTION,
    LAYER_DIALOG,
    LAYERS
} layer_index;

typedef struct {
    const controller *controller; // NULL for an empty layer
    screen_kind screen;
    uint64_t occasion; // when it changes, the layer starts afresh
} layer_plan;

typedef struct {
    layer_plan plan;
    element *slot, *root;
    void *own;
    bool has_run;
} layer;

struct ui {
    ui_desc desc;
    ui_root ui_root;
    layer layers[LAYERS];
    element *toasts, *banner;
    own_toasts own_toasts;
    draw_list list;
    arena memory;

    char *data_folder;
    dat_set *data;
    skin *skin;
    skin_kind skin_kind, state_skin;

    bool has_connected, remembers_login, has_sent, quit;
    seconds wake_at;
};

ui *ui_new(const ui_desc *desc) {
    ui *u = memory_allocate(1, sizeof *u);
    u->desc = *desc;
    u->data_folder = memory_copy_text("");
    u->skin = skin_new(SKIN_MODERN, NULL, desc->fonts);
    element *layers = STACK(.grow = 1);
    for (layer_index i = 0; i < LAYERS; i++)
        if (i != LAYER_CONTRACTS) u->layers[i].slot = element_add(layers, STACK());
    u->toasts = element_add(layers, skin_build(u->skin, SCREEN_NOTICES));
    u->banner = modern_banner();
    u->ui_root = (ui_root){.root = COLUMN(HOLDING(layers, u->banner)),
                           .fonts = desc->fonts,
                           .clipboard = desc->clipboard,
                           .tooltip_style = &STYLE_TOOLTIP,
                           .focus_style = &STYLE_FOCUS};
    return u;
}

static void unmount(layer *l) {
    if (l->own && l->plan.controller->release) l->plan.controller->release(l->own);
    free(l->own);
    element_free(l->root);
    *l = (layer){.slot = l->slot};
}

static void unmount_all(ui *u) {
    for (int i = LAYERS - 1; i >= 0; i--) unmount(&u->layers[i]);
}

void ui_free(ui *u) {
    if (!u) return;
    unmount_all(u);
    element_free(u->ui_root.root);
    skin_free(u->skin);
    dat_set_close(u->data);
    free(u->data_folder);
    draw_list_free(&u->list);
    arena_free(&u->memory);
    free(u);
}

void ui_refused(ui *u, const char *reason) { add_own_toast(&u->own_toasts, true, reason); }

char *ui_elements(const ui *u) { return ui_root_listing(&u->ui_root, u->list.scale); }

void send_command(frame *f, const message *command) {
    if (f->ui->desc.send) f->ui->desc.send(f->ui->desc.user, command);
    f->ui->has_sent = true;
    f->settled = false;
}

void wake_at(frame *f, seconds when) { f->ui->wake_at = fmin(f->ui->wake_at, when); }

void notify(frame *f, bool error, const char *format, ...) {
    add_own_toast(&f->ui->own_toasts, error, FORMAT_ARGUMENTS(f->memory, format));
}

bool took_key(frame *f, int key, unsigned modifiers) {
    if (f->key.kind != INPUT_KEY || f->key.key != key || f->key.modifiers != modifiers) return false;
    f->key = (input_event){0};
    return true;
}

void remember_login(frame *f) { f->ui->remembers_login = true; }

void quit(frame *f) { f->ui->quit = true; }

static void follow_login(frame *f) {
    const connection_state *c = f->state->connection;
    if (!f->ui->remembers_login || !f->settled || c->phase == PHASE_CONNECTING) return;
    f->ui->remembers_login = false;
    failure why;
    if (c->phase != PHASE_LOGIN && !settings_remember_server(c->address, c->account, &why))
        notify(f, true, "%s", why.text);
}

// Opens the game data and the skin that the state names.
static void follow_skin(ui *u, const ui_input *input) {
    const app_state *s = input->state;
    if (u->has_connected && s->setup->skin != u->state_skin) u->desc.own_skin = false;
    u->state_skin = s->setup->skin;
    u->has_connected |= input->connected;
    skin_kind wanted = u->desc.own_skin ? u->desc.skin : s->setup->skin;
    bool same_data = strcmp(u->data_folder, s->connection->dat_dir) == 0;
    if (same_data && wanted == u->skin_kind) return;

    // The login screen is modern in either skin, and keeps what has been typed on it.
    if (u->layers[LAYER_SCREEN].plan.screen == SCREEN_LOGIN) {
        for (layer_index i = LAYER_SCREEN + 1; i < LAYERS; i++) unmount(&u->layers[i]);
    } else {
        unmount_all(u);
    }
    skin_free(u->skin);
    if (!same_data) {
        failure why;
        dat_set_close(u->data);
        free(u->data_folder);
        u->data_folder = memory_copy_text(s->connection->dat_dir);
        u->data = *u->data_folder ? dat_set_open(u->data_folder, &why) : NULL;
        if (*u->data_folder && !u->data) ui_refused(u, why.text);
    }
    u->skin_kind = wanted;
    u->skin = skin_new(wanted, u->data, u->desc.fonts);
}

static void plan_layers(const ui *u, const app_state *s, layer_plan plans[LAYERS]) {
    static const layer_plan BY_PHASE[] = {
        [PHASE_LOGIN] = {&login_controller, SCREEN_LOGIN},
        [PHASE_CONNECTING] = {&wait_controller, SCREEN_WAIT},
        [PHASE_SELECT] = {&select_controller, SCREEN_SELECT},
        [PHASE_CREATE] = {&creation_controller, SCREEN_CREATION},
        [PHASE_ENTERING] = {&wait_controller, SCREEN_WAIT},
        [PHASE_WORLD] = {&world_controller, SCREEN_WORLD},
    };
    phase now_in = u->has_connected ? s->connection->phase : PHASE_CONNECTING;
    plans[LAYER_SCREEN] = BY_PHASE[now_in];
    plans[LAYER_SCREEN].occasion = s->connection->generation;
    if (now_in == PHASE_WORLD && !s->panel->closed)
        plans[LAYER_CONTRACTS] = (layer_plan){&contracts_controller, SCREEN_CONTRACTS};
    if (s->view->ledger_open) plans[LAYER_LEDGER] = (layer_plan){&ledger_controller, SCREEN_LEDGER};
    if (s->question->open)
        plans[LAYER_QUESTION] = (layer_plan){&question_controller, SCREEN_CONFIRM, s->question->context};
    if (s->dialog->kind)
        plans[LAYER_DIALOG] = (layer_plan){&dialog_controller, screen_of_dialog(s),
                                           (uint64_t)s->dialog->kind << 32 | s->dialog->subject};
}

static void mount(ui *u, layer *l, layer_plan plan) {
    l->plan = plan;
    l->own = memory_allocate(1, plan.controller->size + 1);
    l->root = element_add(l->slot, skin_build(u->skin, plan.screen));
    element_desc *root = element_edit(l->root);
    if (plan.screen == SCREEN_CONTRACTS)
        root->grow = 1;
    else if (root->frame.w)
        root->align_x = root->align_y = PLACE_CENTER;
}

static void follow_screens(ui *u, const app_state *s) {
    layer_plan plans[LAYERS] = {0};
    plan_layers(u, s, plans);
    for (layer_index i = 0; i < LAYERS; i++) {
        layer *l = &u->layers[i];
        if (l->plan.controller == plans[i].controller && l->plan.occasion == plans[i].occasion) continue;
        if (i == LAYER_SCREEN) unmount(&u->layers[LAYER_CONTRACTS]);
        if (i == LAYER_CONTRACTS) l->slot = element_find(u->layers[LAYER_SCREEN].root, WORLD_CONTRACTS_SLOT);
        unmount(l);
        if (plans[i].controller) mount(u, l, plans[i]);
    }
}

// Front to back, so that the frontmost controller has the first say about a key. True if none took it.
static bool run_controllers(ui *u, const ui_input *input, input_event key) {
    arena_reset(&u->memory);
    u->wake_at = NEVER;
    frame f = {.ui = u,
               .state = input->state,
               .skin = u->skin,
               .now = input->now,
               .memory = &u->memory,
               .connected = input->connected,
               .settled = !input->unanswered && !u->has_sent};
    follow_login(&f);
    for (int i = LAYERS - 1; i >= 0; i--) {
        layer *l = &u->layers[i];
        if (!l->root) continue;
        bool has_keys = key.kind == INPUT_KEY || key.kind == INPUT_TEXT;
        has_keys = has_keys && l->has_run && !ui_root_covers(&u->ui_root, l->root);
        f.key = has_keys ? key : (input_event){0};
        f.opened = !l->has_run;
        l->plan.controller->run(&f, l->root, l->own);
        l->has_run = true;
        if (has_keys) key = f.key;
    }
    show_toasts(&f, u->toasts, &u->own_toasts);
    show_banner(&f, u->banner, u->has_connected);
    ui_root_forget(&u->ui_root);
    return key.kind == INPUT_KEY;
}

// How much larger than the window's units the screen is drawn. Retail's screens are a fixed canvas that
// fills the window. Ours stretch, and change scale, in steps, only in a window too small or far too large.
static float zoom_for(const ui *u, const ui_input *input) {
    const float least = 0.375f, steps = 16;
    rect canvas = element_edit(u->layers[LAYER_SCREEN].root)->frame;
    if (canvas.w > 0 && canvas.h > 0)
        return fmaxf(fminf(input->width / canvas.w,
                           input->height / (canvas.h + (widget_is_visible(u->banner) ? BANNER_HEIGHT : 0))),
                     least);
    float roomy = fminf(input->width / ROOMY_WIDTH, input->height / ROOMY_HEIGHT);
    if (roomy > 1 && input->scale >= 1) return floorf(roomy * 4) / 4;
    float fit = fminf(fminf(input->width / LEAST_WIDTH, input->height / LEAST_HEIGHT), 1);
    return fmaxf(floorf(fit * steps) / steps, least);
}

static bool lay_out(ui *u, const ui_input *input) {
    float zoom = zoom_for(u, input);
    return ui_root_layout(&u->ui_root, ceilf(input->width / zoom), ceilf(input->height / zoom));
}

static void handle_event(ui *u, const ui_input *input, input_event event) {
    float zoom = zoom_for(u, input);
    event.at = (point){event.at.x / zoom, event.at.y / zoom};
    bool wanted = ui_root_input(&u->ui_root, &event);
    if (run_controllers(u, input, wanted ? (input_event){0} : event) && !event.modifiers)
        ui_root_navigate(&u->ui_root, event.key);
    lay_out(u, input);
}

ui_output ui_run(ui *u, const ui_input *input) {
    enum { MOST_PASSES = 4 };
    u->has_sent = false;
    follow_skin(u, input);
    follow_screens(u, input->state);
    for (size_t i = 0; i < input->event_count; i++) {
        const input_event *event = &input->events[i];
        bool overtaken = i + 1 < input->event_count && event[0].kind == INPUT_MOUSE_MOVE &&
                         event[1].kind == INPUT_MOUSE_MOVE;
        if (!overtaken) handle_event(u, input, *event);
    }
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        run_controllers(u, input, (input_event){0});
        if (lay_out(u, input)) break;
    }

    float zoom = zoom_for(u, input);
    draw_begin(&u->list, input->width / zoom, input->height / zoom, input->scale * zoom);
    seconds tooltip_due = ui_root_draw(&u->ui_root, &u->list, input->now);
    return (ui_output){&u->list, fmin(u->wake_at, tooltip_due), ui_root_cursor(&u->ui_root), u->quit};
}
