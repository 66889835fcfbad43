// How to point each game client or launcher at the relay, in words for the player.
#pragma once

#include <stdint.h>

#include "common/base/memory.h"

typedef enum {
    LAUNCHER_RETAIL,
    LAUNCHER_THWARG,
    LAUNCHER_ALEMBIC,
    LAUNCHER_OPENAC,
    LAUNCHER_KINDS
} launcher_kind;

enum { LAUNCHER_MOST_STEPS = 3 };

typedef struct {
    const char *text;
    const char *command; // to be copied into a shell; NULL for none
} launcher_step;

typedef struct {
    launcher_step items[LAUNCHER_MOST_STEPS];
    size_t count;
} launcher_steps;

// Of the player who stands in for a game on the practice realm.
#define SCRIPTED_PLAYER_ACCOUNT "scripted"

// Stands in for the steps on the practice realm.
extern const char LAUNCHER_PRACTICE_NOTE[];

const char *launcher_title(launcher_kind kind);

// "127.0.0.1:PORT", which a launcher is given in place of the server's address.
const char *launcher_address(uint32_t port, arena *memory);

// `server` is what the player calls the server. Only its letters, digits and dots reach a command.
launcher_steps launcher_steps_for(launcher_kind kind, const char *server, uint32_t port, arena *memory);
