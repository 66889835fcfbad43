// Binding at a lifestone, and the recalls.
#pragma once

#include "scripts/practice_server/client.h"

void recalls_bind(client *c, object_id lifestone);
void recalls_begin(client *c, recall_place to);
void recalls_finish(client *c);
