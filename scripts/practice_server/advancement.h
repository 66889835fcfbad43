// Earning experience, and spending it and skill credits. As on ACE, a request that is wrong gets no answer.
#pragma once

#include "scripts/practice_server/client.h"

void advancement_earn(client *c, uint32_t xp);
void advancement_raise(client *c, const raise_sent_event *request);
void advancement_train(client *c, const train_sent_event *request);
