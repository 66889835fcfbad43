// Writes a recording (see recording.h) of what a bus client receives.
#pragma once

#include <stdio.h>

#include "common/bus/client.h"

typedef struct {
    FILE *out; // NULL until it is opened
    bus_client *bus;
    size_t lines;
    size_t gaps; // where messages were missed, and a snapshot was written instead
} recorder;

// For bus_open. They write nothing until recorder_start.
bus_client_desc recorder_callbacks(recorder *r);

// Writes the header and a snapshot of the bus's state.
void recorder_start(recorder *r, FILE *out, bus_client *bus);

// Writes a tick, so that the recording ends now rather than at its last event.
void recorder_mark_time(recorder *r);
