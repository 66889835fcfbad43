// The clients heard from lately, so that a message which comes twice is carried out once.
#pragma once

#include "proto/bus/message.h"

enum { SENDERS_KEPT = 256 };

// A zeroed one is empty.
typedef struct {
    known_sender items[SENDERS_KEPT]; // the most recent first; they own their reasons
    size_t count;
    size_t recent; // how many of the first ones were noted since the caller last zeroed this
} senders;

// What the sender's last message led to, if this message is no later than that one; else NULL.
const call_result *senders_repeat(const senders *s, const message *m);

void senders_note(senders *s, const known_sender *latest); // copies it
void senders_free(senders *s);
