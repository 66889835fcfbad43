// A character's attributes, vitals and skills: how they start, what they come to, and their description.
#pragma once

#include "scripts/practice_server/client.h"

void sheet_create(realm *r, saved_character *who,
                  const create_sent_event *request); // one that has been checked
void sheet_complete(realm *r, saved_character *who); // makes up what an older save file lacks
void sheet_describe(client *c);

character_stat *sheet_stat_of(saved_character *who, stat_kind kind, uint32_t id); // or NULL
uint32_t sheet_value(const client *c, stat_kind kind, uint32_t id);               // for a vital, its maximum
uint32_t sheet_base_value(const client *c, const character_stat *stat);
uint32_t sheet_capacity(const client *c);
double sheet_run_rate(const client *c);

// What is left of a vital, by its VITAL_ID_MAX_ id. Setting keeps to the maximum, and tells the client of a
// change.
uint32_t sheet_vital(const client *c, uint32_t id);
void sheet_set_vital(client *c, uint32_t id, uint32_t left);
void sheet_fill_vitals(client *c, double share); // of each maximum

#define EACH_VITAL(id) for (uint32_t id = VITAL_ID_MAX_HEALTH; id <= VITAL_ID_MAX_MANA; id += 2)

// A property of the character itself.
void sheet_send_int(client *c, uint32_t key, uint32_t value);
void sheet_send_int64(client *c, uint32_t key, uint64_t value);
