// The writes that still fail when statesvc stops. They are kept in the instance's runtime folder, and the
// next start makes those that would replace nothing newer.
#pragma once

#include "statesvc/persist/saver.h"

// Moves the queue to the file in `folder`, after any that are there. On failure the queue is as it was.
bool kept_saves_add(const char *folder, save_queue *q);

// Tries each kept write once. Those that fail again stay in the file.
void kept_saves_make(const char *folder, game_data *data);
