// A message in its envelope, as msgpack and as a JSON line.
#pragma once

#include "proto/bus/messages.h"

enum { MESSAGE_LIMIT = 12 << 20 }; // bytes, packed; a snapshot is the largest

typedef struct {
    message_type type;
    message_origin origin;
    seconds at;              // when netd parsed it, or statesvc took it
    uint64_t sender, serial; // each sender's serials rise, so nothing is carried out twice
    uint32_t generation;     // the generation that a command was made under; 0 is any
    uint64_t seed;           // a command's randomness; statesvc draws one when it is 0
    uint32_t session;        // the relayed session that it belongs to; 0 is Arwic's own
    // The struct of its type, not owned: m->contract_update->id once m->type is EVENT_contract_update.
    union {
        const void *body;
        const snapshot_event *snapshot;
#define MESSAGE(KIND, kind, name, ...) const name##_##kind *name;
#include "proto/bus/declared/expand.def"
    };
} message;

// A message whose body lives until the end of the enclosing block, or in C++ of the statement:
// command_of(use, .id = 7).
#define event_of(name, ...) BUS_MESSAGE_OF(EVENT_##name, name##_event, __VA_ARGS__)
#define command_of(name, ...) BUS_MESSAGE_OF(COMMAND_##name, name##_command, __VA_ARGS__)
#define request_of(name, ...) BUS_MESSAGE_OF(REQUEST_##name, name##_request, __VA_ARGS__)
#define report_of(name, ...) BUS_MESSAGE_OF(REPORT_##name, name##_report, __VA_ARGS__)

#ifdef __cplusplus
extern "C++" template <typename T> const T *bus_address_of(const T &temporary) { return &temporary; }
#define BUS_MESSAGE_OF(constant, record, ...)                                                                \
    bus_address_of(message{.type = constant, .body = bus_address_of(record{__VA_ARGS__})})
#else
#define BUS_MESSAGE_OF(constant, record, ...) (&(message){.type = constant, .body = &(record){__VA_ARGS__}})
#endif

// Appends [type, origin, at, sender, serial, generation, seed, {fields}], with the session last unless
// it is 0. Messages may follow one another.
void message_pack(buffer *out, const message *m);

// The same with the password, for the hops that carry it: between a client, statesvc, netd and `accounts`.
void message_pack_with_secrets(buffer *out, const message *m);

// Reads the next message; its body lives in `memory`. An unknown type is MESSAGE_UNKNOWN, and no failure.
bool message_unpack(reader *in, message *m, arena *memory, failure *why);

// Reads a JSON line as json_write_message_line writes it, where only "type" is needed. Also reads
// "generation". Fails naming the field.
bool message_from_json(const json_t *json, message *m, arena *memory, failure *why);
