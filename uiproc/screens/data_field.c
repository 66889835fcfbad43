#include "uiproc/screens/data_field.h"

#include <stdlib.h>

#include "common/dat/locate.h"
#include "uiproc/screens/typed.h"

void data_field_open(frame *f, element *root, data_field *self, const settings *saved) {
    const char *named = f->state->setup->dat_dir;
    self->awaits_setup = !*named;
    widget_set_text(frame_find(f, root, LOGIN_DATA_FOLDER),
                    *named ? named : dat_folder_as_text(saved->dat_dir).text);
}

bool data_field_run(frame *f, element *root, data_field *self) {
    folder_browser *browser = &self->browser;
    element *dialog = frame_find(f, root, FOLDERS_DIALOG);
    element *entry = frame_find(f, root, LOGIN_DATA_FOLDER);
    if (widget_clicked(frame_find(f, root, LOGIN_BROWSE)))
        folder_browser_open(f, browser, dialog, widget_text(entry));
    bool chosen = folder_browser_run(f, dialog, browser);
    if (chosen) widget_set_text(entry, dat_folder_as_text(browser->folder.text).text);
    if (browser->open) f->key = (input_event){0};
    bool changed = chosen || widget_edited(entry);
    const char *named = f->state->setup->dat_dir;
    if (self->awaits_setup && *named && !changed) widget_set_text(entry, named);
    if (*named || changed) self->awaits_setup = false;
    return changed;
}

static bool find_folder(frame *f, const element *entry, const settings *saved, file_path *folder,
                        failure *why) {
    const char *typed = typed_trimmed(f, entry);
    if (!*typed) return dat_locate(NULL, folder, why);
    file_path named = typed_path(f, entry);
    dat_set *set = dat_set_open(named.text, why);
    if (!set) return false;
    dat_set_close(set);
    if (!realpath(dat_folder_on_disk(named.text).text, folder->text)) *folder = named;
    bool is_new = strcmp(typed, f->state->setup->dat_dir) != 0 && strcmp(folder->text, saved->dat_dir) != 0;
    if (is_new)
        frame_send(
            f, command_of(save_setting, .key = "dat_dir", .value = dat_folder_as_text(folder->text).text));
    return true;
}

const char *data_field_accept(frame *f, element *root, const settings *saved, failure *why) {
    element *entry = frame_find(f, root, LOGIN_DATA_FOLDER);
    file_path folder;
    if (find_folder(f, entry, saved, &folder, why))
        return arena_format(f->memory, "%s", dat_folder_as_text(folder.text).text);
    widget_give_focus(entry);
    return NULL;
}
