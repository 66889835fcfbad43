// Makes the queued writes to the user's files, and tries each again until it succeeds.
#pragma once

#include "common/store/ledger_writer.h"
#include "statesvc/game_data.h"
#include "statesvc/persist/save_queue.h"

enum { SAVE_TARGETS = SAVE_ARRANGEMENT + 1 }; // the last of them

typedef struct {
    seconds retry_at;
    seconds busy_since; // when another process was first found to hold its lock; or 0
    failure problem;    // empty while its writes succeed
} saver_target;

// Fill in the first three fields and leave the rest zero.
typedef struct {
    game_data *data;
    void *user;
    void (*on_event)(void *user, const message *event); // for the state to show; it may add to the queue

    saver_target targets[SAVE_TARGETS];
    ledger_writer ledger;
} saver;

// Makes the writes that are due.
void saver_run(saver *s, save_queue *q, seconds now);
seconds saver_deadline(const saver *s, const save_queue *q);

// Tries every write once more, due or not. Only this waits for other processes.
void saver_flush(saver *s, save_queue *q);

// Why a write is still waiting, for the player; or NULL.
const char *saver_problem(const saver *s);
