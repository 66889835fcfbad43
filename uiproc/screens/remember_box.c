#include "uiproc/screens/remember_box.h"

#include "common/store/remembered.h"

bool remember_box_knows(const remember_box *box, const char *address, const char *account) {
    return address && remembered_find(&box->remembered, address, account);
}

void remember_box_forget(frame *f, const remember_box *box, const char *address, const char *account) {
    if (remember_box_knows(box, address, account))
        frame_send(f, command_of(forget_password, .address = address, .account = account));
}

void remember_box_run(frame *f, element *root, remember_box *box, const char *address, const char *account) {
    if (f->opened || box->keyring_version != f->state->versions[PART_keyring]) {
        box->keyring_version = f->state->versions[PART_keyring];
        arena_reset(&box->memory);
        box->remembered = remembered_load(&box->memory);
    }
    bool known = remember_box_knows(box, address, account);
    if (widget_clicked(frame_find(f, root, LOGIN_REMEMBER))) {
        f->host->remember_password = !known && !f->host->remember_password;
        remember_box_forget(f, box, address, account);
    }
    widget_set_icon(frame_find(f, root, LOGIN_REMEMBER_MARK),
                    known || f->host->remember_password ? ICON_CHECK : ICON_NONE);
    element_edit(frame_find(f, root, LOGIN_PASSWORD))->placeholder = known ? "Remembered" : "";
}
