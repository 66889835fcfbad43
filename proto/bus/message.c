#include "proto/bus/message.h"

#include <ctype.h>

#include "proto/bus/json.h"
#include "proto/bus/packing.h"

enum {
    SLOT_TYPE,
    SLOT_ORIGIN,
    SLOT_AT,
    SLOT_SENDER,
    SLOT_SERIAL,
    SLOT_GENERATION,
    SLOT_SEED,
    SLOT_BODY,
    SLOT_SESSION, // left off when it is 0
};

static void pack(buffer *out, const message *m, bool with_secrets) {
    msgpack_packer packer = packer_to(out);
    msgpack_pack_array(&packer, m->session ? SLOT_SESSION + 1 : SLOT_BODY + 1);
    pack_text(out, message_name(m->type));
    msgpack_pack_uint32(&packer, m->origin);
    msgpack_pack_double(&packer, m->at);
    msgpack_pack_uint64(&packer, m->sender);
    msgpack_pack_uint64(&packer, m->serial);
    msgpack_pack_uint32(&packer, m->generation);
    msgpack_pack_uint64(&packer, m->seed);
    pack_record(out, message_schema(m->type), m->body, with_secrets);
    if (m->session) msgpack_pack_uint32(&packer, m->session);
}

void message_pack(buffer *out, const message *m) { pack(out, m, false); }

void message_pack_with_secrets(buffer *out, const message *m) { pack(out, m, true); }

static bool is_envelope(const msgpack_object *array) {
    if (array->type != MSGPACK_OBJECT_ARRAY || array->via.array.size <= SLOT_BODY) return false;
    const msgpack_object *slots = array->via.array.ptr;
    for (int i = SLOT_ORIGIN; i < SLOT_BODY; i++)
        if (slots[i].type != MSGPACK_OBJECT_POSITIVE_INTEGER &&
            (i != SLOT_AT || slots[i].type != MSGPACK_OBJECT_FLOAT64))
            return false;
    return slots[SLOT_TYPE].type == MSGPACK_OBJECT_STR && slots[SLOT_ORIGIN].via.u64 <= ORIGIN_INJECTED;
}

static uint32_t session_in(const msgpack_object_array *array) {
    bool given =
        array->size > SLOT_SESSION && array->ptr[SLOT_SESSION].type == MSGPACK_OBJECT_POSITIVE_INTEGER;
    return given ? (uint32_t)array->ptr[SLOT_SESSION].via.u64 : 0;
}

static bool from_slots(const msgpack_object_array *array, message *m, arena *memory, failure *why) {
    const msgpack_object *slots = array->ptr;
    const msgpack_object *at = &slots[SLOT_AT];
    message_type type = message_find(slots[SLOT_TYPE].via.str.ptr, slots[SLOT_TYPE].via.str.size);
    void *body = arena_take(memory, 1, message_schema(type)->size);
    *m = (message){.type = type,
                   .origin = (message_origin)slots[SLOT_ORIGIN].via.u64,
                   .at = at->type == MSGPACK_OBJECT_FLOAT64 ? at->via.f64 : (seconds)at->via.u64,
                   .sender = slots[SLOT_SENDER].via.u64,
                   .serial = slots[SLOT_SERIAL].via.u64,
                   .generation = (uint32_t)slots[SLOT_GENERATION].via.u64,
                   .seed = slots[SLOT_SEED].via.u64,
                   .session = session_in(array),
                   .body = body};
    if (!isfinite(m->at)) return failed(why, "a message whose time is not a number");
    return unpack_record(&slots[SLOT_BODY], message_schema(type), body, memory, why);
}

bool message_unpack(reader *in, message *m, arena *memory, failure *why) {
    size_t start = in->at;
    unpacked_value value;
    if (!unpack_value(in, &value, why)) return false;
    bool ok =
        (in->at - start <= MESSAGE_LIMIT || failed(why, "a message of over %d MB", MESSAGE_LIMIT >> 20)) &&
        (is_envelope(&value.data) || failed(why, "a message without its envelope")) &&
        from_slots(&value.data.via.array, m, memory, why);
    unpacked_value_free(&value);
    return ok;
}

static void add_similar_names(const char *name, failure *why) {
    enum { LETTERS_SHARED = 4, MOST_SHOWN = 8 };
    size_t shown = 0;
    for (message_type type = EVENT_snapshot; type < MESSAGE_TYPES && shown < MOST_SHOWN; type++) {
        if (strncmp(message_name(type), name, LETTERS_SHARED) != 0) continue;
        failure_set(why, "%s%s %s", why->text, shown ? "," : "; there are", message_name(type));
        shown++;
    }
}

message_type message_require(const char *name, failure *why) {
    char lower[64];
    size_t length = 0;
    for (; name[length] && length < sizeof lower - 1; length++)
        lower[length] = (char)tolower((unsigned char)name[length]);
    lower[length] = '\0';
    message_type type = message_find(lower, length);
    if (type != MESSAGE_UNKNOWN || !why) return type;
    failure_set(why, "no event or command is called '%.40s'", name);
    add_similar_names(lower, why);
    failure_set(why, "%s; `arwic messages` lists them all", why->text);
    return MESSAGE_UNKNOWN;
}

// Reads the keys that belong to the envelope, or all the others.
static bool read_keys(const json_t *json, const schema *type, void *record, arena *memory, failure *why) {
    record_blank(type, record);
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)json, name, value) {
        bool wanted = (schema_field(envelope_schema(), name) != NULL) == (type == envelope_schema());
        if (wanted && !record_field_from_json(name, value, type, record, memory, why)) return false;
    }
    return true;
}

bool message_from_json(const json_t *json, message *m, arena *memory, failure *why) {
    envelope head;
    if (!json_is_object(json)) return failed(why, "expected an object in braces");
    if (!read_keys(json, envelope_schema(), &head, memory, why)) return false;
    if (!head.type[0]) return failed(why, "type: missing");
    if (!isfinite(head.at)) return failed(why, "at: expected a number of seconds");
    message_type type = message_require(head.type, why);
    if (type == MESSAGE_UNKNOWN) return why && failed(why, "type: %s", why->text);

    void *body = arena_take(memory, 1, message_schema(type)->size);
    *m = (message){.type = type,
                   .origin = head.origin,
                   .at = head.at,
                   .generation = head.generation,
                   .seed = head.seed,
                   .session = head.session,
                   .body = body};
    return read_keys(json, message_schema(type), body, memory, why);
}
