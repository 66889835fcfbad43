// The state's dialog, and the server's question.
#include <stdlib.h>

#include "common/base/text.h"
#include "uiproc/screens/parts.h"
#include "uiproc/skin/theme.h"

typedef struct {
    const char *title, *yes, *no;
    bool destroys;
} wording;

static const wording WORDINGS[] = {
    [DIALOG_MESSAGE] = {"Notice", "OK"},
    [DIALOG_POPUP] = {"Message", "OK"},
    [DIALOG_HELP] = {"Help", "OK"},
    [DIALOG_DELETE] = {"Delete character", "Delete", "Cancel", .destroys = true},
    [DIALOG_ABANDON] = {"Abandon contract", "Abandon", "Keep", .destroys = true},
    [DIALOG_GIVE] = {"Give item", "Give", "Cancel"},
    [DIALOG_EXIT_CREATION] = {"Leave creation", "Yes", "No", .destroys = true},
    [DIALOG_RANDOMIZE] = {"Start again at random", "Yes", "No"},
    [DIALOG_UNSPENT_CREDITS] = {"Unspent credits", "Yes", "No"},
};

typedef enum { NO_ANSWER, ANSWER_NO, ANSWER_YES } answer;

typedef struct {
    bool answered;
    bool interrupted; // it opened while the player was typing, whose Enter was meant for something else
} dialog_box;

static answer run_box(frame *f, element *root, dialog_box *own, wording words, const char *text,
                      bool yes_allowed) {
    element *yes = element_find(root, words.no ? CONFIRM_YES : MESSAGE_OK),
            *no = element_find(root, CONFIRM_NO);
    element *title = element_find(root, DIALOG_TITLE);
    widget_set_text(title, words.title);
    widget_set_text(element_find(root, DIALOG_TEXT), text);
    // Retail's dialogs have no title to say what Yes does, and buttons only wide enough for it.
    widget_set_text(yes, title || !words.no ? words.yes : "Yes");
    widget_set_text(no, title ? words.no : "No");
    if (title && words.destroys) element_edit(yes)->style = &STYLE_DANGER;
    widget_set_enabled(yes, yes_allowed);
    if (f->opened)
        widget_give_focus(
            widget_is_visible(element_find(root, DIALOG_ENTRY)) ? element_find(root, DIALOG_ENTRY) : yes);

    if (f->key.kind == INPUT_TEXT) own->interrupted = true;
    bool entered = !f->key.repeat && took_key(f, KEY_ENTER, 0);
    if (entered && own->interrupted) entered = own->interrupted = false;
    answer given = NO_ANSWER;
    if (yes_allowed && (widget_clicked(yes) || entered || widget_submitted(element_find(root, DIALOG_ENTRY))))
        given = ANSWER_YES;
    if (widget_clicked(no) || took_key(f, KEY_ESCAPE, 0)) given = ANSWER_NO;

    if (f->settled) own->answered = false;
    if (own->answered) return NO_ANSWER;
    own->answered = given != NO_ANSWER;
    return given;
}

static bool names_subject(const app_state *s, const char *typed) {
    EACH (const character, c, s->roster->characters) {
        if (c->id == s->dialog->subject) return text_compare_folded(c->name, typed) == 0;
    }
    return false;
}

// How many the player holds of what the dialog offers to give; 0 unless that is several.
static uint32_t stack_to_give(const app_state *s) {
    const world_object *item =
        s->dialog->kind == DIALOG_GIVE ? state_find(s, PART_objects, s->dialog->subject) : NULL;
    return item && item->stack > 1 ? item->stack : 0;
}

// The whole stack unless another number is typed. Returns whether the entry holds one that can be given.
static bool run_amount(frame *f, element *entry, uint32_t stack) {
    element_edit(entry)->placeholder = "How many";
    widget_set_entry_rules(
        entry, (entry_rules){.accepts = widget_is_digit, .max_characters = sizeof "999999999" - 1});
    if (f->opened) widget_set_textf(entry, "%u", stack);
    unsigned long amount = strtoul(widget_text(entry), NULL, 10);
    return amount >= 1 && amount <= stack;
}

static void run_dialog(frame *f, element *root, void *own) {
    const dialog_state *dialog = f->state->dialog;
    element *entry = element_find(root, DIALOG_ENTRY);
    uint32_t stack = stack_to_give(f->state);
    const char *text = dialog->text;
    bool ready = true;
    if (dialog->kind == DIALOG_DELETE) ready = names_subject(f->state, widget_text(entry));
    if (stack) {
        ready = run_amount(f, entry, stack);
        text = arena_format(f->memory, "%s Type how many, from 1 to %u.", text, stack);
    }
    widget_set_visible(entry, dialog->kind == DIALOG_DELETE || stack);
    answer given = run_box(f, root, own, WORDINGS[dialog->kind], text, ready);
    if (given)
        send_command(f, command_of(close_dialog, .yes = given == ANSWER_YES,
                                   .text = widget_is_visible(entry) ? widget_text(entry) : ""));
}

screen_kind screen_of_dialog(const app_state *s) {
    if (s->dialog->kind == DIALOG_DELETE || stack_to_give(s)) return SCREEN_TYPE_TO_CONFIRM;
    return s->dialog->kind <= DIALOG_HELP ? SCREEN_MESSAGE : SCREEN_CONFIRM;
}

static void run_question(frame *f, element *root, void *own) {
    answer given = run_box(f, root, own, (wording){"Question", "Yes", "No"}, f->state->question->text, true);
    if (given) send_command(f, command_of(answer, .yes = given == ANSWER_YES));
}

const controller dialog_controller = {sizeof(dialog_box), run_dialog};
const controller question_controller = {sizeof(dialog_box), run_question};
