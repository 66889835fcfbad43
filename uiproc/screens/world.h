// The parts of the world screen. Each keeps what it has worked out until the state changes; zeroed is ready.
#pragma once

#include "common/rules/surroundings.h"
#include "uiproc/screens/controller.h"

typedef struct {
    arena memory;
    seen_objects nearby, carried;
    size_t nearby_selected, carried_selected; // positions in those, or NO_ROW
    uint64_t version;
} object_lists;

void run_objects(frame *f, element *root, object_lists *own);

uint32_t tone_of_object(object_kind kind);

// Returns the object whose blip was clicked, or 0.
uint32_t run_radar(frame *f, element *radar, seen_objects nearby);

enum { CHAT_RECALL = 32 };

typedef struct {
    uint64_t version;
    char *said[CHAT_RECALL];     // the latest first
    size_t said_count, recalled; // 0 is none, and 1 the latest
} chat_box;

void run_chat(frame *f, element *root, chat_box *own);
void chat_box_free(chat_box *own);
