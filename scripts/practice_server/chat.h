// Chat between players and villagers.
#pragma once

#include "scripts/practice_server/client.h"

void chat_handle(client *c, const message *m);
void chat_tell(client *c, object_id speaker, const char *text);

// A bystander's speech. As on ACE, whoever uses it before the last line gets no answer.
void chat_start_speech(client *c, object_id speaker);
void chat_end_speech(client *c);
bool chat_is_speaking(const realm *r, object_id speaker);

void chat_cry(client *c, object_id crier); // one line of every kind
