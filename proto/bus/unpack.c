// msgpack to records.
#include "common/base/text.h"
#include "proto/bus/packing.h"

enum { VALUE_LIMIT = 2 << 20 }; // in one message; msgpack-c takes 24 bytes for each

static size_t read_big_endian(reader *r, size_t size) {
    size_t value = 0;
    while (size--) value = value << 8 | reader_u8(r);
    return value;
}

// Steps over one value's own bytes, and returns how many values it declares inside it.
static size_t skip_head(reader *r) {
    uint8_t tag = reader_u8(r);
    if (tag < 0x80 || tag >= 0xE0) return 0;
    if (tag < 0xA0) return (size_t)(tag & 15) << (tag < 0x90);
    size_t size = 0;
    if (tag < 0xC0)
        size = tag & 31;
    else if (tag >= 0xDC)
        return read_big_endian(r, 2 << (tag & 1)) << (tag >= 0xDE);
    else if (tag >= 0xD9)
        size = read_big_endian(r, 1 << (tag - 0xD9));
    else if (tag >= 0xD4)
        size = 1 + (1 << (tag - 0xD4));
    else if (tag >= 0xCA)
        size = 1 << (tag & 3);
    else if (tag >= 0xC7)
        size = 1 + read_big_endian(r, 1 << (tag - 0xC7));
    else if (tag >= 0xC4)
        size = read_big_endian(r, 1 << (tag - 0xC4));
    reader_bytes(r, size);
    return 0;
}

// msgpack-c allocates from declared counts, so they are checked against the bytes before it sees them.
static bool counts_are_backed(reader *r) {
    size_t declared = 1;
    for (size_t seen = 0; seen < declared && !r->bad; seen++) {
        declared += skip_head(r);
        if (declared - seen - 1 > reader_left(r) || declared > VALUE_LIMIT) r->bad = true;
    }
    return !r->bad;
}

bool unpack_value(reader *in, msgpack_unpacked *value, failure *why) {
    size_t at = in->at;
    if (!counts_are_backed(in)) return failed(why, "msgpack that is cut short, or declares too much");
    msgpack_unpacked_init(value);
    if (msgpack_unpack_next(value, (const char *)in->start, in->at, &at) == MSGPACK_UNPACK_SUCCESS)
        return true;
    msgpack_unpacked_destroy(value);
    in->bad = true;
    return failed(why, "msgpack that is malformed or nested too deeply");
}

static span bytes_of(const msgpack_object *in) {
    return (span){(const uint8_t *)in->via.bin.ptr, in->via.bin.size};
}

bool unpack_bytes(reader *in, span *bytes) {
    uint8_t tag = reader_u8(in);
    if (tag < 0xC4 || tag > 0xC6) return false;
    bytes->size = read_big_endian(in, 1 << (tag - 0xC4));
    bytes->data = reader_bytes(in, bytes->size);
    return !in->bad;
}

static bool unpack_u32(const msgpack_object *in, uint32_t *out) {
    *out = (uint32_t)in->via.u64;
    return in->type == MSGPACK_OBJECT_POSITIVE_INTEGER && in->via.u64 <= UINT32_MAX;
}

static bool unpack_i32(const msgpack_object *in, int32_t *out) {
    *out = (int32_t)in->via.i64;
    return in->type == MSGPACK_OBJECT_NEGATIVE_INTEGER
               ? in->via.i64 >= INT32_MIN
               : in->type == MSGPACK_OBJECT_POSITIVE_INTEGER && in->via.u64 <= INT32_MAX;
}

static bool unpack_f64(const msgpack_object *in, double *out) {
    switch (in->type) {
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64: *out = in->via.f64; return true;
    case MSGPACK_OBJECT_POSITIVE_INTEGER: *out = (double)in->via.u64; return true;
    case MSGPACK_OBJECT_NEGATIVE_INTEGER: *out = (double)in->via.i64; return true;
    default: return false;
    }
}

static bool unpack_text(const msgpack_object *in, const field *f, void *value, arena *memory) {
    if (in->type != MSGPACK_OBJECT_STR) return false;
    char *text = arena_text(memory, in->via.str.ptr, in->via.str.size);
    text_repair(text);
    if (f->kind == FIELD_ENUM) return choice_find(f->choice(), text, value, NULL);
    if (f->kind == FIELD_CHARS) {
        text_copy(value, f->count, text);
        return in->via.str.size < f->count;
    }
    *(char **)value = text;
    return true;
}

static bool unpack_list(const msgpack_object *in, const schema *item, any_list *list, arena *memory) {
    if (in->type != MSGPACK_OBJECT_ARRAY || in->via.array.size > LIST_LIMIT) return false;
    char *items = arena_take(memory, in->via.array.size, item->size);
    *list = (any_list){items, in->via.array.size};
    for (size_t i = 0; i < list->count; i++)
        if (!unpack_record(&in->via.array.ptr[i], item, items + i * item->size, memory, NULL)) return false;
    return true;
}

static bool unpack_u32s(const msgpack_object *in, uint32_t *out, size_t count) {
    if (in->type != MSGPACK_OBJECT_ARRAY || in->via.array.size != count) return false;
    for (size_t i = 0; i < count; i++)
        if (!unpack_u32(&in->via.array.ptr[i], &out[i])) return false;
    return true;
}

static bool unpack_field(const msgpack_object *in, const field *f, void *value, arena *memory) {
    switch (f->kind) {
    case FIELD_BOOL:
        if (in->type != MSGPACK_OBJECT_BOOLEAN) return false;
        *(bool *)value = in->via.boolean;
        return true;
    case FIELD_U32:
    case FIELD_HEX: return unpack_u32(in, value);
    case FIELD_I32: return unpack_i32(in, value);
    case FIELD_U64: *(uint64_t *)value = in->via.u64; return in->type == MSGPACK_OBJECT_POSITIVE_INTEGER;
    case FIELD_F64:
    case FIELD_STAMP: return unpack_f64(in, value);
    case FIELD_NESTED: return unpack_record(in, f->record(), value, memory, NULL);
    case FIELD_LIST: return unpack_list(in, f->record(), value, memory);
    case FIELD_U32S: return unpack_u32s(in, value, f->count);
    case FIELD_BYTES: *(span *)value = bytes_of(in); return in->type == MSGPACK_OBJECT_BIN;
    default: return unpack_text(in, f, value, memory);
    }
}

// Keys usually come in the order declared, so the search starts after the last one found.
static const field *find_field(const schema *type, const msgpack_object *key, size_t *next) {
    if (key->type != MSGPACK_OBJECT_STR) return NULL;
    for (size_t tried = 0; tried < type->fields.count; tried++) {
        if (*next == type->fields.count) *next = 0;
        const field *f = &type->fields.items[(*next)++];
        if (f->name_length == key->via.str.size && memcmp(f->name, key->via.str.ptr, f->name_length) == 0)
            return f;
    }
    return NULL;
}

bool unpack_record(const msgpack_object *map, const schema *type, void *record, arena *memory, failure *why) {
    record_blank(type, record);
    if (map->type != MSGPACK_OBJECT_MAP) return failed(why, "%s is not a map", type->name);
    size_t next = 0;
    for (uint32_t i = 0; i < map->via.map.size; i++) {
        const msgpack_object_kv *pair = &map->via.map.ptr[i];
        const field *f = find_field(type, &pair->key, &next);
        if (f && !unpack_field(&pair->val, f, (char *)record + f->offset, memory))
            return failed(why, "%s has a wrong value for %s", type->name, f->name);
    }
    return true;
}

bool record_unpack(span bytes, const schema *type, void *record, arena *memory, failure *why) {
    reader in = reader_of(bytes.data, bytes.size);
    msgpack_unpacked value;
    if (!unpack_value(&in, &value, why)) return false;
    bool ok = unpack_record(&value.data, type, record, memory, why);
    msgpack_unpacked_destroy(&value);
    return ok && (reader_done(&in) || failed(why, "%s is followed by stray bytes", type->name));
}
