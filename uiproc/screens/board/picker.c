#include "uiproc/screens/board/picker.h"

#include "common/base/text.h"
#include "uiproc/screens/controller/present.h"

enum { CHOICES_WITHOUT_SEARCH = 10 };

void picker_close(board_picker *picker) {
    arena_free(&picker->memory);
    vector_free(&picker->choices);
    picker->kind = PICKER_CLOSED;
    picker->highlighted = 0;
}

static void add_choice(board_picker *picker, picker_choice choice) {
    for (size_t i = 0; i < picker->choices.count; i++) {
        const picker_choice *known = &picker->choices.items[i];
        if (known->character == choice.character && text_compare_folded(known->key, choice.key) == 0) return;
    }
    choice.name = arena_format(&picker->memory, "%s", choice.name);
    choice.note = arena_format(&picker->memory, "%s", choice.note);
    choice.key = arena_format(&picker->memory, "%s", choice.key);
    vector_push(&picker->choices, choice);
}

static void add_choice_for(frame *f, board_picker *picker, const ledger_character *c) {
    const char *server = frame_server_name(f, c->server), *only = f->state->board->filter.server;
    if (picker->kind == PICKER_SERVER)
        add_choice(picker, (picker_choice){.name = server,
                                           .note = strcmp(server, c->server) ? c->server : "",
                                           .key = c->server});
    else if (picker->kind == PICKER_SUBJECT)
        add_choice(picker,
                   (picker_choice){.name = c->name, .note = server, .key = c->server, .character = c->id});
    else if (!*only || strcmp(only, c->server) == 0)
        add_choice(picker, (picker_choice){.name = c->account, .note = "", .key = c->account});
}

static int by_name(const void *first, const void *second) {
    const picker_choice *a = first, *b = second;
    int order = text_compare_folded(a->name, b->name);
    return order ? order : strcmp(a->key, b->key);
}

static bool is_in_force(const frame *f, picker_kind kind, const picker_choice *choice) {
    const board_state *board = f->state->board;
    switch (kind) {
    case PICKER_SERVER: return strcmp(choice->key, board->filter.server) == 0;
    case PICKER_ACCOUNT: return text_compare_folded(choice->key, board->filter.account) == 0;
    case PICKER_NOTIFICATIONS:
        return strcmp(choice->key, SETTINGS_NOTIFICATIONS[settings_notifications()]) == 0;
    default: return choice->character == board->subject.id && strcmp(choice->key, board->subject.server) == 0;
    }
}

static void list_from_ledger(frame *f, board_picker *picker, const ledger *l) {
    const char *usual_subject =
        f->state->connection->phase == PHASE_WORLD ? "The character in play" : "The last to have played";
    const char *firsts[] = {
        [PICKER_SERVER] = "All servers", [PICKER_ACCOUNT] = "All accounts", [PICKER_SUBJECT] = usual_subject};
    add_choice(picker, (picker_choice){.name = firsts[picker->kind], .note = "", .key = ""});
    for (size_t i = 0; i < l->everyone.count; i++) add_choice_for(f, picker, l->everyone.items[i]);
    qsort(picker->choices.items + 1, picker->choices.count - 1, sizeof(picker_choice), by_name);
}

static void list_notifications(board_picker *picker) {
    const char *const *values = SETTINGS_NOTIFICATIONS;
    add_choice(picker, (picker_choice){.name = "Always",
                                       .note = "In the background, from your desktop's start",
                                       .key = values[NOTIFICATIONS_ON]});
    add_choice(picker, (picker_choice){
                           .name = "While Arwic is open", .note = "", .key = values[NOTIFICATIONS_WINDOW]});
    add_choice(picker, (picker_choice){.name = "Never", .note = "", .key = values[NOTIFICATIONS_OFF]});
}

void picker_open(frame *f, board_picker *picker, element *root, picker_kind kind, const ledger *l) {
    static const char *const TITLES[] = {[PICKER_SERVER] = "Which server?",
                                         [PICKER_ACCOUNT] = "Which account?",
                                         [PICKER_SUBJECT] = "Which character?",
                                         [PICKER_NOTIFICATIONS] = "Notify me when a wait ends"};
    picker_close(picker);
    picker->kind = kind;
    if (kind == PICKER_NOTIFICATIONS)
        list_notifications(picker);
    else
        list_from_ledger(f, picker, l);
    for (size_t i = 0; i < picker->choices.count; i++) {
        picker_choice *choice = &picker->choices.items[i];
        choice->in_force = is_in_force(f, kind, choice);
        if (choice->in_force) picker->highlighted = i;
    }

    bool searches = picker->choices.count > CHOICES_WITHOUT_SEARCH;
    element *search = frame_find(f, root, PICKER_SEARCH), *list = frame_find(f, root, PICKER_LIST);
    widget_set_visible(frame_find(f, root, PICKER_DIALOG), true);
    widget_set_text(frame_find(f, root, PICKER_TITLE), TITLES[kind]);
    widget_set_text(search, "");
    widget_set_visible(search, searches);
    element_edit(list)->height = (float)(searches ? CHOICES_WITHOUT_SEARCH : picker->choices.count) *
                                 element_edit(element_template(list, 0))->height;
    widget_give_focus(searches ? search : list);
}

// An account is chosen among one server's, so another server lifts that filter.
static void choose(frame *f, picker_kind kind, const picker_choice *choice) {
    board_filter filter = f->state->board->filter;
    if (choice->in_force) return;
    if (kind == PICKER_SUBJECT) {
        frame_send(
            f, command_of(set_board_subject, .subject = {.server = choice->key, .id = choice->character}));
    } else if (kind == PICKER_NOTIFICATIONS) {
        frame_send(f, command_of(save_setting, .key = "notifications", .value = choice->key));
    } else {
        if (kind == PICKER_SERVER) filter.server = choice->key;
        filter.account = kind == PICKER_ACCOUNT ? choice->key : "";
        frame_send(f, command_of(filter_board, .filter = filter));
    }
}

static void move_highlight(frame *f, board_picker *picker, element *root, size_t count) {
    if (widget_edited(frame_find(f, root, PICKER_SEARCH))) picker->highlighted = 0;
    widget_picked_row(frame_find(f, root, PICKER_LIST), &picker->highlighted);
    if (frame_take_key(f, KEY_DOWN, 0) && picker->highlighted + 1 < count) picker->highlighted++;
    if (frame_take_key(f, KEY_UP, 0) && picker->highlighted) picker->highlighted--;
}

// True when it is over.
static bool run_choices(frame *f, board_picker *picker, element *root) {
    element *search = frame_find(f, root, PICKER_SEARCH), *list = frame_find(f, root, PICKER_LIST);
    const picker_choice **found =
        (const picker_choice **)arena_take(f->memory, picker->choices.count, sizeof(picker_choice *));
    size_t count = 0;
    EACH (const picker_choice, choice, picker->choices) {
        if (!text_contains_folded(choice->name, widget_text(search)) &&
            !text_contains_folded(choice->note, widget_text(search)))
            continue;
        found[count] = choice;
        count++;
    }
    widget_set_rows(list, count, NULL);
    move_highlight(f, picker, root, count);
    widget_set_selected_row(list, picker->highlighted);
    present_empty_state(frame_find(f, root, PICKER_NONE), !count, "Nothing is called that.");

    bool chosen = widget_activated_row(list, &picker->highlighted);
    chosen |= widget_submitted(search) || frame_take_key(f, KEY_ENTER, 0);
    EACH_ROW(row, list) {
        const picker_choice *choice = found[widget_row_index(row)];
        element *mark = frame_find(f, row, ITEM_ICON);
        widget_set_icon(mark, ICON_CHECK);
        widget_set_ink(mark, choice->in_force ? 0 : CLEAR);
        widget_set_text(frame_find(f, row, ITEM_NAME), choice->name);
        widget_set_text(frame_find(f, row, ITEM_NOTE), choice->note);
        chosen |= widget_clicked(row);
    }
    if (!chosen || picker->highlighted >= count) return false;
    choose(f, picker->kind, found[picker->highlighted]);
    return true;
}

void picker_run(frame *f, board_picker *picker, element *root) {
    if (picker->kind != PICKER_CLOSED) {
        bool over = run_choices(f, picker, root);
        if (over || widget_clicked(frame_find(f, root, PICKER_CLOSE)) || frame_take_key(f, KEY_ESCAPE, 0))
            picker_close(picker);
    }
    widget_set_visible(frame_find(f, root, PICKER_DIALOG), picker->kind != PICKER_CLOSED);
}
