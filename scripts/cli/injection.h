// Puts a range of a recording's entries on the bus. Stamps are moved onto the instance's clock, and the
// instance's own stamps are moved back as the recording's time passes, so every speed gives one state.
#pragma once

#include "common/base/progress.h"
#include "common/recording/recording.h"
#include "scripts/cli/invocation.h"

typedef struct {
    recording *recording;
    size_t from, until; // entries; `until` is the first that is left out
    double speed;       // 0 sends everything at once
    progress *progress;
} injection_desc;

// Connects, and sends them all. Afterwards it fails naming the first that was refused or ignored, unless that
// entry may fail.
bool injection_run(invocation *inv, const injection_desc *desc, failure *why);
