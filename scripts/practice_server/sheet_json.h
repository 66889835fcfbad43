// A character's sheet and items in the save file, from version 3 on.
#pragma once

#include "proto/bus/json_writer.h"
#include "scripts/practice_server/store.h"

enum { POSSESSION_LIMIT = 1000 }; // stacks, in a file

void sheet_json_write(json_writer *w, const saved_character *who); // as members of the open object
bool sheet_json_read(json_t *json, saved_character *out);

bool sheet_json_read_number(const json_t *json, uint32_t *out); // one that is absent is 0
