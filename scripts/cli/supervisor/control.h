// The control socket in an instance's folder, on which its launcher takes requests from other commands.
// The reply is a JSON object: the fields of control_status, with the pids by name, or an "error".
//
//   status            only that
//   restart PROGRAM   answered when the new one is up; a NUL and the caller's environment may follow
//   force stop        end everything, though games are connected
//   stay              stop lingering
//   window            the same, until this connection closes; never answered while that lasts
#pragma once

#include "common/base/paths.h"
#include "scripts/cli/supervisor/child.h"

enum { CONTROL_REQUEST_LIMIT = 128 << 10 };
enum { CONTROL_PATIENCE = 5 }; // seconds, after which a command does without an answer

typedef struct {
    pid_t launcher;
    pid_t children[CHILD_KINDS]; // 0 for one that is not running
    unsigned stale;              // a bit for each child whose program has been rebuilt since it started
    bool launcher_stale;
    size_t games;   // the player's own, connected through the relay
    bool lingering; // it was asked to end, and will when they have left
    bool stopping;
} control_status;

// Sends a request and waits for the reply.
bool control_request(const char *request, seconds deadline, control_status *out, failure *why);

// Has a program replaced by one with this process's environment, and waits until that is up.
bool control_restart(child_kind kind, seconds deadline, failure *why);

// All zeros if no launcher answers in time.
control_status control_ask_status(seconds deadline);

// Makes this process, and the program that it becomes, the window of a launcher that lingers.
void control_offer_window(void);

// -1 if there is no launcher, and 0 if it runs in another pid namespace.
pid_t control_launcher_pid(void);

// The launcher's side.

// Listens in the open folder `folder_fd`. Returns the socket, or -1 with errno set.
int control_listen(int folder_fd);

// Where that socket is.
file_path control_socket_path(const char *folder);

// The process at the other end of a connection; 0 if it runs in another pid namespace.
pid_t control_peer(int fd);

// Each of these closes `client`.
void control_reply(int client, const control_status *status);
void control_reply_error(int client, const char *error);
