// Follows an action in the world to its end, and prints the chat as it arrives. The action's own lines go to
// standard output; other players' lines, and late ones of an earlier action, go to standard error. All do
// when the command prints JSON or CSV.
#pragma once

#include "scripts/cli/remote.h"

typedef struct {
    state_test *is_over; // NULL if the action is over once statesvc has taken it
    const void *context;
    const char *awaited; // for a timeout's message: "the server's answer"
    // Why it failed, or empty. Asked once it is over; may be NULL.
    const char *(*error)(const app_state *s);
    // Also wait for what the server does after the action is over, such as an NPC's lines and its question.
    bool has_effects;
    bool talks_to_npc;  // so the first of those may take longer
    bool fails_by_line; // an error in the chat is the action's failure
    bool prints_steps;  // each of the task's steps as it succeeds, so also when a later one fails
} follow_desc;

// Sends the command and follows it, through any walk that it starts (walking.h). Fails with statesvc's
// refusal, with `error`, when --timeout expires, or if the character leaves the world.
bool follow_action(invocation *inv, const message *action, const follow_desc *desc, failure *why);

// For a use, a gift and the like: over when the character is idle, and failed with player->error.
bool follow_activity(invocation *inv, const message *action, failure *why);

bool follow_is_idle(const app_state *s, const void *unused); // a state_test

// Like remote_wait, for something that may never happen. Returns whether it did.
bool follow_wait_briefly(invocation *inv, state_test *test, const void *context, seconds longest);

void follow_print_line(const chat_line *line);

// Prints the lines numbered above `after` and up to `last` on standard output, whoever said them.
void follow_print_lines(const app_state *s, uint32_t after, uint32_t last);

void follow_print_question(const app_state *s); // if one is open
