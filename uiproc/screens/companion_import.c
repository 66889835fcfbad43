#include "uiproc/screens/companion_import.h"

#include "common/dat/folder.h"
#include "common/store/servers_import.h"
#include "common/store/servers_xml.h"
#include "uiproc/screens/controller/present.h"
#include "uiproc/screens/typed.h"

// A download, and ThwargLauncher's own list in the prefixes of Wine and Lutris.
static const char USUAL_PLACES[] =
    "~/{{,Downloads/,Desktop/}{Servers,UserServerList}*.xml,"
    "{.wine,Games/*}/drive_c/users/*/AppData/Roaming/ThwargLauncher/Servers/UserServerList.xml}";

void companion_import_free(import_dialog *self) {
    if (self->open) globfree(&self->found);
    *self = (import_dialog){0};
}

static void show_result(frame *f, element *dialog, uint32_t tone, const char *summary, const char *notes) {
    element *result = frame_find(f, dialog, IMPORT_RESULT);
    present_text_or_hide(result, present_sentence(f, summary));
    widget_set_state(result, tone);
    present_text_or_hide(frame_find(f, dialog, IMPORT_NOTES), notes);
    widget_set_visible(frame_find(f, dialog, IMPORT_FOUND), !*notes);
}

static void choose_found(frame *f, element *dialog, import_dialog *self, size_t index) {
    self->selected = index;
    self->done = false;
    widget_set_text(frame_find(f, dialog, IMPORT_PATH),
                    index == NO_ROW ? "" : dat_folder_as_text(self->found.gl_pathv[index]).text);
    show_result(f, dialog, 0, "", "");
}

void companion_import_open(frame *f, element *dialog, import_dialog *self) {
    companion_import_free(self);
    self->open = true;
    glob(USUAL_PLACES, GLOB_TILDE | GLOB_BRACE, NULL, &self->found);
    choose_found(f, dialog, self, self->found.gl_pathc ? 0 : NO_ROW);
    widget_give_focus(frame_find(f, dialog, IMPORT_PATH));
}

// The outcome is worked out here as statesvc will, to be shown in full.
static bool import_file(frame *f, element *dialog) {
    import_servers_command list;
    known_servers known;
    file_path path;
    failure why;
    if (!typed_file(f, frame_find(f, dialog, IMPORT_PATH), &path, &why) ||
        !servers_xml_read(path.text, &list, f->memory, &why) ||
        !servers_load(&known, NULL, f->memory, &why)) {
        show_result(f, dialog, TONE_BAD, why.text, "");
        return false;
    }
    import_outcome outcome = servers_merge(&known, &list, f->memory);
    if (outcome.added || outcome.moved)
        frame_send(f, &(message){.type = COMMAND_import_servers, .body = &list});
    buffer notes = {0};
    EACH (const char *, note, outcome.notes) {
        if (notes.size) buffer_add_u8(&notes, '\n');
        buffer_add(&notes, *note, strlen(*note));
    }
    buffer_add_u8(&notes, '\0');
    show_result(f, dialog, TONE_GOOD, servers_import_summary(&outcome, f->memory), (const char *)notes.data);
    buffer_free(&notes);
    return true;
}

// True if a list was activated.
static bool run_found(frame *f, element *dialog, import_dialog *self) {
    element *list = frame_find(f, dialog, IMPORT_LIST);
    size_t count = self->found.gl_pathc;
    widget_set_rows(list, count, NULL);
    size_t index;
    bool activated = widget_activated_row(list, &index);
    if (activated || widget_picked_row(list, &index)) choose_found(f, dialog, self, index);
    widget_set_selected_row(list, self->selected);
    EACH_ROW(row, list) {
        file_path path = dat_folder_as_text(self->found.gl_pathv[widget_row_index(row)]);
        const char *slash = strrchr(path.text, '/');
        widget_set_text(frame_find(f, row, ITEM_NAME), slash ? slash + 1 : path.text);
        widget_set_text(frame_find(f, row, ITEM_NOTE), path_parent(path.text).text);
    }
    present_empty_state(frame_find(f, dialog, IMPORT_NONE), !count,
                        "There is no list in Downloads, or in the usual Wine and Lutris places.");
    return activated;
}

bool companion_import_run(frame *f, element *dialog, import_dialog *self) {
    widget_set_visible(dialog, self->open);
    if (!self->open) return false;
    element *path = frame_find(f, dialog, IMPORT_PATH);
    element *accept = frame_find(f, dialog, IMPORT_ACCEPT);
    element *cancel = frame_find(f, dialog, IMPORT_CANCEL);
    if (widget_edited(path)) {
        self->selected = NO_ROW;
        self->done = false;
        show_result(f, dialog, 0, "", "");
    }
    bool activated = run_found(f, dialog, self);
    bool accepted =
        activated || widget_clicked(accept) || widget_submitted(path) || frame_take_key(f, KEY_ENTER, 0);
    bool closes = (accepted && self->done) || widget_clicked(cancel) || frame_take_key(f, KEY_ESCAPE, 0);
    f->key = (input_event){0};
    if (closes) {
        companion_import_free(self);
        widget_set_visible(dialog, false);
        return true;
    }
    if (accepted) self->done = import_file(f, dialog);
    widget_set_text(accept, self->done ? "Done" : "Import");
    widget_set_visible(cancel, !self->done);
    return false;
}
