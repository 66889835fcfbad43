// The character's condition, which the world screen always shows: its vitals, and a banner while it is
// attacked, dead or recalling.
#pragma once

#include "uiproc/screens/controller/frame.h"

void condition_run(frame *f, element *world);

static inline bool condition_has_alarm(const app_state *s) {
    return s->danger->attacked || s->danger->dead || s->recall->active;
}

// False for a relayed or replayed session, which shows no button that would act for the character. An
// injected recording does show them, as its player saw them.
static inline bool condition_can_act(const frame *f) {
    const app_state *s = f->state;
    bool replayed = !s->connection->live && (s->playback->running || s->playback->messages);
    return !replayed && !frame_is_watching(f);
}

// Runs a button that recalls to the lifestone.
void condition_run_recall(frame *f, element *button);
