// Stands in for statesvc behind the relay: keeps each event once, by its serial.
#pragma once

#include "common/base/vector.h"
#include "netd/relay/follower.h"

// Call event_log_open, and do not move it afterwards.
typedef struct {
    relay_bus bus;
    bool frozen;            // it takes nothing and confirms nothing
    VECTOR(message) events; // those taken
    VECTOR(message) waiting;
    uint64_t serial;
    size_t repeats; // events dropped for their serials
} event_log;

void event_log_open(event_log *log);
void event_log_free(event_log *log);

// Takes what is waiting, unless it is frozen. What it has taken is confirmed only if `confirm`.
void event_log_take(event_log *log, bool confirm);

// As when netd dies: what was waiting is lost.
void event_log_restart(event_log *log);

size_t event_log_count(const event_log *log, message_type type);
const message *event_log_last(const event_log *log, message_type type); // fails the test if there is none

// Whether the two have the same type and fields.
bool event_log_same_event(const message *a, const message *b);
