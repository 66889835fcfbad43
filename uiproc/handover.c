#include "uiproc/handover.h"

#include "common/base/files.h"
#include "common/base/log.h"
#include "proto/bus/typed_text.h"
#include "uiproc/skin/ids/screens.h"
#include "uiproc/widgets/kept.h"

// Text can change what a list holds, or open something that has text and lists of its own.
enum { RESTORE_PASSES = 2 };

handover handover_open(const char *path) {
    return (handover){.path = path, .left = path ? json_load_file(path, 0, NULL) : NULL};
}

void handover_close(handover *h) {
    json_decref(h->left);
    buffer_free(&h->written);
}

static json_int_t number_left(const handover *h, const char *key) {
    return json_integer_value(json_object_get(h->left, key));
}

void handover_read_place(const handover *h, window_place *where) {
    if (number_left(h, "width") <= 0 || number_left(h, "height") <= 0) return;
    *where = (window_place){.size = {(int)number_left(h, "width"), (int)number_left(h, "height")},
                            .positioned = json_object_get(h->left, "x") != NULL,
                            .x = (int)number_left(h, "x"),
                            .y = (int)number_left(h, "y")};
}

void handover_restore(handover *h, bus_ui *shown, ui_input input) {
    if (!h->left || !bus_connected(shown->bus)) return;
    const connection_state *c = bus_state(shown->bus)->connection;
    bool same_screen =
        number_left(h, "session") == c->session && number_left(h, "generation") == c->generation;
    input.event_count = 0;
    for (int pass = 0; same_screen && pass < RESTORE_PASSES; pass++) {
        bus_ui_run(shown, input);
        kept_restore(ui_root_element(shown->ui), json_object_get(h->left, "elements"));
    }
    json_decref(h->left);
    h->left = NULL;
}

static bool holds_password(uint32_t id, const char *text) {
    if (id == LOGIN_ACCOUNT) return typed_text_account_length(text, strlen(text)) < strlen(text);
    return typed_text_password_arguments(text) != NULL;
}

static void write_file(buffer *out, const bus_ui *shown, const window *w) {
    const connection_state *c = bus_state(shown->bus)->connection;
    json_writer json = json_writer_open(out, JSON_STYLE_COMPACT);
    json_write_object(&json, NULL);
    json_write_integer(&json, "width", w->width);
    json_write_integer(&json, "height", w->height);
    if (!w->wayland_surface) {
        json_write_integer(&json, "x", w->x);
        json_write_integer(&json, "y", w->y);
    }
    json_write_integer(&json, "session", c->session);
    json_write_integer(&json, "generation", c->generation);
    kept_write(&json, "elements", ui_root_element(shown->ui), holds_password);
    json_write_object_end(&json);
    json_writer_close(&json);
}

void handover_save(handover *h, const bus_ui *shown, const window *w) {
    if (!h->path || h->left) return;
    buffer text = {0};
    write_file(&text, shown, w);
    bool same = text.size == h->written.size && memcmp(text.data, h->written.data, text.size) == 0;
    buffer_free(&h->written);
    h->written = text;
    if (same || !file_exists(path_parent(h->path).text)) return; // a runtime folder that has gone stays gone
    failure why;
    if (!file_replace_unflushed(h->path, buffer_span(&text), &why)) log_line("%s", why.text);
}
