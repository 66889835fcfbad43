// The control socket in an instance's folder, on which its launcher takes requests from other commands.
// A request is "status" or "restart PROGRAM". The reply is a JSON object: every pid by name, or an "error".
#pragma once

#include "common/base/paths.h"
#include "scripts/cli/supervisor/child.h"

enum { CONTROL_REQUEST_LIMIT = 64 };

typedef struct {
    pid_t launcher;
    pid_t children[CHILD_KINDS]; // 0 for one that is not running
} control_pids;

// Sends a request and waits for the reply.
bool control_request(const char *request, seconds deadline, control_pids *out, failure *why);

// -1 if there is no launcher, and 0 if it runs in another pid namespace.
pid_t control_launcher_pid(void);

// The launcher's side.

// Listens in the open folder `folder_fd`. Returns the socket, or -1 with errno set.
int control_listen(int folder_fd);

// Where that socket is.
file_path control_socket_path(const char *folder);

// Each of these closes `client`.
void control_reply(int client, const control_pids *pids);
void control_reply_error(int client, const char *error);
