// The interface attached to the bus.
#include "uiproc/bus_ui.h"

#include <stdlib.h>

#include "common/base/files.h"

static void take_reply(void *user, message_type command, const bus_reply *reply) {
    (void)command;
    bus_ui *s = user;
    s->news++;
    if (reply->refused != REFUSAL_NONE) ui_refused(s->ui, reply->reason);
}

static void send_command(void *user, const message *command) {
    bus_ui *s = user;
    if (!s->read_only) bus_send(s->bus, command);
}

bool bus_ui_connect(bus_ui *s, failure *why) {
    *s = (bus_ui){.bus = bus_open(&(bus_client_desc){.user = s, .on_reply = take_reply}, why)};
    return s->bus;
}

bool bus_ui_start(bus_ui *s, const options *given, input_clipboard clipboard, failure *why) {
    s->elements_path = given->elements;
    s->lists_overlay = given->overlay;
    s->fonts = font_library_open(why);
    if (!s->fonts) return false;
    ui_desc desc = {.fonts = s->fonts,
                    .clipboard = clipboard,
                    .user = s,
                    .send = send_command,
                    .overrides_skin = given->own_skin,
                    .skin = given->skin,
                    .paints_in_background = !given->screenshot};
    s->ui = ui_new(&desc);
    s->overlay = overlay_ui_new(&desc, s->ui);
    return true;
}

void bus_ui_close(bus_ui *s) {
    overlay_ui_free(s->overlay);
    if (s->ui) ui_free(s->ui);
    if (s->bus) bus_close(s->bus);
    font_library_close(s->fonts);
    free(s->elements);
}

static ui_input with_state(const bus_ui *s, ui_input input) {
    input.state = bus_state(s->bus);
    input.connected = bus_connected(s->bus);
    input.unanswered = bus_unanswered(s->bus);
    input.now = clock_now();
    return input;
}

ui_output bus_ui_run(bus_ui *s, ui_input input) {
    input = with_state(s, input);

    return ui_run(s->ui, &input);
}

overlay_output bus_ui_run_overlay(bus_ui *s, ui_input input, bool on_wayland) {
    input = with_state(s, input);
    return overlay_ui_run(s->overlay, &input, on_wayland);
}

bool bus_ui_save_elements(bus_ui *s, failure *why) {
    if (!s->elements_path) return true;
    char *text = s->lists_overlay ? overlay_ui_elements(s->overlay) : ui_elements(s->ui);
    bool same = s->elements && strcmp(s->elements, text) == 0;
    free(s->elements);
    s->elements = text;
    return same || file_replace(s->elements_path, (span){(const uint8_t *)text, strlen(text)}, why);
}
