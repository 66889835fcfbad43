#include "scripts/notifier/desktop.h"

#include <dbus/dbus.h>
#include <poll.h>
#include <stdlib.h>

#include "common/base/bytes.h"
#include "common/base/clock.h"
#include "common/base/paths.h"
#include "common/store/notifier_setting.h"

#define DAEMON "org.freedesktop.Notifications"
#define DAEMON_PATH "/org/freedesktop/Notifications"
#define BACKGROUND_NAME "org.arwic.Notifier"

static const seconds QUESTION_PATIENCE = 30;
static const seconds STOP_PATIENCE = 1; // for an answer that is still due when a stop signal comes

// The connection.

static DBusHandlerResult on_message(DBusConnection *connection, DBusMessage *m, void *user) {
    (void)connection;
    desktop *d = user;
    const char *name = "";
    const char *old_owner = "";
    const char *new_owner = "";
    if (!dbus_message_has_sender(m, DBUS_SERVICE_DBUS)) return DBUS_HANDLER_RESULT_NOT_YET_HANDLED;
    if (dbus_message_is_signal(m, DBUS_INTERFACE_DBUS, "NameLost")) d->replaced = true;
    if (dbus_message_is_signal(m, DBUS_INTERFACE_DBUS, "NameOwnerChanged"))
        dbus_message_get_args(m, NULL, DBUS_TYPE_STRING, &name, DBUS_TYPE_STRING, &old_owner,
                              DBUS_TYPE_STRING, &new_owner, DBUS_TYPE_INVALID);
    if (new_owner[0]) d->daemon_started = true;
    return DBUS_HANDLER_RESULT_NOT_YET_HANDLED;
}

// libdbus's own search would launch a bus where there is none.
static file_path bus_address(void) {
    const char *given = getenv("DBUS_SESSION_BUS_ADDRESS");
    if (given && given[0]) return path_format("%s", given);
    char *folder = dbus_address_escape_value(path_from_variable("XDG_RUNTIME_DIR"));
    file_path address = path_format("unix:path=%s/bus", folder);
    dbus_free(folder);
    return address;
}

bool desktop_open(desktop *d, int stop_signals, failure *why) {
    *d = (desktop){.stop_signals = stop_signals};
    if (!notifier_setting_check_bus(why)) return false;
    DBusError error = DBUS_ERROR_INIT;
    d->connection = dbus_connection_open_private(bus_address().text, &error);
    if (d->connection && dbus_bus_register(d->connection, &error))
        dbus_bus_add_match(d->connection,
                           "type=signal,sender=" DBUS_SERVICE_DBUS ",member=NameOwnerChanged,arg0=" DAEMON,
                           &error);
    if (dbus_error_is_set(&error)) {
        failure_set(why, "notifications need a D-Bus session bus, and it cannot be reached: %s",
                    error.message);
        dbus_error_free(&error);
        desktop_close(d);
        return false;
    }
    dbus_connection_add_filter(d->connection, on_message, d, NULL);
    dbus_connection_get_unix_fd(d->connection, &d->fd);
    return true;
}

void desktop_close(desktop *d) {
    if (!d->connection) return;
    dbus_connection_close(d->connection);
    dbus_connection_unref(d->connection);
    d->connection = NULL;
}

void desktop_pump(desktop *d) {
    dbus_connection_read_write(d->connection, 0);
    while (dbus_connection_dispatch(d->connection) == DBUS_DISPATCH_DATA_REMAINS) continue;
    dbus_connection_flush(d->connection);
    d->disconnected = !dbus_connection_get_is_connected(d->connection);
}

void desktop_take_over(desktop *d) {
    dbus_bus_request_name(d->connection, BACKGROUND_NAME,
                          DBUS_NAME_FLAG_ALLOW_REPLACEMENT | DBUS_NAME_FLAG_REPLACE_EXISTING |
                              DBUS_NAME_FLAG_DO_NOT_QUEUE,
                          NULL);
}

// Calls.

static void await_reply(desktop *d, DBusPendingCall *pending, seconds deadline) {
    struct pollfd fds[] = {{.fd = d->fd, .events = POLLIN}, {.fd = d->stop_signals, .events = POLLIN}};
    for (;;) {
        desktop_pump(d);
        if (dbus_pending_call_get_completed(pending) || d->disconnected || clock_now() >= deadline) return;
        poll(fds, 2, clock_poll_ms(deadline));
        if (!fds[1].revents) continue;
        deadline = fmin(deadline, clock_now() + STOP_PATIENCE);
        fds[1].fd = -1;
    }
}

// Takes `request`. The caller releases the reply, which is NULL on failure.
static DBusMessage *call(desktop *d, DBusMessage *request, seconds patience, failure *why) {
    DBusPendingCall *pending = NULL;
    DBusMessage *reply = NULL;
    dbus_connection_send_with_reply(d->connection, request, &pending, DBUS_TIMEOUT_INFINITE);
    dbus_message_unref(request);
    if (pending) {
        await_reply(d, pending, clock_now() + patience);
        if (dbus_pending_call_get_completed(pending))
            reply = dbus_pending_call_steal_reply(pending);
        else
            dbus_pending_call_cancel(pending);
        dbus_pending_call_unref(pending);
    }
    DBusError error = DBUS_ERROR_INIT;
    if (!reply) failure_set(why, "the notification daemon does not answer");
    if (!reply || !dbus_set_error_from_message(&error, reply)) return reply;
    failure_set(why, "the notification daemon failed: %s", error.message);
    dbus_error_free(&error);
    dbus_message_unref(reply);
    return NULL;
}

// Takes a reply that is a list of strings.
static bool reply_lists(DBusMessage *reply, const char *wanted) {
    char **items = NULL;
    int count = 0;
    dbus_message_get_args(reply, NULL, DBUS_TYPE_ARRAY, DBUS_TYPE_STRING, &items, &count, DBUS_TYPE_INVALID);
    bool found = false;
    for (int i = 0; i < count && !found; i++) found = strcmp(items[i], wanted) == 0;
    dbus_free_string_array(items);
    dbus_message_unref(reply);
    return found;
}

static bool bus_lists_daemon(desktop *d, const char *method) {
    DBusMessage *request =
        dbus_message_new_method_call(DBUS_SERVICE_DBUS, DBUS_PATH_DBUS, DBUS_INTERFACE_DBUS, method);
    DBusMessage *reply = call(d, request, QUESTION_PATIENCE, NULL);
    return reply && reply_lists(reply, DAEMON);
}

bool desktop_check_daemon(desktop *d, failure *why) {
    if (bus_lists_daemon(d, "ListNames")) return true;
    if (bus_lists_daemon(d, "ListActivatableNames")) return true;
    return failed(why, "no notification daemon is running; notifications wait until one starts");
}

// Notifications.

static buffer body_text(const char *text, bool as_markup) {
    buffer out = {0};
    for (; *text; text++) {
        const char *entity = *text == '&' ? "&amp;" : *text == '<' ? "&lt;" : *text == '>' ? "&gt;" : NULL;
        if (entity && as_markup)
            buffer_add(&out, entity, strlen(entity));
        else
            buffer_add(&out, text, 1);
    }
    buffer_add_u8(&out, '\0');
    return out;
}

// The hint that lets the desktop group Arwic's notifications, and offer its own settings for them.
static void append_hints(DBusMessage *m) {
    const char *key = "desktop-entry";
    const char *value = "arwic";
    DBusMessageIter arguments, hints, hint, variant;
    dbus_message_iter_init_append(m, &arguments);
    dbus_message_iter_open_container(&arguments, DBUS_TYPE_ARRAY, "{sv}", &hints);
    dbus_message_iter_open_container(&hints, DBUS_TYPE_DICT_ENTRY, NULL, &hint);
    dbus_message_iter_append_basic(&hint, DBUS_TYPE_STRING, (const void *)&key);
    dbus_message_iter_open_container(&hint, DBUS_TYPE_VARIANT, "s", &variant);
    dbus_message_iter_append_basic(&variant, DBUS_TYPE_STRING, (const void *)&value);
    dbus_message_iter_close_container(&hint, &variant);
    dbus_message_iter_close_container(&hints, &hint);
    dbus_message_iter_close_container(&arguments, &hints);
}

static DBusMessage *notify_request(const char *title, const char *body) {
    const char *application = "Arwic";
    const char *icon = "arwic";
    const char **actions = NULL;
    dbus_uint32_t replaces = 0;
    dbus_int32_t default_duration = -1;
    DBusMessage *m = dbus_message_new_method_call(DAEMON, DAEMON_PATH, DAEMON, "Notify");
    dbus_message_append_args(m, DBUS_TYPE_STRING, &application, DBUS_TYPE_UINT32, &replaces, DBUS_TYPE_STRING,
                             &icon, DBUS_TYPE_STRING, &title, DBUS_TYPE_STRING, &body, DBUS_TYPE_ARRAY,
                             DBUS_TYPE_STRING, &actions, 0, DBUS_TYPE_INVALID);
    append_hints(m);
    dbus_message_append_args(m, DBUS_TYPE_INT32, &default_duration, DBUS_TYPE_INVALID);
    return m;
}

// A daemon that stalls still shows the notification when it recovers, so sending it again after a timeout
// would show it twice. If the daemon dies instead, the bus answers for it.
bool desktop_notify(desktop *d, const char *title, const char *body, failure *why) {
    DBusMessage *question = dbus_message_new_method_call(DAEMON, DAEMON_PATH, DAEMON, "GetCapabilities");
    DBusMessage *capabilities = call(d, question, QUESTION_PATIENCE, why);
    if (!capabilities) return false;
    buffer text = body_text(body, reply_lists(capabilities, "body-markup"));
    DBusMessage *reply = call(d, notify_request(title, (const char *)text.data), NEVER, why);
    buffer_free(&text);
    if (reply) dbus_message_unref(reply);
    return reply != NULL;
}
