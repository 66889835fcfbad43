// "Beside my game": the screen on which a server is chosen and the relay is started.
#include "common/base/text.h"
#include "common/store/servers_entry.h"
#include "uiproc/screens/companion_import.h"
#include "uiproc/screens/controller/present.h"
#include "uiproc/screens/controllers.h"
#include "uiproc/screens/data_field.h"
#include "uiproc/screens/typed.h"

enum { PORT_DIGITS = 5 };

typedef struct {
    const char *name, *note, *address;
    icon picture;
    const server_entry *offered; // NULL unless the launcher offers it
} server_choice;

typedef struct {
    server_choice *items;
    size_t count;
} server_choices;

typedef struct {
    arena memory;
    settings settings;
    failure problem; // with the form, found before anything was sent
    size_t selected;
    size_t known_count; // when `selected` was chosen
    char usual_port[PORT_DIGITS + 1];
    data_field data;
    import_dialog import;
} setup_screen;

static const char *key_of(const server_choice *choice) {
    return choice->offered ? choice->name : choice->address;
}

static void add_choice(server_choices *choices, server_choice choice) {
    choices->items[choices->count] = choice;
    choices->count++;
}

static bool is_meant_by(const server_choice *choice, const char *typed) {
    return text_compare_folded(choice->name, typed) == 0 || servers_same(typed, key_of(choice));
}

// The servers that match what is typed, and then that text itself if it can only be a new address.
static server_choices list_choices(frame *f, const char *typed) {
    const known_servers *known = &f->host->servers.known;
    const setup_state *setup = f->state->setup;
    server_choices choices = {.items = arena_take(f->memory, known->servers.count + setup->offered.count + 1,
                                                  sizeof(server_choice))};
    EACH (const server_entry, offered, setup->offered)
        if (text_contains_folded(offered->name, typed))
            add_choice(&choices,
                       (server_choice){.name = offered->name,
                                       .note = offered->open ? "with a scripted player" : offered->address,
                                       .address = offered->address,
                                       .picture = ICON_PORTAL,
                                       .offered = offered});
    EACH (const known_server, server, known->servers)
        if (text_contains_folded(server->name, typed) || text_contains_folded(server->address, typed) ||
            servers_same(typed, server->address))
            add_choice(&choices,
                       (server_choice){.name = server->name,
                                       .note = strcmp(server->name, server->address) ? server->address : "",
                                       .address = server->address,
                                       .picture = ICON_SERVER});
    bool is_new = servers_normal_address(typed).text[0] && (!choices.count || strpbrk(typed, ".:"));
    EACH (const server_choice, choice, choices)
        if (is_meant_by(choice, typed)) is_new = false;
    if (is_new)
        add_choice(
            &choices,
            (server_choice){.name = typed, .note = "a new address", .address = typed, .picture = ICON_PLUS});
    return choices;
}

// The server that is typed in full, or with nothing typed the one relayed last, or else the first.
static size_t likeliest_row(frame *f, server_choices choices, const char *typed) {
    const known_servers *known = &f->host->servers.known;
    const char *wanted = *typed ? typed : f->state->relay->server;
    if (!*wanted && known->relay_ports.count) wanted = known->relay_ports.items[0].server;
    for (size_t i = 0; i < choices.count; i++)
        if (servers_same(wanted, key_of(&choices.items[i]))) return i;
    for (size_t i = 0; i < choices.count; i++)
        if (is_meant_by(&choices.items[i], wanted)) return i;
    return 0;
}

// An address whose relay has just failed is not among the known ones, so it is typed in again.
static void open_setup(frame *f, element *root, setup_screen *self) {
    settings_load(&self->settings, &self->memory, &self->problem);
    data_field_open(f, root, &self->data, &self->settings);
    widget_set_entry_rules(frame_find(f, root, COMPANION_PORT),
                           (entry_rules){.accepts = widget_is_digit, .max_characters = PORT_DIGITS});
    element *search = frame_find(f, root, COMPANION_SEARCH);
    const relay_state *relay = f->state->relay;
    bool is_listed = false;
    server_choices all = list_choices(f, "");
    EACH (const server_choice, choice, all)
        if (is_meant_by(choice, relay->server)) is_listed = true;
    if (!is_listed) widget_set_text(search, relay->address);
    widget_give_focus(search);
}

// True if a row was activated.
static bool run_list(frame *f, element *root, setup_screen *self, server_choices choices) {
    element *list = frame_find(f, root, COMPANION_LIST);
    widget_set_rows(list, choices.count, NULL);
    element *search = frame_find(f, root, COMPANION_SEARCH);
    if (widget_has_focus(search)) {
        if (frame_take_key(f, KEY_DOWN, 0) && self->selected + 1 < choices.count) self->selected++;
        if (frame_take_key(f, KEY_UP, 0) && self->selected) self->selected--;
    }
    widget_picked_row(list, &self->selected);
    bool activated = widget_activated_row(list, &self->selected);
    widget_set_selected_row(list, choices.count ? self->selected : NO_ROW);
    EACH_ROW(row, list) {
        const server_choice *choice = &choices.items[widget_row_index(row)];
        widget_set_icon(frame_find(f, row, ITEM_ICON), choice->picture);
        widget_set_text(frame_find(f, row, ITEM_NAME), text_printable(f->memory, choice->name));
        widget_set_text(frame_find(f, row, ITEM_NOTE), choice->note);
    }
    bool knows_none = !f->host->servers.known.servers.count && !*widget_text(search);
    present_empty_state(frame_find(f, root, COMPANION_NONE), !choices.count || knows_none,
                        "Type your server's address as host or host:port, or import a list of servers.");
    return activated;
}

static bool brings_data(const server_choice *choice) {
    return choice && choice->offered && *choice->offered->dat_dir;
}

static void show_choice(frame *f, element *root, setup_screen *self, const server_choice *choice) {
    const relay_port *usual = choice ? servers_find_port(&f->host->servers.known, key_of(choice)) : NULL;
    text_copy(self->usual_port, sizeof self->usual_port,
              usual ? arena_format(f->memory, "%u", usual->port) : "Auto");
    element_edit(frame_find(f, root, COMPANION_PORT))->placeholder = self->usual_port;
    widget_set_enabled(frame_find(f, root, LOGIN_DATA_FOLDER), !brings_data(choice));
    widget_set_enabled(frame_find(f, root, LOGIN_BROWSE), !brings_data(choice));
    widget_set_enabled(frame_find(f, root, COMPANION_START), choice);
}

static bool choose_port(frame *f, element *root, const server_choice *choice, uint32_t *port, failure *why) {
    element *entry = frame_find(f, root, COMPANION_PORT);
    if (!*widget_text(entry)) return servers_local_port(&f->host->servers.known, key_of(choice), port, why);
    if (text_to_u32(widget_text(entry), port) && *port >= 1 && *port < UINT16_MAX) return true;
    widget_give_focus(entry);
    return failed(why, "the local port is from 1 to %d, as the next one is used too", UINT16_MAX - 1);
}

static void start_relay(frame *f, element *root, setup_screen *self, const server_choice *choice) {
    self->problem = (failure){0};
    uint32_t port;
    if (!choose_port(f, root, choice, &port, &self->problem)) return;
    const char *folder = brings_data(choice) ? choice->offered->dat_dir
                                             : data_field_accept(f, root, &self->settings, &self->problem);
    if (!folder) return;
    frame_send(f, command_of(start_relay, .server = choice->offered ? choice->name : "",
                             .address = choice->address, .port = port, .dat_dir = folder));
}

static bool is_submitted(frame *f, element *root) {
    static const uint32_t ENTRIES[] = {COMPANION_SEARCH, LOGIN_DATA_FOLDER, COMPANION_PORT};
    for (size_t i = 0; i < COUNT_OF(ENTRIES); i++)
        if (widget_submitted(frame_find(f, root, ENTRIES[i]))) return true;
    return widget_clicked(frame_find(f, root, COMPANION_START)) || frame_take_key(f, KEY_ENTER, 0);
}

static void run_form(frame *f, element *root, setup_screen *self) {
    element *search = frame_find(f, root, COMPANION_SEARCH);
    const char *typed = typed_trimmed(f, search);
    server_choices choices = list_choices(f, typed);
    size_t known_count = f->host->servers.known.servers.count;
    if (f->opened || widget_edited(search) || known_count != self->known_count ||
        self->selected >= choices.count)
        self->selected = likeliest_row(f, choices, typed);
    self->known_count = known_count;
    if (widget_edited(search) || widget_edited(frame_find(f, root, COMPANION_PORT)))
        self->problem = (failure){0};

    bool activated = run_list(f, root, self, choices);
    const server_choice *choice = choices.count ? &choices.items[self->selected] : NULL;
    show_choice(f, root, self, choice);
    bool submitted = activated || is_submitted(f, root);
    if (submitted && choice && f->settled) start_relay(f, root, self, choice);
}

static void run_import(frame *f, element *root, setup_screen *self) {
    element *dialog = frame_find(f, root, IMPORT_DIALOG);
    element *search = frame_find(f, root, COMPANION_SEARCH);
    if (widget_clicked(frame_find(f, root, COMPANION_IMPORT)) || frame_take_key(f, 'O', MODIFIER_CONTROL)) {
        widget_drop_focus(search);
        companion_import_open(f, dialog, &self->import);
    }
    if (companion_import_run(f, dialog, &self->import)) widget_give_focus(search);
}

static void run_setup(frame *f, element *root, void *data) {
    setup_screen *self = data;
    if (f->opened) open_setup(f, root, self);
    if (!self->import.open && data_field_run(f, root, &self->data)) self->problem = (failure){0};
    run_import(f, root, self);
    run_form(f, root, self);
    present_ledger_button(f, root);
    const char *error = *self->problem.text ? self->problem.text : f->state->relay->error;
    present_error(f, root, *error ? error : f->host->servers.problem.text);
    if (widget_clicked(frame_find(f, root, COMPANION_BACK)) || frame_take_key(f, KEY_ESCAPE, 0))
        f->host->companion = COMPANION_SETUP_LEFT;
}

static void release_setup(void *data) {
    setup_screen *self = data;
    arena_free(&self->memory);
    arena_free(&self->data.browser.memory);
    companion_import_free(&self->import);
}

const controller companion_setup_controller = {
    .size = sizeof(setup_screen), .run = run_setup, .release = release_setup};
