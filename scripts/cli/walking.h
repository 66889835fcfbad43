// Waiting for a walk that a command has started.
#pragma once

#include "scripts/cli/invocation.h"

// Like remote_call, and if the command starts a walk, waits until that is over, however it ends. A walk takes
// as long as it takes unless --timeout was given. That, or a signal such as Ctrl-C, stops the character and
// fails. `number` gets the walk's, or 0 for none; it may be NULL.
bool walking_call(invocation *inv, const message *request, uint32_t *number, failure *why);

typedef struct {
    void (*look)(void *user, const app_state *s);
    void *user;
} walking_observer;

// The same, and shows the observer the state as it changes during the walk.
bool walking_call_observed(invocation *inv, const message *request, uint32_t *number,
                           walking_observer observer, failure *why);

// The same for a command that leads to several walks, for as long as `goes_on` says.
bool walking_call_while(invocation *inv, const message *request, bool (*goes_on)(const app_state *s),
                        failure *why);
