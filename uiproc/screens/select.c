// Character select.
#include "common/store/ledger.h"
#include "uiproc/screens/parts.h"
#include "uiproc/skin/theme.h"

enum { MOST_ROWS_IN_VIEW = 20 };

// What the ledger held for a character when its row first came into view.
typedef struct {
    uint32_t id;
    size_t held, ready;
} tally;

typedef struct {
    tally tallies[2 * MOST_ROWS_IN_VIEW]; // by row, wrapping round
} select_screen;

static tally tally_of(frame *f, select_screen *own, size_t row, uint32_t id) {
    tally *t = &own->tallies[row % COUNT_OF(own->tallies)];
    if (t->id == id) return *t;
    ledger entry = ledger_read_character(f->state->connection->server, id, clock_wall(), f->memory);
    *t = (tally){id, entry.count};
    EACH (const ledger_row, each, entry) t->ready += each->contract.standing == CONTRACT_READY;
    return *t;
}

static const char *describe_tally(frame *f, tally t) {
    if (!t.held) return "No contracts on record";
    const char *held = counted(f, t.held, "contract");
    return t.ready ? arena_format(f->memory, "%s, %zu ready", held, t.ready) : held;
}

static void show_character(frame *f, select_screen *own, element *row, const character *c) {
    element *name = element_find(row, ITEM_NAME), *note = element_find(row, ITEM_NOTE);
    widget_set_text(name ? name : row, c->name); // retail's row is just a caption
    widget_set_ink(name ? name : row, c->greyed ? COLOR_BAD : 0);
    if (!note) return;
    tally t = tally_of(f, own, widget_row_index(row), c->id);
    widget_set_text(note, c->greyed ? "Awaiting deletion" : describe_tally(f, t));
    widget_set_state(note, c->greyed ? TONE_BAD : t.ready ? TONE_GOOD : 0);
}

// A row for each character and, where the skin has one, for each free slot.
static void list_slots(frame *f, element *list) {
    enum { CHARACTER_ROW, FREE_SLOT_ROW };
    size_t taken = f->state->roster->characters.count, slots = f->state->roster->slots;
    if (slots > MOST_ROWS_IN_VIEW) slots = MOST_ROWS_IN_VIEW;
    if (slots < taken || !element_template(list, FREE_SLOT_ROW)) slots = taken;
    uint8_t *templates = arena_take(f->memory, slots + 1, 1);
    memset(templates + taken, FREE_SLOT_ROW, slots - taken);
    widget_set_heading_template(list, FREE_SLOT_ROW);
    widget_set_rows(list, slots, templates);
}

static void run_free_slot(frame *f, element *row) {
    bool is_first = widget_row_index(row) == 0;
    widget_set_text(row, is_first ? "Create your first character" : "Free slot");
    widget_set_state(row, is_first && !widget_is_hovered(row) ? TONE_BUSY : 0);
    if (widget_clicked(row) && f->settled) send_command(f, command_of(begin_creation, 0));
}

// Returns the highlighted character, or NULL.
static const character *run_list(frame *f, element *root, select_screen *own) {
    const roster_state *roster = f->state->roster;
    const character *characters = roster->characters.items, *selected = NULL;
    element *list = element_find(root, SELECT_LIST);
    // Retail shares the list's height among the slots (0x004EC3A0).
    float rows_in_view = fminf(fmaxf((float)roster->slots, 1), MOST_ROWS_IN_VIEW);
    widget_set_row_height(list, floorf(element_edit(list)->frame.h / rows_in_view));
    list_slots(f, list);
    EACH (const character, c, roster->characters)
        if (c->id == roster->selected) selected = c;
    if (f->settled) widget_set_selected_row(list, selected ? (size_t)(selected - characters) : NO_ROW);
    EACH_ROW(row, list) {
        if (widget_row_index(row) < roster->characters.count)
            show_character(f, own, row, &characters[widget_row_index(row)]);
        else
            run_free_slot(f, row);
    }

    size_t index;
    if (widget_picked_row(list, &index))
        send_command(f, command_of(select_character, .id = characters[index].id));
    if (widget_activated_row(list, &index) && !characters[index].greyed)
        send_command(f, command_of(enter, .id = characters[index].id));
    return selected;
}

static bool pressed(frame *f, element *button, bool enabled, int key) {
    widget_set_enabled(button, enabled);
    return enabled && (widget_clicked(button) || (f->settled && took_key(f, key, 0)));
}

static void run_buttons(frame *f, element *root, const character *selected) {
    const roster_state *roster = f->state->roster;
    bool idle = f->state->connection->pending == PENDING_NONE, deleting = selected && selected->greyed;
    bool has_room = roster->characters.count < roster->slots; // as retail judges it (0x004EC240)
    element *create = element_find(root, SELECT_CREATE), *delete = element_find(root, SELECT_DELETE),
            *restore = element_find(root, SELECT_RESTORE);
    widget_set_visible(delete, !deleting);
    widget_set_visible(restore, deleting);
    widget_set_tooltip(create, has_room ? "" : "Every slot on this account is taken");
    if (pressed(f, create, idle && has_room, roster->characters.count ? 'N' : KEY_ENTER))
        send_command(f, command_of(begin_creation, 0));
    if (pressed(f, element_find(root, SELECT_ENTER), idle && selected && !deleting, KEY_ENTER))
        send_command(f, command_of(enter, .id = roster->selected));
    if (pressed(f, delete, idle && selected && !deleting, KEY_DELETE))
        send_command(f, command_of(delete_character, .id = roster->selected));
    if (pressed(f, restore, idle && deleting, 'R'))
        send_command(f, command_of(restore_character, .id = roster->selected));
}

static void run_select(frame *f, element *root, void *memory) {
    select_screen *own = memory;
    const connection_state *c = f->state->connection;
    if (f->opened) widget_give_focus(element_find(root, SELECT_LIST));
    widget_set_text(element_find(root, SELECT_WORLD_NAME), *c->world ? c->world : c->server);
    set_text_or_hide(element_find(root, SELECT_ACCOUNT),
                     *c->account ? arena_format(f->memory, "Logged in as %s", c->account) : "");
    widget_set_textf(element_find(root, SELECT_COUNT), "%zu / %u", f->state->roster->characters.count,
                     f->state->roster->slots);
    show_error(f, root, c->error);
    run_buttons(f, root, run_list(f, root, own));
    offer_ledger(f, root);
    widget_set_text(element_find(root, SELECT_LOG_OUT), "Log out");
    if (widget_clicked(element_find(root, SELECT_LOG_OUT))) send_command(f, command_of(logout, 0));
    if (widget_clicked(element_find(root, SELECT_EXIT))) quit(f);
}

const controller select_controller = {sizeof(select_screen), run_select};
