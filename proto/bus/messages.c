// The schemas of everything in declared/.
#include "proto/bus/messages.h"

#include <pthread.h>
#include <uthash.h>

#define FIELD(member, about, KIND, ...)                                                                      \
    {.name = #member,                                                                                        \
     .doc = about,                                                                                           \
     .name_length = sizeof #member - 1,                                                                      \
     .kind = KIND,                                                                                           \
     .offset = offsetof(self, member),                                                                       \
     __VA_ARGS__},
#define BOOL(name, doc) FIELD(name, doc, FIELD_BOOL, )
#define U32(name, doc) FIELD(name, doc, FIELD_U32, )
#define HEX(name, doc) FIELD(name, doc, FIELD_HEX, )
#define I32(name, doc) FIELD(name, doc, FIELD_I32, )
#define U64(name, doc) FIELD(name, doc, FIELD_U64, )
#define F64(name, doc) FIELD(name, doc, FIELD_F64, )
#define STAMP(name, doc) FIELD(name, doc, FIELD_STAMP, )
#define TEXT(name, doc) FIELD(name, doc, FIELD_TEXT, )
#define SECRET(name, doc) FIELD(name, doc, FIELD_SECRET, )
#define CHARS(name, size, doc) FIELD(name, doc, FIELD_CHARS, .count = size)
#define ENUM(type, name, doc) FIELD(name, doc, FIELD_ENUM, .choice = type##_choice)
#define NESTED(type, name, doc) FIELD(name, doc, FIELD_NESTED, .record = type##_schema)
#define SPARSE(type, name, doc) FIELD(name, doc, FIELD_NESTED, .record = type##_schema, .sparse = true)
#define LIST(type, name, doc) FIELD(name, doc, FIELD_LIST, .record = type##_schema)
#define U32S(name, length, doc) FIELD(name, doc, FIELD_U32S, .count = length)
#define BYTES(name, doc) FIELD(name, doc, FIELD_BYTES, )
#define NOTHING

// Each choice's fallback, as NAME_fallback.
#define OPTION(constant, text)
#define FALLBACK(constant, text) | constant
#define CHOICE(name, doc, ...) enum { name##_fallback = 0 __VA_ARGS__ };
#include "proto/bus/declared/expand.def"
#undef OPTION
#undef FALLBACK

#define OPTION(constant, text) text,
#define FALLBACK(constant, text) text,

#define CHOICE(name, doc, ...)                                                                               \
    const choice_schema *name##_choice(void) {                                                               \
        static const char *const options[] = {__VA_ARGS__ NULL};                                             \
        static const choice_schema choice = {#name, doc, options, name##_fallback};                          \
        return &choice;                                                                                      \
    }
#define SCHEMA(type, title, about, carried_out, ...)                                                         \
    const schema *type##_schema(void) {                                                                      \
        typedef type self;                                                                                   \
        static const field fields[] = {__VA_ARGS__{0}};                                                      \
        _Static_assert(COUNT_OF(fields) <= FIELD_LIMIT, "too many fields");                                  \
        static void *cache;                                                                                  \
        static const schema described = {.cache = &cache,                                                    \
                                         .name = title,                                                      \
                                         .doc = about,                                                       \
                                         .size = sizeof(self),                                               \
                                         .fields = {fields, COUNT_OF(fields) - 1},                           \
                                         .strict = carried_out};                                             \
        return &described;                                                                                   \
    }
#define IS_CARRIED_OUT(kind) ((kind) == MESSAGE_COMMAND || (kind) == MESSAGE_REQUEST)
#define RECORD(name, doc, ...) SCHEMA(name, #name, doc, false, __VA_ARGS__)
#define MESSAGE(KIND, kind, name, doc, ...)                                                                  \
    SCHEMA(name##_##kind, #name, doc, IS_CARRIED_OUT(MESSAGE_##KIND), __VA_ARGS__)
#define SECTION(name, doc, ...) SCHEMA(name##_state, #name, doc, false, __VA_ARGS__)
#include "proto/bus/declared/expand.def"

const schema *snapshot_event_schema(void) {
    typedef snapshot_event self;
    static const field fields[] = {
#define SECTION(name, doc, ...) NESTED(name##_state, name, doc)
#define TABLE(name, record, doc) LIST(record, name, doc)
#include "proto/bus/declared/expand.def"
    };
    _Static_assert(COUNT_OF(fields) <= FIELD_LIMIT, "too many parts of the state");
    static void *cache;
    static const schema described = {.cache = &cache,
                                     .name = "snapshot",
                                     .doc = "Replaces the whole state. A recording opens with one.",
                                     .size = sizeof(self),
                                     .fields = {fields, COUNT_OF(fields)}};
    return &described;
}

static const struct {
    const char *name;
    message_kind kind;
    const schema *(*schema)(void);
} types[MESSAGE_TYPES] = {
    [MESSAGE_UNKNOWN] = {"unknown", MESSAGE_EVENT, tick_event_schema},
    [EVENT_snapshot] = {"snapshot", MESSAGE_EVENT, snapshot_event_schema},
#define MESSAGE(KIND, kind, name, ...) [KIND##_##name] = {#name, MESSAGE_##KIND, name##_##kind##_schema},
#include "proto/bus/declared/expand.def"
};

const char *message_name(message_type type) { return types[type].name; }
message_kind message_kind_of(message_type type) { return types[type].kind; }
const schema *message_schema(message_type type) { return types[type].schema(); }

typedef struct {
    UT_hash_handle hh;
} name_entry;

static name_entry name_entries[MESSAGE_TYPES]; // by type
static name_entry *by_name;

static void index_names(void) {
    for (message_type type = EVENT_snapshot; type < MESSAGE_TYPES; type++)
        HASH_ADD_KEYPTR(hh, by_name, types[type].name, strlen(types[type].name), &name_entries[type]);
}

message_type message_find(const char *name, size_t length) {
    static pthread_once_t indexed = PTHREAD_ONCE_INIT;
    pthread_once(&indexed, index_names);
    name_entry *found;
    HASH_FIND(hh, by_name, name, length, found);
    return found ? (message_type)(found - name_entries) : MESSAGE_UNKNOWN;
}
