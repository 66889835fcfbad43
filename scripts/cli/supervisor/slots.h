// Keeps each program's slot filled: starting it, and deciding what follows when it ends.
#pragma once

#include "scripts/cli/supervisor/supervisor.h"

void slots_start(supervisor *s, child_kind kind);
void slots_restart(supervisor *s, child_kind kind, span environment);

// These act on whatever has happened to the process, and make a start that is due.
void slots_check(supervisor *s, child_kind kind);
void slots_check_old_window(supervisor *s);

// Has the scripted player connect to this port; 0 ends it.
void slots_move_player(supervisor *s, uint32_t port);
