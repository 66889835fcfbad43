// The C types of everything in declared/. For each CHOICE there is also NAME_choice() and NAME_text(value),
// and for each struct TYPE_schema().
#pragma once

#include "proto/bus/schema.h"

// In C++ a field hides a type of the same name.
#ifdef __cplusplus
#define BUS_TYPE(name) ::name
#else
#define BUS_TYPE(name) name
#endif

// The library exports these functions with its prefix.
#define BUS_EXPORTED_AS(name) __asm__("bus_" #name)

#define BOOL(name, doc) bool name;
#define U32(name, doc) uint32_t name;
#define HEX(name, doc) uint32_t name;
#define I32(name, doc) int32_t name;
#define U64(name, doc) uint64_t name;
#define F64(name, doc) double name;
#define STAMP(name, doc) seconds name;
#define TEXT(name, doc) const char *name;
#define SECRET(name, doc) const char *name;
#define CHARS(name, size, doc) char name[size];
#define ENUM(choice, name, doc) BUS_TYPE(choice) name;
#define NESTED(record, name, doc) BUS_TYPE(record) name;
#define SPARSE(record, name, doc) BUS_TYPE(record) name;
#define LIST(record, name, doc)                                                                              \
    struct {                                                                                                 \
        const BUS_TYPE(record) * items;                                                                      \
        size_t count;                                                                                        \
    } name;
#define U32S(name, count, doc) uint32_t name[count];
#define BYTES(name, doc) span name;
#define NOTHING char nothing;
#define OPTION(constant, text) constant,
#define FALLBACK(constant, text) constant,

#define CHOICE(name, doc, ...)                                                                               \
    typedef enum { __VA_ARGS__ } name;                                                                       \
    const choice_schema *name##_choice(void) BUS_EXPORTED_AS(name##_choice);                                 \
    static inline const char *name##_text(name value) { return name##_choice()->options[value]; }
#define RECORD(name, doc, ...)                                                                               \
    typedef struct {                                                                                         \
        __VA_ARGS__                                                                                          \
    } name;                                                                                                  \
    const schema *name##_schema(void) BUS_EXPORTED_AS(name##_schema);
#define MESSAGE(KIND, kind, name, doc, ...) RECORD(name##_##kind, doc, __VA_ARGS__)
#define SECTION(name, doc, ...) RECORD(name##_state, doc, __VA_ARGS__)
#include "proto/bus/declared/expand.def"

// The whole state as one record: what `arwic state` prints, a checkpoint holds and a recording opens with.
typedef struct {
#define SECTION(name, doc, ...) NESTED(name##_state, name, doc)
#define TABLE(name, record, doc) LIST(record, name, doc)
#include "proto/bus/declared/expand.def"
} snapshot_event;
const schema *snapshot_event_schema(void) BUS_EXPORTED_AS(snapshot_event_schema);

#include "proto/bus/declared/forget_fields.def"

typedef enum {
    MESSAGE_UNKNOWN, // from a later version, and to be skipped
    EVENT_snapshot,
#define MESSAGE(KIND, kind, name, ...) KIND##_##name,
#include "proto/bus/declared/expand.def"
    MESSAGE_TYPES
} message_type;

typedef enum {
#define SECTION(name, ...) PART_##name,
#define TABLE(name, ...) PART_##name,
#include "proto/bus/declared/expand.def"
    STATE_PARTS
} state_part;

typedef enum { MESSAGE_EVENT, MESSAGE_COMMAND, MESSAGE_REQUEST, MESSAGE_REPORT } message_kind;

const char *message_name(message_type type);
message_kind message_kind_of(message_type type);
const schema *message_schema(message_type type);
message_type message_find(const char *name, size_t length);
