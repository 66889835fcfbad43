// Chat between players and villagers.
#pragma once

#include "scripts/practice_server/client.h"

void chat_handle(client *c, const message *m);
void chat_tell(client *c, object_id speaker, const char *text);
void chat_cry(client *c, object_id crier); // one line of every kind
