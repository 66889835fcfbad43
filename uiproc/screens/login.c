// The login screen.
#include <stdlib.h>

#include "common/dat/locate.h"
#include "common/store/settings.h"
#include "uiproc/screens/controller/present.h"
#include "uiproc/screens/controllers.h"
#include "uiproc/screens/folder_browser.h"

typedef struct {
    arena memory;
    settings settings;
    uint32_t storage_version; // when the settings were read
    failure problem;          // with the form or the settings file, found before anything was sent
    size_t saved_row;
    folder_browser browser;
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

static void fill_form(frame *f, element *root, const char *address, const char *account) {
    widget_set_text(frame_find(f, root, LOGIN_ADDRESS), address);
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
    widget_set_text(frame_find(f, root, LOGIN_DATA_FOLDER),
                    *f->state->setup->dat_dir ? f->state->setup->dat_dir
                                              : dat_folder_as_text(self->settings.dat_dir).text);
    if (*widget_text(frame_find(f, root, LOGIN_ADDRESS)))
        widget_give_focus(frame_find(f, root, LOGIN_PASSWORD));
}

static const char *trimmed(frame *f, const char *text) {
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length && text[length - 1] == ' ') length--;
    return arena_text(f->memory, text, length);
}

// Checks the folder that was typed and saves it in the settings. With none typed, searches the usual places.
static bool choose_data_folder(frame *f, const char *typed, login_screen *self, file_path *folder) {
    if (!*typed) return dat_locate(NULL, folder, &self->problem);
    const char *home = getenv("HOME");
    file_path named =
        typed[0] == '~' && home ? path_format("%s%s", home, typed + 1) : path_format("%s", typed);
    dat_set *set = dat_set_open(named.text, &self->problem);
    if (!set) return false;
    dat_set_close(set);
    if (!realpath(dat_folder_on_disk(named.text).text, folder->text)) *folder = named;
    bool is_new =
        strcmp(typed, f->state->setup->dat_dir) != 0 && strcmp(folder->text, self->settings.dat_dir) != 0;
    if (is_new)
        frame_send(
            f, command_of(save_setting, .key = "dat_dir", .value = dat_folder_as_text(folder->text).text));
    return true;
}

static void connect_with_form(frame *f, element *root, login_screen *self) {
    static const struct {
        uint32_t id;
        const char *prompt;
    } REQUIRED[] = {{LOGIN_ADDRESS, "Type the server's address, such as play.example.org:9000."},
                    {LOGIN_ACCOUNT, "Type your account's name."},
                    {LOGIN_PASSWORD, "Type your password."}};
    for (size_t i = 0; i < COUNT_OF(REQUIRED); i++) {
        if (*trimmed(f, widget_text(frame_find(f, root, REQUIRED[i].id)))) continue;
        if (widget_clicked(frame_find(f, root, LOGIN_CONNECT)))
            failure_set(&self->problem, "%s", REQUIRED[i].prompt);
        widget_give_focus(frame_find(f, root, REQUIRED[i].id));
        return;
    }
    file_path folder;
    if (!choose_data_folder(f, trimmed(f, widget_text(frame_find(f, root, LOGIN_DATA_FOLDER))), self,
                            &folder)) {
        widget_give_focus(frame_find(f, root, LOGIN_DATA_FOLDER));
        return;
    }
    self->problem = (failure){0};
    frame_send(f, command_of(login, .address = trimmed(f, widget_text(frame_find(f, root, LOGIN_ADDRESS))),
                             .account = trimmed(f, widget_text(frame_find(f, root, LOGIN_ACCOUNT))),
                             .password = widget_text(frame_find(f, root, LOGIN_PASSWORD)),
                             .dat_dir = dat_folder_as_text(folder.text).text));
    f->host->awaits_login = true;
}

void login_remember_server(frame *f) {
    const connection_state *c = f->state->connection;
    if (!f->host->awaits_login || !f->settled || c->phase == PHASE_CONNECTING) return;
    f->host->awaits_login = false;
    if (c->phase != PHASE_LOGIN)
        frame_send(f, command_of(remember_server, .address = c->address, .account = c->account));
}

static void run_browser(frame *f, element *root, login_screen *self) {
    element *dialog = frame_find(f, root, FOLDERS_DIALOG), *entry = frame_find(f, root, LOGIN_DATA_FOLDER);
    if (widget_clicked(frame_find(f, root, LOGIN_BROWSE)))
        folder_browser_open(f, &self->browser, dialog, widget_text(entry));
    if (folder_browser_run(f, dialog, &self->browser)) {
        widget_set_text(entry, dat_folder_as_text(self->browser.folder.text).text);
        self->problem = (failure){0};
    }
    if (self->browser.open) f->key = (input_event){0}; // the form behind it gets no keys
}

static void run_form(frame *f, element *root, login_screen *self) {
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
                        "Servers that you log in to are listed here. Passwords are never saved.");
    EACH_ROW(row, list) {
        widget_set_text(frame_find(f, row, ITEM_NAME), servers[widget_row_index(row)].address);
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
    run_browser(f, root, self);
    run_form(f, root, self);
    run_saved(f, root, self);
    run_offered(f, root);
    run_skin_switch(f, frame_find(f, root, LOGIN_MODERN_SKIN), SKIN_MODERN);
    run_skin_switch(f, frame_find(f, root, LOGIN_RETAIL_SKIN), SKIN_RETAIL);
    present_ledger_button(f, root);
    present_error(f, root, *self->problem.text ? self->problem.text : f->state->connection->error);
    if (widget_clicked(frame_find(f, root, LOGIN_EXIT))) frame_quit(f);
}

static void release_login(void *data) {
    login_screen *self = data;
    arena_free(&self->memory);
    arena_free(&self->browser.memory);
}

const controller login_controller = {
    .size = sizeof(login_screen), .run = run_login, .release = release_login};
