// The login screen.
#include "common/store/servers_entry.h"
#include "uiproc/screens/board/login_card.h"
#include "uiproc/screens/controller/present.h"
#include "uiproc/screens/controllers.h"
#include "uiproc/screens/data_field.h"
#include "uiproc/screens/remember_box.h"
#include "uiproc/screens/typed.h"

typedef struct {
    arena memory;
    settings settings;
    uint32_t storage_version; // when the settings were read
    failure problem;          // with the form or the settings file, found before anything was sent
    size_t saved_row;
    ledger_reader *ledger;
    data_field data;
    remember_box remember;
} login_screen;

static void load_settings(const frame *f, login_screen *self) {
    self->storage_version = f->state->storage->version;
    arena_reset(&self->memory);
    settings_load(&self->settings, &self->memory, &self->problem);
}

static bool is_offered(const app_state *s, const char *address) {
    EACH (const server_entry, offered, s->setup->offered)
        if (strcmp(offered->address, address) == 0) return true;
    return false;
}

// Its name, unless typing that would reach another server.
static const char *text_for_server(frame *f, const char *address) {
    const char *name = frame_server_name(f, address);
    const char *reached = servers_resolve(&f->host->servers.known, name, f->memory, NULL);
    return reached && servers_same(reached, address) ? name : address;
}

static void fill_form(frame *f, element *root, const char *address, const char *account) {
    widget_set_text(frame_find(f, root, LOGIN_ADDRESS), text_for_server(f, address));
    widget_set_text(frame_find(f, root, LOGIN_ACCOUNT), account);
    widget_set_text(frame_find(f, root, LOGIN_PASSWORD), "");
}

// Starts from the last attempt, or else from the server last played on.
static void open_login(frame *f, element *root, login_screen *self) {
    load_settings(f, self);
    self->saved_row = NO_ROW;
    const connection_state *c = f->state->connection;
    const server_entry *last = self->settings.servers.count ? self->settings.servers.items : NULL;
    if (*c->address && !is_offered(f->state, c->address))
        fill_form(f, root, c->address, c->account);
    else if (last)
        fill_form(f, root, last->address, last->account);
    data_field_open(f, root, &self->data, &self->settings);
    if (*widget_text(frame_find(f, root, LOGIN_ADDRESS)))
        widget_give_focus(frame_find(f, root, LOGIN_PASSWORD));
}

// A saved account's address keeps its spelling, so that the account is not saved twice.
static const char *typed_address(frame *f, element *root, login_screen *self) {
    element *entry = frame_find(f, root, LOGIN_ADDRESS);
    const char *address =
        servers_resolve(&f->host->servers.known, widget_text(entry), f->memory, &self->problem);
    if (!address) {
        widget_give_focus(entry);
        return NULL;
    }
    EACH (const server_entry, saved, self->settings.servers)
        if (servers_same(saved->address, address)) return saved->address;
    return address;
}

// NULL while it is no address yet.
static const char *address_so_far(frame *f, element *root) {
    return servers_resolve(&f->host->servers.known, widget_text(frame_find(f, root, LOGIN_ADDRESS)),
                           f->memory, NULL);
}

static void connect_with_form(frame *f, element *root, login_screen *self) {
    const char *account = typed_trimmed(f, frame_find(f, root, LOGIN_ACCOUNT));
    const char *password = widget_text(frame_find(f, root, LOGIN_PASSWORD));
    bool remembered = remember_box_knows(&self->remember, address_so_far(f, root), account);
    static const struct {
        uint32_t id;
        const char *prompt;
    } REQUIRED[] = {{LOGIN_ADDRESS, "Type the server's name, or its address, such as play.example.org:9000."},
                    {LOGIN_ACCOUNT, "Type your account's name."},
                    {LOGIN_PASSWORD, "Type your password."}};
    for (size_t i = 0; i < COUNT_OF(REQUIRED); i++) {
        if (*typed_trimmed(f, frame_find(f, root, REQUIRED[i].id))) continue;
        if (REQUIRED[i].id == LOGIN_PASSWORD && remembered) continue;
        if (widget_clicked(frame_find(f, root, LOGIN_CONNECT)))
            failure_set(&self->problem, "%s", REQUIRED[i].prompt);
        widget_give_focus(frame_find(f, root, REQUIRED[i].id));
        return;
    }
    const char *address = typed_address(f, root, self);
    if (!address) return;
    const char *folder = data_field_accept(f, root, &self->settings, &self->problem);
    if (!folder) return;
    self->problem = (failure){0};
    if (*password)
        frame_send(f, command_of(login, .address = address, .account = account, .password = password,
                                 .dat_dir = folder,
                                 .remember_password = remembered || f->host->remember_password));
    else
        frame_send(f,
                   command_of(login_remembered, .address = address, .account = account, .dat_dir = folder));
    f->host->awaits_login = true;
}

void login_remember_server(frame *f) {
    const connection_state *c = f->state->connection;
    if (!f->host->awaits_login || !f->settled || c->phase == PHASE_CONNECTING) return;
    if (f->state->keyring->job.task == ACCOUNT_TASK_LOOK_UP) return;
    f->host->awaits_login = false;
    if (c->phase == PHASE_LOGIN) return;
    f->host->remember_password = false;
    frame_send(f, command_of(remember_server, .address = c->address, .account = c->account));
}

static void run_form(frame *f, element *root, login_screen *self) {
    remember_box_run(f, root, &self->remember, address_so_far(f, root),
                     typed_trimmed(f, frame_find(f, root, LOGIN_ACCOUNT)));
    widget_set_text(frame_find(f, root, LOGIN_CONNECT), f->state->keyring->job.task == ACCOUNT_TASK_LOOK_UP
                                                            ? "Waiting for the keyring"
                                                            : "Connect");
    bool has_password = *widget_text(frame_find(f, root, LOGIN_PASSWORD));
    bool submitted = widget_clicked(frame_find(f, root, LOGIN_CONNECT)) ||
                     (has_password && frame_take_key(f, KEY_ENTER, 0));
    for (uint32_t id = LOGIN_ADDRESS; id <= LOGIN_DATA_FOLDER; id++) {
        submitted |= widget_submitted(frame_find(f, root, id));
        if (widget_edited(frame_find(f, root, id))) self->problem = (failure){0};
    }
    if (submitted && f->settled) connect_with_form(f, root, self);
}

static void choose_offered(frame *f, element *root, const server_entry *server) {
    if (server->open) {
        frame_send(f, command_of(login, .server = server->name, .address = server->address,
                                 .account = server->account, .password = server->account,
                                 .dat_dir = server->dat_dir));
        return;
    }
    fill_form(f, root, server->address, server->account);
    if (*server->dat_dir) widget_set_text(frame_find(f, root, LOGIN_DATA_FOLDER), server->dat_dir);
    widget_give_focus(frame_find(f, root, LOGIN_PASSWORD));
}

static void run_offered(frame *f, element *root) {
    const setup_state *setup = f->state->setup;
    element *list = frame_find(f, root, LOGIN_OFFERED);
    widget_set_visible(list, setup->offered.count);
    widget_set_rows(list, setup->offered.count, NULL);
    size_t chosen = NO_ROW;
    EACH_ROW(row, list) {
        const server_entry *server = &setup->offered.items[widget_row_index(row)];
        widget_set_text(frame_find(f, row, ITEM_NAME), server->name);
        widget_set_text(frame_find(f, row, ITEM_NOTE),
                        server->open ? "Play at once: it needs no account or game files" : server->address);
        if (widget_clicked(row)) chosen = widget_row_index(row);
    }
    widget_activated_row(list, &chosen);
    if (!widget_has_focus(list)) widget_set_selected_row(list, NO_ROW);
    if (setup->offered.count && frame_take_key(f, KEY_ENTER, 0)) chosen = 0;
    if (chosen != NO_ROW && f->settled) choose_offered(f, root, &setup->offered.items[chosen]);
}

static void run_saved(frame *f, element *root, login_screen *self) {
    element *list = frame_find(f, root, LOGIN_SAVED);
    const server_entry *servers = self->settings.servers.items;
    size_t count = self->settings.servers.count, forgotten = NO_ROW;
    widget_set_rows(list, count, NULL);
    present_empty_state(frame_find(f, root, LOGIN_NONE_SAVED), !count,
                        "Servers that you log in to are listed here.");
    EACH_ROW(row, list) {
        widget_set_text(frame_find(f, row, ITEM_NAME),
                        frame_server_name(f, servers[widget_row_index(row)].address));
        widget_set_text(frame_find(f, row, ITEM_NOTE), servers[widget_row_index(row)].account);
        if (widget_clicked(frame_find(f, row, LOGIN_FORGET))) forgotten = widget_row_index(row);
        if (widget_clicked(row)) widget_give_focus(frame_find(f, root, LOGIN_PASSWORD));
    }
    if (widget_picked_row(list, &self->saved_row))
        fill_form(f, root, servers[self->saved_row].address, servers[self->saved_row].account);
    if (widget_activated_row(list, &self->saved_row)) widget_give_focus(frame_find(f, root, LOGIN_PASSWORD));
    if (widget_has_focus(list) && frame_take_key(f, KEY_DELETE, 0)) forgotten = self->saved_row;
    if (forgotten < count) {
        frame_send(f, command_of(forget_server, .address = servers[forgotten].address,
                                 .account = servers[forgotten].account));
        remember_box_forget(f, &self->remember, servers[forgotten].address, servers[forgotten].account);
        self->saved_row = NO_ROW;
    }
    widget_set_selected_row(list, self->saved_row);
}

static void run_skin_switch(frame *f, element *button, skin_kind kind) {
    widget_set_selected(button, f->state->setup->skin == kind);
    if (!widget_clicked(button)) return;
    frame_send(f, command_of(set_skin, .skin = kind));
    frame_send(f, command_of(save_setting, .key = "skin", .value = skin_kind_text(kind)));
}

static void run_login(frame *f, element *root, void *data) {
    login_screen *self = data;
    if (f->opened) open_login(f, root, self);
    if (self->storage_version != f->state->storage->version) load_settings(f, self);
    if (data_field_run(f, root, &self->data)) self->problem = (failure){0};
    run_form(f, root, self);
    run_saved(f, root, self);
    run_offered(f, root);
    login_card_run(f, root, &self->ledger);
    run_skin_switch(f, frame_find(f, root, LOGIN_MODERN_SKIN), SKIN_MODERN);
    run_skin_switch(f, frame_find(f, root, LOGIN_RETAIL_SKIN), SKIN_RETAIL);
    present_ledger_button(f, root);
    const char *error = *self->problem.text ? self->problem.text : f->state->keyring->problem;
    if (!*error) error = f->state->connection->error;
    present_error(f, root, *error ? error : f->host->servers.problem.text);
    if (widget_clicked(frame_find(f, root, LOGIN_COMPANION)) || frame_take_key(f, 'B', MODIFIER_CONTROL))
        f->host->companion = COMPANION_SETUP_OPEN;
    if (widget_clicked(frame_find(f, root, LOGIN_EXIT))) frame_quit(f);
}

static void release_login(void *data) {
    login_screen *self = data;
    ledger_reader_free(self->ledger);
    arena_free(&self->memory);
    arena_free(&self->data.browser.memory);
    arena_free(&self->remember.memory);
}

const controller login_controller = {
    .size = sizeof(login_screen), .run = run_login, .release = release_login};
