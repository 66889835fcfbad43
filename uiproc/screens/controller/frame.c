// What a controller can do while it runs.
#include "uiproc/screens/controller/frame.h"

#include "common/base/log.h"
#include "common/base/text.h"

static void report_wrong_id(const frame *f, uint32_t id, const char *fault) {
    failure problem;
    failure_set(&problem, "the %s controller asks for element 0x%08X, which %s",
                screen_layout_of(f->screen)->name, id, fault);
    if (f->host->on_wrong_id) {
        f->host->on_wrong_id(f->host->user, problem.text);
    } else if (!f->host->logged_wrong_id) {
        log_line("%s", problem.text);
        f->host->logged_wrong_id = true;
    }
}

bool frame_has(const frame *f, uint32_t id) {
    bool declared = false;
    for (const needed_element *need = screen_layout_of(f->screen)->needs; need->id; need++) {
        if (need->id != id) continue;
        if (skin_has(f->features, need)) return true;
        declared = true;
    }
    if (!declared) report_wrong_id(f, id, "its screen does not declare");
    return false;
}

element *frame_find(const frame *f, element *container, uint32_t id) {
    if (!frame_has(f, id) || !container) return NULL;
    element *found = element_find(container, id);
    if (!found) report_wrong_id(f, id, "is not in that container");
    return found;
}

void frame_send(frame *f, const message *command) {
    if (f->host->send) f->host->send(f->host->user, command);
    f->host->has_sent = true;
    f->settled = false;
}

bool frame_take_key(frame *f, int key, unsigned modifiers) {
    if (f->key.kind != INPUT_KEY || f->key.key != key || f->key.modifiers != modifiers) return false;
    f->key = (input_event){0};
    return true;
}

void frame_wake_at(frame *f, seconds when) { f->host->wake_at = fmin(f->host->wake_at, when); }

void frame_notify(frame *f, bool error, const char *format, ...) {
    frame_host_add_toast(f->host, error, FORMAT_ARGUMENTS(f->memory, format));
}

void frame_host_add_toast(frame_host *host, bool error, const char *text) {
    if (host->toast_count == TOASTS_SHOWN) {
        host->toast_count--;
        memmove(host->toasts, host->toasts + 1, host->toast_count * sizeof *host->toasts);
    }
    local_toast *added = &host->toasts[host->toast_count];
    *added = (local_toast){.error = error};
    text_copy(added->message.text, sizeof added->message.text, text);
    host->toast_count++;
}

void frame_quit(frame *f) { f->host->quit = true; }

const dat_contract_table *frame_contract_table(const frame *f) {
    dat_set *data = skin_data(f->skin);
    return data ? dat_get_contracts(data, NULL) : NULL;
}
