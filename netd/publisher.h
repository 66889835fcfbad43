// Where netd's events go.
#pragma once

#include "proto/bus/message.h"

typedef struct {
    void *user;
    void (*publish)(void *user, const message *event); // the event lasts only for the call
} publisher;

static inline void publisher_send(const publisher *to, const message *event, message_origin origin,
                                  seconds at) {
    to->publish(to->user, &(message){.type = event->type, .origin = origin, .at = at, .body = event->body});
}
