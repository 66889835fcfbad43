// A command's link to the running instance, and its choice of game data.
#pragma once

#include "common/dat/set.h"
#include "scripts/cli/command.h"

// Opens c->bus, unless it is open, and waits for the state. `callbacks` may be NULL.
// Fails at once when the instance is not running.
bool attach(call *c, const bus_client_desc *callbacks, failure *why);

// The same for commands that follow a login: also waits while that is still under way.
bool attach_after_login(call *c, failure *why);

// Sends a command and waits until the state shows what it did. Fails with statesvc's reason.
bool ask(call *c, const message *wanted, failure *why);

// Takes in what arrives, for a moment and not past `until`. False if the instance has stopped.
bool keep_up(call *c, seconds until);

typedef bool state_test(const app_state *s, const void *context);

// Waits until the state passes `test`. Fails when --timeout is up, or the instance has stopped, with
// "... waiting for `what`".
bool await(call *c, state_test *test, const void *context, const char *what, failure *why);

// After a command that makes a request of the server (connection->pending): waits for the answer, and fails
// with connection->error.
bool await_answer(call *c, failure *why);

// After a request to create or enter: waits until the character stands in the world among its surroundings,
// and fails with the reason if it will not.
bool await_arrival(call *c, failure *why);
bool has_arrived(const app_state *s);

// The game data to read: --dat-dir, else the running instance's, else the settings', else the sample set.
// The path is absolute.
bool choose_data_folder(call *c, file_path *out, failure *why);

// Opens what choose_data_folder chose. Release it with dat_set_close.
dat_set *open_data(call *c, failure *why);

// `path` as other processes must be given it. Fails if there is no such file or folder.
bool absolute_path(const char *path, file_path *out, failure *why);
