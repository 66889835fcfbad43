// The login screen, and the wait that follows it.
#include <stdlib.h>

#include "common/dat/locate.h"
#include "common/store/settings.h"
#include "uiproc/screens/folders.h"
#include "uiproc/screens/parts.h"

typedef struct {
    arena memory;
    settings settings;
    failure problem; // found here, before anything was sent
    size_t saved_row;
    folder_browser browser;
} login_screen;

static void load_settings(login_screen *own) {
    arena_reset(&own->memory);
    settings_load(&own->settings, &own->memory, &own->problem);
}

static bool is_offered(const app_state *s, const char *address) {
    EACH (const server_entry, offered, s->setup->offered)
        if (strcmp(offered->address, address) == 0) return true;
    return false;
}

static void fill_form(element *root, const char *address, const char *account) {
    widget_set_text(element_find(root, LOGIN_ADDRESS), address);
    widget_set_text(element_find(root, LOGIN_ACCOUNT), account);
    widget_set_text(element_find(root, LOGIN_PASSWORD), "");
}

// Starts from the last attempt, or else from the server last played on.
static void open_login(frame *f, element *root, login_screen *own) {
    load_settings(own);
    own->saved_row = NO_ROW;
    const connection_state *c = f->state->connection;
    const server_entry *last = own->settings.servers.count ? own->settings.servers.items : NULL;
    if (*c->address && !is_offered(f->state, c->address))
        fill_form(root, c->address, c->account);
    else if (last)
        fill_form(root, last->address, last->account);
    widget_set_text(element_find(root, LOGIN_DATA_FOLDER),
                    *f->state->setup->dat_dir ? f->state->setup->dat_dir : own->settings.dat_dir);
    if (*widget_text(element_find(root, LOGIN_ADDRESS)))
        widget_give_focus(element_find(root, LOGIN_PASSWORD));
}

static const char *trimmed(frame *f, const char *text) {
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length && text[length - 1] == ' ') length--;
    return arena_text(f->memory, text, length);
}

// The folder typed, which is then saved as the setting; with none typed, the usual places are searched.
static bool choose_data_folder(frame *f, const char *typed, login_screen *own, file_path *folder) {
    if (!*typed) return dat_locate(NULL, folder, &own->problem);
    const char *home = getenv("HOME");
    file_path named =
        typed[0] == '~' && home ? path_format("%s%s", home, typed + 1) : path_format("%s", typed);
    dat_set *set = dat_set_open(named.text, &own->problem);
    if (!set) return false;
    dat_set_close(set);
    if (!realpath(named.text, folder->text)) *folder = named;
    failure why;
    bool is_new =
        strcmp(typed, f->state->setup->dat_dir) != 0 && strcmp(folder->text, own->settings.dat_dir) != 0;
    if (is_new && !settings_set("dat_dir", folder->text, &why)) notify(f, true, "%s", why.text);
    return true;
}

static void connect_with_form(frame *f, element *root, login_screen *own) {
    static const struct {
        uint32_t id;
        const char *plea;
    } REQUIRED[] = {{LOGIN_ADDRESS, "Type the server's address, such as play.example.org:9000."},
                    {LOGIN_ACCOUNT, "Type your account's name."},
                    {LOGIN_PASSWORD, "Type your password."}};
    for (size_t i = 0; i < COUNT_OF(REQUIRED); i++) {
        if (*trimmed(f, widget_text(element_find(root, REQUIRED[i].id)))) continue;
        if (widget_clicked(element_find(root, LOGIN_CONNECT)))
            failure_set(&own->problem, "%s", REQUIRED[i].plea);
        widget_give_focus(element_find(root, REQUIRED[i].id));
        return;
    }
    file_path folder;
    if (!choose_data_folder(f, trimmed(f, widget_text(element_find(root, LOGIN_DATA_FOLDER))), own,
                            &folder)) {
        widget_give_focus(element_find(root, LOGIN_DATA_FOLDER));
        return;
    }
    own->problem = (failure){0};
    send_command(f, command_of(login, .address = trimmed(f, widget_text(element_find(root, LOGIN_ADDRESS))),
                               .account = trimmed(f, widget_text(element_find(root, LOGIN_ACCOUNT))),
                               .password = widget_text(element_find(root, LOGIN_PASSWORD)),
                               .dat_dir = folder.text));
    remember_login(f);
}

static void run_browser(frame *f, element *root, login_screen *own) {
    element *dialog = element_find(root, FOLDERS_DIALOG), *entry = element_find(root, LOGIN_DATA_FOLDER);
    if (widget_clicked(element_find(root, LOGIN_BROWSE)))
        browse_from(&own->browser, dialog, widget_text(entry));
    if (run_folder_browser(f, dialog, &own->browser)) {
        widget_set_text(entry, own->browser.folder.text);
        own->problem = (failure){0};
    }
    if (own->browser.open) f->key = (input_event){0}; // keys that it has no use for go no further
}

static void run_form(frame *f, element *root, login_screen *own) {
    bool has_password = *widget_text(element_find(root, LOGIN_PASSWORD));
    bool sent =
        widget_clicked(element_find(root, LOGIN_CONNECT)) || (has_password && took_key(f, KEY_ENTER, 0));
    for (uint32_t id = LOGIN_ADDRESS; id <= LOGIN_DATA_FOLDER; id++) {
        sent |= widget_submitted(element_find(root, id));
        if (widget_edited(element_find(root, id))) own->problem = (failure){0};
    }
    if (sent && f->settled) connect_with_form(f, root, own);
}

static void choose_offered(frame *f, element *root, const server_entry *server) {
    if (server->open) {
        send_command(f, command_of(login, .server = server->name, .address = server->address,
                                   .account = server->account, .password = server->account,
                                   .dat_dir = server->dat_dir));
        return;
    }
    fill_form(root, server->address, server->account);
    if (*server->dat_dir) widget_set_text(element_find(root, LOGIN_DATA_FOLDER), server->dat_dir);
    widget_give_focus(element_find(root, LOGIN_PASSWORD));
}

static void run_offered(frame *f, element *root) {
    const setup_state *setup = f->state->setup;
    element *list = element_find(root, LOGIN_OFFERED);
    widget_set_visible(list, setup->offered.count);
    widget_set_rows(list, setup->offered.count, NULL);
    size_t chosen = NO_ROW;
    EACH_ROW(row, list) {
        const server_entry *server = &setup->offered.items[widget_row_index(row)];
        widget_set_text(element_find(row, ITEM_NAME), server->name);
        widget_set_text(element_find(row, ITEM_NOTE),
                        server->open ? "Play at once: it needs no account or game files" : server->address);
        if (widget_clicked(row)) chosen = widget_row_index(row);
    }
    widget_activated_row(list, &chosen);
    if (!widget_has_focus(list)) widget_set_selected_row(list, NO_ROW);
    if (setup->offered.count && took_key(f, KEY_ENTER, 0)) chosen = 0;
    if (chosen != NO_ROW && f->settled) choose_offered(f, root, &setup->offered.items[chosen]);
}

static void run_saved(frame *f, element *root, login_screen *own) {
    element *list = element_find(root, LOGIN_SAVED);
    const server_entry *servers = own->settings.servers.items;
    size_t count = own->settings.servers.count, forgotten = NO_ROW;
    widget_set_rows(list, count, NULL);
    set_empty_state(element_find(root, LOGIN_NONE_SAVED), !count,
                    "Servers that you log in to are listed here. Passwords are never saved.");
    EACH_ROW(row, list) {
        widget_set_text(element_find(row, ITEM_NAME), servers[widget_row_index(row)].address);
        widget_set_text(element_find(row, ITEM_NOTE), servers[widget_row_index(row)].account);
        if (widget_clicked(element_find(row, LOGIN_FORGET))) forgotten = widget_row_index(row);
        if (widget_clicked(row)) widget_give_focus(element_find(root, LOGIN_PASSWORD));
    }
    if (widget_picked_row(list, &own->saved_row))
        fill_form(root, servers[own->saved_row].address, servers[own->saved_row].account);
    if (widget_activated_row(list, &own->saved_row)) widget_give_focus(element_find(root, LOGIN_PASSWORD));
    if (widget_has_focus(list) && took_key(f, KEY_DELETE, 0)) forgotten = own->saved_row;
    if (forgotten < count &&
        settings_forget_server(servers[forgotten].address, servers[forgotten].account, &own->problem)) {
        load_settings(own);
        own->saved_row = NO_ROW;
    }
    widget_set_selected_row(list, own->saved_row);
}

static void run_skin_switch(frame *f, element *button, skin_kind kind, login_screen *own) {
    widget_set_selected(button, f->state->setup->skin == kind);
    if (!widget_clicked(button)) return;
    send_command(f, command_of(set_skin, .skin = kind));
    settings_set("skin", skin_kind_text(kind), &own->problem);
}

static void run_login(frame *f, element *root, void *memory) {
    login_screen *own = memory;
    if (f->opened) open_login(f, root, own);
    run_browser(f, root, own);
    run_form(f, root, own);
    run_saved(f, root, own);
    run_offered(f, root);
    run_skin_switch(f, element_find(root, LOGIN_MODERN_SKIN), SKIN_MODERN, own);
    run_skin_switch(f, element_find(root, LOGIN_RETAIL_SKIN), SKIN_RETAIL, own);
    offer_ledger(f, root);
    show_error(f, root, *own->problem.text ? own->problem.text : f->state->connection->error);
    if (widget_clicked(element_find(root, LOGIN_EXIT))) quit(f);
}

static void release_login(void *memory) {
    login_screen *own = memory;
    arena_free(&own->memory);
    arena_free(&own->browser.memory);
}

const controller login_controller = {sizeof(login_screen), run_login, release_login};

static void run_wait(frame *f, element *root, void *unused) {
    (void)unused;
    const connection_state *c = f->state->connection;
    element *title = element_find(root, WAIT_TITLE), *progress = element_find(root, WAIT_PROGRESS),
            *cancel = element_find(root, WAIT_CANCEL);
    widget_set_visible(cancel, c->phase != PHASE_LOGIN);
    if (c->phase == PHASE_LOGIN) {
        widget_set_text(title, "Arwic");
        widget_set_text(progress, "Waiting for the state service.");
    } else if (c->phase == PHASE_CONNECTING) {
        widget_set_textf(title, "Connecting to %s", c->server);
        widget_set_text(progress, *c->progress ? c->progress
                                               : arena_format(f->memory, "Logging in as %s.", c->account));
    } else {
        widget_set_text(title, "Entering the world");
        widget_set_textf(progress, "%s is in portal space.",
                         *c->character_name ? c->character_name : "Your character");
        widget_set_text(cancel, "Disconnect");
    }
    if (widget_clicked(cancel) || (c->phase == PHASE_CONNECTING && took_key(f, KEY_ESCAPE, 0)))
        send_command(f, command_of(logout, 0));
}

const controller wait_controller = {.run = run_wait};
