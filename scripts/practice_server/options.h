// How a practice realm is set up, and its command line.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "common/base/clock.h"
#include "common/base/failure.h"

enum { FORCED_ANSWER_LIMIT = 16 };

typedef struct {
    bool help;
    const char *dat_dir, *save, *log; // not owned; NULL for none
    uint32_t port, ready_fd;

    seconds repeat_wait; // before the first quest can be done again
    seconds logoff_wait, question_wait, reach_wait, portal_wait, door_wait;
    seconds recall_wait, blow_wait, heartbeat;
    seconds sight_wait;   // from a teleport to what stands at its far end
    seconds turn_wait;    // 0 is no turn
    seconds gesture_wait; // 0 is no gestures
    seconds account_wait; // for which an account stays in use after its session

    struct {
        uint32_t items[FORCED_ANSWER_LIMIT]; // creation_results
        size_t count;
    } forced_answers;
    bool start_in_dungeon, check_steps, still_animals;
    bool closed, no_olthoi, no_myquests, offer_patch, block_second_port;
    uint32_t ban;       // seconds
    uint32_t iteration; // claimed for the portal DAT; 0 is its own
    uint32_t loss;      // per cent of datagrams, each way
    uint32_t seed;      // of the loss; 0 draws one
} realm_options;

realm_options realm_options_defaults(void);

// `words` ends with NULL, and lacks the program's name.
bool realm_options_parse(const char *const *words, realm_options *out, failure *why);
void realm_options_print(FILE *out);
