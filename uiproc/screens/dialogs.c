// The state's dialog, the server's question, and the question before a refresh.
#include <stdlib.h>

#include "common/rules/name.h"
#include "common/rules/refresh_text.h"
#include "common/store/remembered.h"
#include "uiproc/screens/controllers.h"
#include "uiproc/skin/theme.h"

typedef struct {
    const char *title, *yes;
    const char *no; // NULL for a dialog with one button
    bool destructive;
} dialog_captions;

static dialog_captions captions_of(dialog_kind kind) {
    switch (kind) {
    case DIALOG_POPUP: return (dialog_captions){"Message", "OK"};
    case DIALOG_HELP: return (dialog_captions){"Help", "OK"};
    case DIALOG_DELETE: return (dialog_captions){"Delete character", "Delete", "Cancel", .destructive = true};
    case DIALOG_ABANDON: return (dialog_captions){"Abandon contract", "Abandon", "Keep", .destructive = true};
    case DIALOG_GIVE: return (dialog_captions){"Give item", "Give", "Cancel"};
    case DIALOG_TRAIN: return (dialog_captions){"Train skill", "Train", "Cancel"};
    case DIALOG_SPEND_ON_PLAN: return (dialog_captions){"Spend experience", "Spend", "Cancel"};
    case DIALOG_IMPOSSIBLE_PLAN:
        return (dialog_captions){"This plan cannot be followed", "Create", "Go back", .destructive = true};
    case DIALOG_DROP: return (dialog_captions){"Drop item", "Drop", "Keep", .destructive = true};
    case DIALOG_STORE: return (dialog_captions){"Leave item", "Put it in", "Keep", .destructive = true};
    case DIALOG_USE: return (dialog_captions){"Use item", "Use", "Cancel", .destructive = true};
    case DIALOG_BUY: return (dialog_captions){"Buy contract", "Buy", "Cancel"};
    case DIALOG_SELL: return (dialog_captions){"Sell item", "Sell", "Keep", .destructive = true};
    case DIALOG_EXIT_CREATION: return (dialog_captions){"Leave creation", "Yes", "No", .destructive = true};
    case DIALOG_RANDOMIZE: return (dialog_captions){"Start again at random", "Yes", "No"};
    case DIALOG_UNSPENT_CREDITS: return (dialog_captions){"Unspent credits", "Yes", "No"};
    case DIALOG_NONE:
    case DIALOG_MESSAGE: break;
    }
    return (dialog_captions){"Notice", "OK"};
}

typedef enum { NO_ANSWER, ANSWER_NO, ANSWER_YES } answer;

typedef struct {
    bool answered;    // and the state does not show it yet
    bool interrupted; // it opened while the player was typing, so the next Enter was meant for something else
} dialog_box;

typedef struct {
    dialog_captions captions;
    const char *text;
    element *entry; // or NULL
    bool yes_disabled;
    bool defaults_to_no; // Enter answers No
} dialog_contents;

static void show_captions(frame *f, element *yes, element *no, dialog_captions captions) {
    if (f->features->fixed_captions) {
        widget_set_text(yes, no ? "Yes" : captions.yes);
        widget_set_text(no, "No");
        return;
    }
    widget_set_text(yes, captions.yes);
    widget_set_text(no, captions.no);
    if (captions.destructive) element_edit(yes)->style = &STYLE_DANGER;
}

static bool take_enter(frame *f, dialog_box *box) {
    if (f->key.kind == INPUT_TEXT) box->interrupted = true;
    if (f->key.repeat || !frame_take_key(f, KEY_ENTER, 0)) return false;
    bool deliberate = !box->interrupted;
    box->interrupted = false;
    return deliberate;
}

static answer run_box(frame *f, element *root, dialog_box *box, dialog_contents contents) {
    bool asks = contents.captions.no != NULL;
    element *yes = frame_find(f, root, asks ? CONFIRM_YES : MESSAGE_OK);
    element *no = asks ? frame_find(f, root, CONFIRM_NO) : NULL;
    widget_set_text(frame_find(f, root, DIALOG_TITLE), contents.captions.title);
    widget_set_text(frame_find(f, root, DIALOG_TEXT), contents.text);
    show_captions(f, yes, no, contents.captions);
    widget_set_enabled(yes, !contents.yes_disabled);
    element *usual = contents.defaults_to_no ? no : yes;
    if (f->opened) widget_give_focus(contents.entry ? contents.entry : usual);
    if (contents.defaults_to_no && !f->features->fixed_captions) {
        element_edit(yes)->style = &STYLE_BUTTON;
        element_edit(no)->style = &STYLE_PRIMARY;
    }

    bool entered = take_enter(f, box);
    answer given = NO_ANSWER;
    if (!contents.yes_disabled && (widget_clicked(yes) || entered || widget_submitted(contents.entry)))
        given = ANSWER_YES;
    if (widget_clicked(no) || (entered && contents.defaults_to_no) || frame_take_key(f, KEY_ESCAPE, 0))
        given = ANSWER_NO;

    if (f->settled) box->answered = false;
    if (box->answered) return NO_ANSWER;
    box->answered = given != NO_ANSWER;
    return given;
}

// Whether `typed` is the name of the character that the dialog is about.
static bool is_subjects_name(const app_state *s, const char *typed) {
    EACH (const character, c, s->roster->characters) {
        if (c->id == s->dialog->subject) return name_matches(c->name, typed);
    }
    return false;
}

// The size of the stack that the dialog offers to give from; 0 for a single item, or any other dialog.
static uint32_t stack_to_give(const app_state *s) {
    const world_object *item =
        s->dialog->kind == DIALOG_GIVE ? state_find(s, PART_objects, s->dialog->subject) : NULL;
    return item && item->stack > 1 ? item->stack : 0;
}

// The entry starts at the whole stack. Returns whether it holds an amount that can be given.
static bool run_amount(frame *f, element *entry, uint32_t stack) {
    element_edit(entry)->placeholder = "How many";
    widget_set_entry_rules(
        entry, (entry_rules){.accepts = widget_is_digit, .max_characters = sizeof "999999999" - 1});
    if (f->opened) widget_set_textf(entry, "%u", stack);
    unsigned long amount = strtoul(widget_text(entry), NULL, 10);
    return amount >= 1 && amount <= stack;
}

static void run_dialog(frame *f, element *root, void *data) {
    const dialog_state *dialog = f->state->dialog;
    dialog_contents contents = {.captions = captions_of(dialog->kind), .text = dialog->text};
    if (f->screen == SCREEN_PROMPT) contents.entry = frame_find(f, root, DIALOG_ENTRY);
    if (dialog->kind == DIALOG_DELETE)
        contents.yes_disabled = !is_subjects_name(f->state, widget_text(contents.entry));
    uint32_t stack = stack_to_give(f->state);
    if (stack) {
        contents.yes_disabled = !run_amount(f, contents.entry, stack);
        contents.text = arena_format(f->memory, "%s Type how many, from 1 to %u.", dialog->text, stack);
    }
    answer given = run_box(f, root, data, contents);
    if (given)
        frame_send(f,
                   command_of(close_dialog, .yes = given == ANSWER_YES, .text = widget_text(contents.entry)));
}

screen_kind dialog_screen(const app_state *s) {
    if (s->dialog->kind == DIALOG_DELETE || stack_to_give(s)) return SCREEN_PROMPT;
    return captions_of(s->dialog->kind).no ? SCREEN_CONFIRM : SCREEN_MESSAGE;
}

static void run_question(frame *f, element *root, void *data) {
    const question_state *question = f->state->question;
    dialog_contents contents = {.captions = {question->title[0] ? question->title : "Question", "Yes", "No"},
                                .text = question->text,
                                .defaults_to_no = question->binding};
    answer given = run_box(f, root, data, contents);
    if (given) frame_send(f, command_of(answer, .yes = given == ANSWER_YES));
}

typedef struct {
    dialog_box box;
    bool can_log_in;
} refresh_question;

static void run_refresh_question(frame *f, element *root, void *data) {
    refresh_question *self = data;
    bool all = f->state->refresh->all;
    if (f->opened) self->can_log_in = remembered_covers_session(f->state, f->memory);
    dialog_contents contents = {.captions = {"Refresh the characters", "Refresh", "Cancel"},
                                .text = refresh_warning(f->state, all, self->can_log_in, f->memory)};
    answer given = run_box(f, root, &self->box, contents);
    if (given == ANSWER_YES) frame_send(f, command_of(refresh, .all = all, .confirmed = true));
    if (given == ANSWER_NO) frame_send(f, command_of(cancel_refresh, 0));
}

const controller refresh_question_controller = {.size = sizeof(refresh_question),
                                                .run = run_refresh_question};
const controller dialog_controller = {.size = sizeof(dialog_box), .run = run_dialog};
const controller question_controller = {.size = sizeof(dialog_box), .run = run_question};
