#include "uiproc/screens/board/form.h"

#include "common/rules/duration.h"
#include "common/store/ledger_edits.h"
#include "common/store/quest_names.h"
#include "uiproc/screens/board/words.h"
#include "uiproc/screens/controller/present.h"
#include "uiproc/screens/typed.h"

static const uint32_t ENTRIES[] = {FORM_NAME, FORM_WAIT, FORM_PATH};

void form_close(board_form *form) {
    free(form->server);
    *form = (board_form){0};
}

typedef struct {
    form_kind kind;
    const char *title, *text, *accept;
    uint32_t focus;
} form_desc;

static void open_form(frame *f, board_form *form, element *root, const form_desc *desc) {
    form_close(form);
    form->kind = desc->kind;
    widget_set_visible(frame_find(f, root, FORM_DIALOG), true);
    widget_set_text(frame_find(f, root, FORM_TITLE), desc->title);
    present_text_or_hide(frame_find(f, root, FORM_TEXT), desc->text);
    widget_set_text(frame_find(f, root, FORM_ACCEPT), desc->accept);
    widget_set_visible(frame_find(f, root, FORM_NAME_FIELD), desc->focus == FORM_NAME);
    widget_set_visible(frame_find(f, root, FORM_WAIT_FIELD), desc->kind == FORM_ADD_TIMER);
    widget_set_visible(frame_find(f, root, FORM_PATH_FIELD), desc->kind == FORM_IMPORT);
    widget_set_visible(frame_find(f, root, FORM_OWNER_FIELD), false);
    widget_set_visible(frame_find(f, root, FORM_PROBLEM), false);
    for (size_t i = 0; i < COUNT_OF(ENTRIES); i++) widget_set_text(frame_find(f, root, ENTRIES[i]), "");
    widget_set_entry_rules(frame_find(f, root, FORM_NAME), (entry_rules){.max_characters = TIMER_NAME_LIMIT});
    widget_give_focus(frame_find(f, root, desc->focus));
}

static void keep_character(board_form *form, const ledger_character *c) {
    form->server = memory_copy_text(c->server);
    form->character = c->id;
}

void form_ask_to_forget(frame *f, board_form *form, element *root, const ledger_character *c) {
    open_form(f, form, root,
              &(form_desc){.kind = FORM_FORGET,
                           .title = arena_format(f->memory, "Forget %s of %s?", c->name,
                                                 frame_server_name(f, c->server)),
                           .text = "Its timers and history go too. The character is untouched, and is listed "
                                   "again when it next plays.",
                           .accept = "Forget",
                           .focus = FORM_ACCEPT});
    keep_character(form, c);
}

void form_add_timer(frame *f, board_form *form, element *root, const ledger_character *owner) {
    open_form(
        f, form, root,
        &(form_desc){
            .kind = FORM_ADD_TIMER, .title = "Add a timer", .text = "", .accept = "Add", .focus = FORM_NAME});
    form->for_nobody = !owner || !owner->id;
    if (form->for_nobody) return;
    keep_character(form, owner);
    widget_set_visible(frame_find(f, root, FORM_OWNER_FIELD), true);
    widget_set_text(frame_find(f, root, FORM_FOR_CHARACTER), owner->name);
}

void form_rename_timer(frame *f, board_form *form, element *root, const ledger_row *timer) {
    open_form(f, form, root,
              &(form_desc){.kind = FORM_RENAME_TIMER,
                           .title = "Rename the timer",
                           .text = "",
                           .accept = "Rename",
                           .focus = FORM_NAME});
    form->timer = timer->id;
    element *name = frame_find(f, root, FORM_NAME);
    widget_set_text(name, timer->quest->name);
    widget_give_focus(name); // which selects the text
}

void form_ask_to_remove_timer(frame *f, board_form *form, element *root, const ledger_row *timer) {
    const ledger_character *c = timer->character;
    open_form(f, form, root,
              &(form_desc){.kind = FORM_REMOVE_TIMER,
                           .title = "Remove this timer?",
                           .text = arena_format(f->memory, "%s%s%s", timer->quest->name,
                                                c->id ? ", for " : "", c->name),
                           .accept = "Remove",
                           .focus = FORM_ACCEPT});
    form->timer = timer->id;
}

void form_import_names(frame *f, board_form *form, element *root) {
    open_form(f, form, root,
              &(form_desc){.kind = FORM_IMPORT,
                           .title = "Import quest names",
                           .text = "The quests.csv of Oracle of Dereth gives flags the names that players "
                                   "use, and links to their pages.",
                           .accept = "Import",
                           .focus = FORM_PATH});
}

static bool send_edit(frame *f, const message *edit, failure *why) {
    if (!ledger_edits_check(edit, why)) return false;
    frame_send(f, edit);
    return true;
}

static bool add_timer(frame *f, const board_form *form, element *root, failure *why) {
    element *entry = frame_find(f, root, FORM_WAIT);
    const char *name = typed_trimmed(f, frame_find(f, root, FORM_NAME));
    seconds wait;
    element *at_fault = *name ? entry : frame_find(f, root, FORM_NAME);
    if (!widget_has_focus(at_fault)) widget_give_focus(at_fault);
    if (!*name) return failed(why, "type a name for the timer");
    if (!*typed_trimmed(f, entry)) return failed(why, "type how long it runs, such as 20h");
    if (!duration_parse(widget_text(entry), &wait, why)) return false;
    return send_edit(f,
                     command_of(add_timer, .name = name, .ready_at = words_wall_time(f) + wait,
                                .server = form->for_nobody ? "" : form->server,
                                .character = form->for_nobody ? 0 : form->character),
                     why);
}

static bool import_names(frame *f, element *root, failure *why) {
    file_path path;
    quest_names_file file;
    if (!typed_file(f, frame_find(f, root, FORM_PATH), &path, why)) return false;
    if (!quest_names_read(path.text, &file, f->memory, why)) return false;
    if (!send_edit(f, &(message){.type = COMMAND_import_quest_names, .body = &file.names}, why)) return false;
    frame_notify(f, false, "%s", present_sentence(f, file.summary));
    return true;
}

static bool carry_out(frame *f, const board_form *form, element *root, failure *why) {
    const char *name = typed_trimmed(f, frame_find(f, root, FORM_NAME));
    switch (form->kind) {
    case FORM_FORGET:
        return send_edit(f, command_of(forget_character, .server = form->server, .id = form->character), why);
    case FORM_ADD_TIMER: return add_timer(f, form, root, why);
    case FORM_RENAME_TIMER:
        return send_edit(f, command_of(rename_timer, .id = form->timer, .name = name), why);
    case FORM_REMOVE_TIMER: return send_edit(f, command_of(remove_timer, .id = form->timer), why);
    case FORM_IMPORT: return import_names(f, root, why);
    case FORM_CLOSED: break;
    }
    return true;
}

static void run_owner(frame *f, board_form *form, element *root) {
    element *owner = frame_find(f, root, FORM_FOR_CHARACTER), *nobody = frame_find(f, root, FORM_FOR_NOBODY);
    if (widget_clicked(owner)) form->for_nobody = false;
    if (widget_clicked(nobody)) form->for_nobody = true;
    widget_set_selected(owner, !form->for_nobody);
    widget_set_selected(nobody, form->for_nobody);
}

// Enter after a new timer's name goes on to its wait.
static bool is_submitted(frame *f, const board_form *form, element *root) {
    element *wait = frame_find(f, root, FORM_WAIT);
    if (form->kind == FORM_ADD_TIMER && widget_submitted(frame_find(f, root, FORM_NAME)) &&
        !*widget_text(wait)) {
        widget_give_focus(wait);
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(ENTRIES); i++)
        if (widget_submitted(frame_find(f, root, ENTRIES[i]))) return true;
    return present_pressed(f, frame_find(f, root, FORM_ACCEPT), KEY_ENTER, 0);
}

void form_run(frame *f, board_form *form, element *root) {
    if (form->kind != FORM_CLOSED) {
        element *problem = frame_find(f, root, FORM_PROBLEM);
        run_owner(f, form, root);
        for (size_t i = 0; i < COUNT_OF(ENTRIES); i++)
            if (widget_edited(frame_find(f, root, ENTRIES[i]))) widget_set_visible(problem, false);
        bool done = widget_clicked(frame_find(f, root, FORM_CANCEL)) || frame_take_key(f, KEY_ESCAPE, 0);
        if (is_submitted(f, form, root)) {
            failure why = {0};
            done = carry_out(f, form, root, &why);
            present_text_or_hide(problem, present_sentence(f, why.text));
        }
        if (done) form_close(form);
    }
    widget_set_visible(frame_find(f, root, FORM_DIALOG), form->kind != FORM_CLOSED);
}
