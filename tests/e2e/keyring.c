#include "tests/e2e/keyring.h"

#include <stdlib.h>

static void skip_without(const char *program) {
    if (finish(start_program(WORDS("sh", "-c", "command -v \"$0\"", program), NULL)).status) skip();
}

void start_empty_session_bus(void) {
    skip_without("dbus-daemon");
    const char *address = textf("unix:path=%s", in_home("bus"));
    file_path config = scratch_file(
        "bus.conf", textf("<busconfig><type>session</type><listen>%s</listen><policy context='default'>"
                          "<allow own='*'/><allow send_destination='*'/><allow receive_sender='*'/>"
                          "</policy></busconfig>",
                          address));
    process bus = start_program(
        WORDS("dbus-daemon", "--nofork", "--print-address", textf("--config-file=%s", config.text)), NULL);
    await_text(bus.out_path, "\n");
    setenv("DBUS_SESSION_BUS_ADDRESS", address, 1);
}

static const char *call_keyring(const char *method, const char *argument) {
    return finish(start_program(WORDS("dbus-send", "--session", "--print-reply",
                                      "--dest=org.freedesktop.secrets", "/org/freedesktop/secrets",
                                      textf("org.freedesktop.Secret.Service.%s", method), argument),
                                NULL))
        .out;
}

void start_keyring(void) {
    skip_without("gnome-keyring-daemon");
    start_empty_session_bus();
    start_program(WORDS("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets"), "test");
    eventually(strstr(call_keyring("ReadAlias", "string:default"), "collection/login"));
}

void lock_keyring(void) {
    assert_contains(call_keyring("Lock", "array:objpath:/org/freedesktop/secrets/collection/login"),
                    "collection/login");
}
