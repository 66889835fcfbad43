#include "scripts/cli/supervisor/control.h"

#include <fcntl.h>
#include <jansson.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/base/instance.h"
#include "common/base/waker.h"
#include "proto/bus/json_writer.h"
#include "scripts/cli/supervisor/environment.h"

enum { REPLY_LIMIT = 4096, BACKLOG = 128 };

#define SOCKET_NAME "launcher.sock"

file_path control_socket_path(const char *folder) { return path_format("%s/" SOCKET_NAME, folder); }

// The address goes through the folder's descriptor, as the folder's own path may be too long for a socket.
static struct sockaddr_un address_in(int folder_fd) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/" SOCKET_NAME, folder_fd);
    return address;
}

static int open_socket(void) { return socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0); }

int control_listen(int folder_fd) {
    struct sockaddr_un address = address_in(folder_fd);
    int fd = open_socket();
    int result = bind(fd, (struct sockaddr *)&address, sizeof address);
    if (result == 0) result = listen(fd, BACKLOG);
    if (result == 0) return fd;
    close(fd);
    return -1;
}

static int connect_to_launcher(void) {
    file_path folder;
    if (!instance_folder(&folder, NULL)) return -1;
    int folder_fd = open(folder.text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder_fd < 0) return -1;
    struct sockaddr_un address = address_in(folder_fd);
    int fd = open_socket();
    int result = connect(fd, (struct sockaddr *)&address, sizeof address);
    close(folder_fd);
    if (result == 0) return fd;
    close(fd);
    return -1;
}

static bool read_reply(const json_t *reply, control_status *out, failure *why) {
    const char *error = json_string_value(json_object_get(reply, "error"));
    if (error) return failed(why, "%s", error);
    out->launcher = (pid_t)json_integer_value(json_object_get(reply, "launcher"));
    for (child_kind kind = 0; kind < CHILD_KINDS; kind++)
        out->children[kind] = (pid_t)json_integer_value(json_object_get(reply, child_names[kind]));
    out->stale = (unsigned)json_integer_value(json_object_get(reply, "stale"));
    out->launcher_stale = json_is_true(json_object_get(reply, "launcher_stale"));
    out->games = (size_t)json_integer_value(json_object_get(reply, "games"));
    out->lingering = json_is_true(json_object_get(reply, "lingering"));
    out->stopping = json_is_true(json_object_get(reply, "stopping"));
    return true;
}

static bool exchange(span request, seconds deadline, control_status *out, failure *why) {
    int fd = connect_to_launcher();
    if (fd < 0)
        return failed(why, "instance '%s' has no launcher: its programs were started by hand",
                      instance_name());
    send(fd, request.data, request.size, MSG_NOSIGNAL);
    bool in_time = waker_wait_for(fd, deadline);
    char text[REPLY_LIMIT];
    ssize_t size = recv(fd, text, sizeof text, 0);
    close(fd);

    json_t *reply = size > 0 ? json_loadb(text, (size_t)size, 0, NULL) : NULL;
    if (!reply)
        return failed(why, "%s", in_time ? "Arwic has stopped" : "the launcher did not answer in time");
    bool succeeded = read_reply(reply, out, why);
    json_decref(reply);
    return succeeded;
}

bool control_request(const char *request, seconds deadline, control_status *out, failure *why) {
    return exchange((span){(const uint8_t *)request, strlen(request)}, deadline, out, why);
}

bool control_restart(child_kind kind, seconds deadline, failure *why) {
    file_path words = path_format("restart %s", child_names[kind]);
    buffer request = {0};
    buffer_add(&request, words.text, strlen(words.text) + 1);
    environment_pack(&request);
    bool restarted = false;
    if (request.size > CONTROL_REQUEST_LIMIT)
        failure_set(why, "the environment is too large to pass on: over %d KB", CONTROL_REQUEST_LIMIT >> 10);
    else
        restarted = exchange((span){request.data, request.size - 1}, deadline, &(control_status){0}, why);
    buffer_free(&request);
    return restarted;
}

control_status control_ask_status(seconds deadline) {
    control_status status = {0};
    control_request("status", fmin(deadline, clock_now() + CONTROL_PATIENCE), &status, NULL);
    return status;
}

void control_offer_window(void) {
    static const char request[] = "window";
    int fd = connect_to_launcher();
    if (fd < 0) return;
    send(fd, request, strlen(request), MSG_NOSIGNAL);
    fcntl(fd, F_SETFD, 0);
}

pid_t control_peer(int fd) {
    struct ucred peer = {0};
    getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer});
    return peer.pid;
}

pid_t control_launcher_pid(void) {
    int fd = connect_to_launcher();
    if (fd < 0) return -1;
    pid_t pid = control_peer(fd);
    close(fd);
    return pid;
}

// Sends the error if there is one, and otherwise the status.
static void send_reply(int client, const control_status *status, const char *error) {
    buffer text = {0};
    json_writer json = json_writer_open(&text, JSON_STYLE_COMPACT);
    json_write_object(&json, NULL);
    if (error) {
        json_write_text(&json, "error", error);
    } else {
        json_write_integer(&json, "launcher", status->launcher);
        for (child_kind kind = 0; kind < CHILD_KINDS; kind++)
            json_write_integer(&json, child_names[kind], status->children[kind]);
        json_write_integer(&json, "stale", status->stale);
        json_write_bool(&json, "launcher_stale", status->launcher_stale);
        json_write_integer(&json, "games", (int64_t)status->games);
        json_write_bool(&json, "lingering", status->lingering);
        json_write_bool(&json, "stopping", status->stopping);
    }
    json_write_object_end(&json);
    json_writer_close(&json);
    send(client, text.data, text.size, MSG_NOSIGNAL | MSG_DONTWAIT);
    buffer_free(&text);
    close(client);
}

void control_reply(int client, const control_status *status) { send_reply(client, status, NULL); }

void control_reply_error(int client, const char *error) { send_reply(client, &(control_status){0}, error); }
