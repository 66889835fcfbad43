// Character select.
#include "common/store/ledger.h"
#include "common/store/ledger_builds.h"
#include "uiproc/screens/controller/present.h"
#include "uiproc/screens/controllers.h"
#include "uiproc/screens/select_figure.h"
#include "uiproc/skin/theme.h"

enum { MAX_ROWS_IN_VIEW = 20 };

// How many contracts the ledger held for a character when its row first came into view.
typedef struct {
    uint32_t id;
    size_t held, ready;
} contract_count;

typedef struct {
    contract_count counts[2 * MAX_ROWS_IN_VIEW]; // by row, wrapping round
    select_figure figure;
} select_screen;

static contract_count count_contracts(frame *f, select_screen *self, size_t row, uint32_t id) {
    contract_count *t = &self->counts[row % COUNT_OF(self->counts)];
    if (t->id == id) return *t;
    ledger entry =
        ledger_read_character(f->state->connection->server, id, f->now + clock_boot_time(), f->memory);
    *t = (contract_count){id, entry.count};
    EACH (const ledger_row, each, entry) t->ready += each->contract.standing == CONTRACT_READY;
    return *t;
}

static const char *describe_count(frame *f, contract_count t) {
    if (!t.held) return "No contracts on record";
    const char *held = present_count(f, t.held, "contract");
    return t.ready ? arena_format(f->memory, "%s, %zu ready", held, t.ready) : held;
}

static void show_character(frame *f, select_screen *self, element *row, const character *c) {
    element *name = f->features->detailed_rows ? frame_find(f, row, ITEM_NAME) : row;
    widget_set_text(name, c->name);
    widget_set_ink(name, c->greyed ? COLOR_BAD : 0);
    if (!f->features->detailed_rows) return;
    element *note = frame_find(f, row, ITEM_NOTE);
    contract_count t = count_contracts(f, self, widget_row_index(row), c->id);
    widget_set_text(note, c->greyed ? "Awaiting deletion" : describe_count(f, t));
    widget_set_state(note, c->greyed ? TONE_BAD : t.ready ? TONE_GOOD : 0);
}

// A row for each character and, where the skin has one, for each free slot.
static void list_slots(frame *f, element *list) {
    enum { CHARACTER_ROW, FREE_SLOT_ROW };
    size_t taken = f->state->roster->characters.count, slots = f->state->roster->slots;
    if (slots > MAX_ROWS_IN_VIEW) slots = MAX_ROWS_IN_VIEW;
    if (slots < taken || !frame_has(f, SELECT_FREE_SLOT) || frame_is_watching(f)) slots = taken;
    uint8_t *templates = arena_take(f->memory, slots + 1, 1);
    memset(templates + taken, FREE_SLOT_ROW, slots - taken);
    widget_set_heading_template(list, FREE_SLOT_ROW);
    widget_set_rows(list, slots, templates);
}

static void run_free_slot(frame *f, element *row) {
    bool is_first = widget_row_index(row) == 0;
    widget_set_text(row, is_first ? "Create your first character" : "Free slot");
    widget_set_state(row, is_first && !widget_is_hovered(row) ? TONE_BUSY : 0);
    if (widget_clicked(row) && f->settled) frame_send(f, command_of(begin_creation, 0));
}

// Returns the highlighted character, or NULL.
static const character *run_list(frame *f, element *root, select_screen *self) {
    const roster_state *roster = f->state->roster;
    const character *characters = roster->characters.items, *selected = NULL;
    element *list = frame_find(f, root, SELECT_LIST);
    // Retail shares the list's height among the slots (0x004EC3A0).
    float rows_in_view = fminf(fmaxf((float)roster->slots, 1), MAX_ROWS_IN_VIEW);
    widget_set_row_height(list, floorf(element_edit(list)->frame.h / rows_in_view));
    list_slots(f, list);
    EACH (const character, c, roster->characters)
        if (c->id == roster->selected) selected = c;
    if (f->settled) widget_set_selected_row(list, selected ? (size_t)(selected - characters) : NO_ROW);
    EACH_ROW(row, list) {
        if (widget_row_index(row) < roster->characters.count)
            show_character(f, self, row, &characters[widget_row_index(row)]);
        else
            run_free_slot(f, row);
    }

    size_t index;
    if (widget_picked_row(list, &index))
        frame_send(f, command_of(select_character, .id = characters[index].id));
    if (!frame_is_watching(f) && widget_activated_row(list, &index) && !characters[index].greyed)
        frame_send(f, command_of(enter, .id = characters[index].id));
    return selected;
}

// Enables or disables the button, and returns whether it or its key was pressed.
static bool run_button(frame *f, element *button, bool enabled, int key) {
    widget_set_enabled(button, enabled);
    return enabled && (widget_clicked(button) || (f->settled && frame_take_key(f, key, 0)));
}

static void run_buttons(frame *f, element *root, const character *selected) {
    const roster_state *roster = f->state->roster;
    bool idle = f->state->connection->pending == PENDING_NONE, deleting = selected && selected->greyed;
    bool has_room =
        roster->characters.count < roster->slots; // deleted characters count, as in retail (0x004EC240)
    element *create = frame_find(f, root, SELECT_CREATE), *delete = frame_find(f, root, SELECT_DELETE),
            *restore = frame_find(f, root, SELECT_RESTORE);
    widget_set_visible(delete, !deleting);
    widget_set_visible(restore, deleting);
    widget_set_tooltip(create, has_room ? "" : "Every slot on this account is taken");
    bool creates = run_button(f, create, idle && has_room, 'N');
    if (!creates && !roster->characters.count) creates = run_button(f, create, idle && has_room, KEY_ENTER);
    if (creates) frame_send(f, command_of(begin_creation, 0));
    if (run_button(f, frame_find(f, root, SELECT_ENTER), idle && selected && !deleting, KEY_ENTER))
        frame_send(f, command_of(enter, .id = roster->selected));
    if (run_button(f, delete, idle && selected && !deleting, KEY_DELETE))
        frame_send(f, command_of(delete_character, .id = roster->selected));
    if (run_button(f, restore, idle && deleting, 'R'))
        frame_send(f, command_of(restore_character, .id = roster->selected));
    element *refresh = frame_find(f, root, SELECT_REFRESH);
    widget_set_enabled(refresh, idle && roster->characters.count);
    if (widget_clicked(refresh) || frame_take_key(f, 'R', MODIFIER_CONTROL))
        frame_send(f, command_of(refresh, 0));
}

static bool keep_build(frame *f, uint32_t id, failure *why) {
    dat_set *data = skin_data(f->skin);
    creation_rules rules;
    loaded_build build;
    if (!data) return failed(why, "a build needs the game data, and this session has none");
    if (!creation_rules_load(&rules, data, why)) return false;
    if (!ledger_builds_recover(&rules, f->state->connection->server, id, &build, f->memory, why))
        return false;
    frame_send(f, command_of(keep_build, .draft = build.draft,
                             .notes = build_notes_join(&build.notes, "\n\n", f->memory)));
    return true;
}

// It sends nothing to the server, so a watched game has it too.
static void run_build_button(frame *f, element *button, const character *selected) {
    failure why;
    if (run_button(f, button, selected, 'B') && !keep_build(f, selected->id, &why))
        frame_notify(f, true, "%s", present_sentence(f, why.text));
}

static void hide_buttons(frame *f, element *root) {
    static const uint32_t SENDING[] = {SELECT_CREATE, SELECT_DELETE,  SELECT_RESTORE,
                                       SELECT_ENTER,  SELECT_LOG_OUT, SELECT_REFRESH};
    for (size_t i = 0; i < COUNT_OF(SENDING); i++) widget_set_visible(frame_find(f, root, SENDING[i]), false);
}

static const char *account_text(frame *f) {
    const char *account = f->state->connection->account;
    if (!*account) return "";
    return arena_format(f->memory, "%s %s", frame_is_watching(f) ? "Watching" : "Logged in as", account);
}

static void run_select(frame *f, element *root, void *data) {
    select_screen *self = data;
    const connection_state *c = f->state->connection;
    if (f->opened) widget_give_focus(frame_find(f, root, SELECT_LIST));
    widget_set_text(frame_find(f, root, SELECT_WORLD_NAME), frame_world_name(f));
    present_text_or_hide(frame_find(f, root, SELECT_ACCOUNT), account_text(f));
    widget_set_textf(frame_find(f, root, SELECT_COUNT), "%zu / %u", f->state->roster->characters.count,
                     f->state->roster->slots);
    present_error(f, root, c->error);
    const character *selected = run_list(f, root, self);
    select_figure_run(&self->figure, f, root, selected ? selected->id : 0);
    if (frame_is_watching(f))
        hide_buttons(f, root);
    else
        run_buttons(f, root, selected);
    run_build_button(f, frame_find(f, root, SELECT_SAVE_BUILD), selected);
    present_ledger_button(f, root);
    widget_set_text(frame_find(f, root, SELECT_LOG_OUT), "Log out");
    if (widget_clicked(frame_find(f, root, SELECT_LOG_OUT))) frame_send(f, command_of(logout, 0));
    if (widget_clicked(frame_find(f, root, SELECT_EXIT))) frame_quit(f);
}

static void release_select(void *data) { select_figure_free(&((select_screen *)data)->figure); }

const controller select_controller = {
    .size = sizeof(select_screen), .run = run_select, .release = release_select};
