// An instance's folder, and the socket in it on which its launcher takes requests.
#pragma once

#include <jansson.h>
#include <sys/types.h>

#include "common/base/clock.h"
#include "common/base/paths.h"

enum { REQUEST_LIMIT = 64 };

bool instance_is_running(void);
bool instance_require(failure *why); // the same, failing with how to start one

file_path instance_log(const char *program);

// Sends "status" or "restart PROGRAM". The answer, which the caller releases, has each program's pid by name.
json_t *launcher_ask(const char *request, seconds deadline, failure *why);

// Returns when every process of the instance has ended, with or without a launcher.
bool instance_stop(seconds deadline, failure *why);

// The launcher's side.

typedef struct {
    file_path folder;
    int lock, listener;
} instance_claim;

// Makes this process the instance's one launcher, and clears what an earlier one left.
bool instance_take(instance_claim *claim, failure *why);

// `error` is empty, or why the launcher gave up; instance_require tells it until the next start.
void instance_release(instance_claim *claim, const char *error);

// Releases `answer` and closes `peer`. An answer with "error" fails the asker.
void launcher_answer(int peer, json_t *answer);

// Removes everything in a folder of our own, following no links.
void empty_folder(const char *path);
