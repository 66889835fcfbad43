// msgpack to records.
#include "common/base/text.h"
#include "proto/bus/packing.h"

enum { VALUE_LIMIT = 2 << 20 }; // in one message; msgpack-c takes 24 bytes for each

// The first bytes of msgpack's formats. Formats of one family follow each other, doubling in width.
enum {
    TAG_FIXMAP = 0x80,
    TAG_FIXARRAY = 0x90,
    TAG_FIXSTR = 0xA0,
    TAG_NIL = 0xC0,
    TAG_BIN8 = 0xC4,
    TAG_EXT8 = 0xC7,
    TAG_FLOAT32 = 0xCA,
    TAG_FIXEXT1 = 0xD4,
    TAG_STR8 = 0xD9,
    TAG_ARRAY16 = 0xDC,
    TAG_MAP16 = 0xDE,
    TAG_NEGATIVE_FIXINT = 0xE0,
};

static size_t read_big_endian(reader *r, size_t size) {
    size_t value = 0;
    for (size_t i = 0; i < size; i++) value = value << 8 | reader_u8(r);
    return value;
}

// How many bytes of data follow the tag and length of a value that is neither an array nor a map.
static size_t read_data_size(reader *r, uint8_t tag) {
    if (tag >= TAG_STR8) return read_big_endian(r, 1 << (tag - TAG_STR8));
    if (tag >= TAG_FIXEXT1) return 1 + (1 << (tag - TAG_FIXEXT1));
    if (tag >= TAG_FLOAT32) return 1 << (tag & 3); // floats and integers
    if (tag >= TAG_EXT8) return 1 + read_big_endian(r, 1 << (tag - TAG_EXT8));
    if (tag >= TAG_BIN8) return read_big_endian(r, 1 << (tag - TAG_BIN8));
    if (tag >= TAG_NIL) return 0; // nil and booleans
    return tag - TAG_FIXSTR;
}

// Steps over one value's own bytes, and returns how many values it declares inside it.
static size_t skip_head(reader *r) {
    uint8_t tag = reader_u8(r);
    if (tag < TAG_FIXMAP || tag >= TAG_NEGATIVE_FIXINT) return 0;
    if (tag < TAG_FIXARRAY) return 2 * (size_t)(tag - TAG_FIXMAP);
    if (tag < TAG_FIXSTR) return tag - TAG_FIXARRAY;
    if (tag >= TAG_MAP16) return 2 * read_big_endian(r, 2 << (tag - TAG_MAP16));
    if (tag >= TAG_ARRAY16) return read_big_endian(r, 2 << (tag - TAG_ARRAY16));
    reader_bytes(r, read_data_size(r, tag));
    return 0;
}

// msgpack-c allocates from declared counts, so they are checked against the bytes before it sees them.
// Returns how many values there are, the outermost included.
static size_t count_values(reader *r) {
    size_t declared = 1;
    for (size_t seen = 0; seen < declared && !r->bad; seen++) {
        declared += skip_head(r);
        if (declared - seen - 1 > reader_left(r) || declared > VALUE_LIMIT) r->bad = true;
    }
    return declared;
}

bool unpack_value(reader *in, unpacked_value *value, failure *why) {
    size_t at = in->at;
    size_t count = count_values(in);
    if (in->bad) return failed(why, "msgpack that is cut short, or declares too much");
    if (!msgpack_zone_init(&value->zone, count * sizeof(msgpack_object))) abort();
    if (msgpack_unpack((const char *)in->start, in->at, &at, &value->zone, &value->data) ==
        MSGPACK_UNPACK_SUCCESS)
        return true;
    unpacked_value_free(value);
    in->bad = true;
    return failed(why, "msgpack that is malformed or nested too deeply");
}

void unpacked_value_free(unpacked_value *value) { msgpack_zone_destroy(&value->zone); }

static span bytes_of(const msgpack_object *in) {
    return (span){(const uint8_t *)in->via.bin.ptr, in->via.bin.size};
}

bool unpack_bytes(reader *in, span *bytes) {
    uint8_t tag = reader_u8(in);
    if (tag < TAG_BIN8 || tag >= TAG_EXT8) return false;
    bytes->size = read_big_endian(in, 1 << (tag - TAG_BIN8));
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

typedef struct {
    arena *memory;
    bool strict; // the outermost record's
} unpacking;

static bool unpack_fields(const msgpack_object *map, const schema *type, void *record, unpacking u,
                          failure *why);

static bool unpack_option(const char *text, const choice_schema *choice, unsigned *value, bool strict) {
    if (choice_find(choice, text, value, NULL)) return true;
    *value = choice->fallback;
    return !strict;
}

static bool unpack_text(const msgpack_object *in, const field *f, void *value, unpacking u) {
    if (in->type != MSGPACK_OBJECT_STR) return false;
    char *text = arena_text(u.memory, in->via.str.ptr, in->via.str.size);
    text_repair(text);
    if (f->kind == FIELD_ENUM) return unpack_option(text, f->choice(), value, u.strict);
    if (f->kind == FIELD_CHARS) {
        text_copy(value, f->count, text);
        return in->via.str.size < f->count;
    }
    *(char **)value = text;
    return true;
}

static bool unpack_list(const msgpack_object *in, const schema *item, any_list *list, unpacking u) {
    if (in->type != MSGPACK_OBJECT_ARRAY || in->via.array.size > LIST_LIMIT) return false;
    char *items = arena_take(u.memory, in->via.array.size, item->size);
    *list = (any_list){items, in->via.array.size};
    for (size_t i = 0; i < list->count; i++) {
        record_blank(item, items + i * item->size);
        if (!unpack_fields(&in->via.array.ptr[i], item, items + i * item->size, u, NULL)) return false;
    }
    return true;
}

static bool unpack_u32s(const msgpack_object *in, uint32_t *out, size_t count) {
    if (in->type != MSGPACK_OBJECT_ARRAY || in->via.array.size != count) return false;
    for (size_t i = 0; i < count; i++)
        if (!unpack_u32(&in->via.array.ptr[i], &out[i])) return false;
    return true;
}

static bool unpack_field(const msgpack_object *in, const field *f, void *value, unpacking u) {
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
    case FIELD_NESTED: return unpack_fields(in, f->record(), value, u, NULL);
    case FIELD_LIST: return unpack_list(in, f->record(), value, u);
    case FIELD_U32S: return unpack_u32s(in, value, f->count);
    case FIELD_BYTES: *(span *)value = bytes_of(in); return in->type == MSGPACK_OBJECT_BIN;
    default: return unpack_text(in, f, value, u);
    }
}

// Keys usually come in the order declared, so the search starts after the last one found.
static const field *find_field(const schema *type, const msgpack_object *key, size_t *next) {
    if (key->type != MSGPACK_OBJECT_STR) return NULL;
    for (size_t tried = 0; tried < type->fields.count; tried++) {
        if (*next == type->fields.count) *next = 0;
        const field *f = &type->fields.items[*next];
        *next += 1;
        if (f->name_length == key->via.str.size && memcmp(f->name, key->via.str.ptr, f->name_length) == 0)
            return f;
    }
    return NULL;
}

// Into a blank record.
static bool unpack_fields(const msgpack_object *map, const schema *type, void *record, unpacking u,
                          failure *why) {
    if (map->type != MSGPACK_OBJECT_MAP) return failed(why, "%s is not a map", type->name);
    size_t next = 0;
    for (uint32_t i = 0; i < map->via.map.size; i++) {
        const msgpack_object_kv *pair = &map->via.map.ptr[i];
        const field *f = find_field(type, &pair->key, &next);
        if (f && !unpack_field(&pair->val, f, (char *)record + f->offset, u))
            return failed(why, "%s has a wrong value for %s", type->name, f->name);
    }
    return true;
}

bool unpack_record(const msgpack_object *map, const schema *type, void *record, arena *memory, failure *why) {
    record_blank(type, record);
    return unpack_fields(map, type, record, (unpacking){.memory = memory, .strict = type->strict}, why);
}

bool record_unpack_next(reader *in, const schema *type, void *record, arena *memory, failure *why) {
    unpacked_value value;
    if (!unpack_value(in, &value, why)) return false;
    bool ok = unpack_record(&value.data, type, record, memory, why);
    unpacked_value_free(&value);
    return ok;
}

bool record_unpack(span bytes, const schema *type, void *record, arena *memory, failure *why) {
    reader in = reader_of(bytes.data, bytes.size);
    if (!record_unpack_next(&in, type, record, memory, why)) return false;
    return reader_done(&in) || failed(why, "%s is followed by stray bytes", type->name);
}
