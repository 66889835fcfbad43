// Records to msgpack.
#include "proto/bus/packing.h"

static void pack_sized_text(buffer *out, const char *text, size_t length) {
    msgpack_packer packer = packer_to(out);
    msgpack_pack_str(&packer, length);
    buffer_add(out, text, length);
}

void pack_text(buffer *out, const char *text) { pack_sized_text(out, text, strlen(text)); }

void pack_bytes(buffer *out, span bytes) {
    msgpack_packer packer = packer_to(out);
    msgpack_pack_bin(&packer, bytes.size);
    buffer_add(out, bytes.data, bytes.size);
}

static bool is_set(const field *f, const void *value, bool with_secrets) {
    return f->kind == FIELD_SECRET && !with_secrets ? false : field_is_set(f, value);
}

static void pack_list(buffer *out, const schema *item, const any_list *list) {
    msgpack_packer packer = packer_to(out);
    msgpack_pack_array(&packer, list->count);
    for (size_t i = 0; i < list->count; i++) record_pack(out, item, list->items + i * item->size);
}

static void pack_value(buffer *out, const field *f, const void *value) {
    msgpack_packer packer = packer_to(out);
    switch (f->kind) {
    case FIELD_BOOL: msgpack_pack_true(&packer); break;
    case FIELD_U32:
    case FIELD_HEX: msgpack_pack_uint32(&packer, *(const uint32_t *)value); break;
    case FIELD_I32: msgpack_pack_int32(&packer, *(const int32_t *)value); break;
    case FIELD_U64: msgpack_pack_uint64(&packer, *(const uint64_t *)value); break;
    case FIELD_F64:
    case FIELD_STAMP: msgpack_pack_double(&packer, *(const double *)value); break;
    case FIELD_TEXT:
    case FIELD_SECRET: pack_text(out, *(const char *const *)value); break;
    case FIELD_CHARS: pack_sized_text(out, value, strnlen(value, f->count - 1)); break;
    case FIELD_ENUM: pack_text(out, f->choice()->options[*(const unsigned *)value]); break;
    case FIELD_NESTED: record_pack(out, f->record(), value); break;
    case FIELD_LIST: pack_list(out, f->record(), value); break;
    case FIELD_BYTES: pack_bytes(out, *(const span *)value); break;
    case FIELD_U32S:
        msgpack_pack_array(&packer, f->count);
        for (size_t i = 0; i < f->count; i++) msgpack_pack_uint32(&packer, ((const uint32_t *)value)[i]);
        break;
    }
}

void pack_record(buffer *out, const schema *type, const void *record, bool with_secrets) {
    const field *set[FIELD_LIMIT];
    size_t count = 0;
    EACH (const field, f, type->fields) {
        set[count] = f;
        count += is_set(f, (const char *)record + f->offset, with_secrets);
    }
    msgpack_packer packer = packer_to(out);
    msgpack_pack_map(&packer, count);
    for (size_t i = 0; i < count; i++) {
        pack_sized_text(out, set[i]->name, set[i]->name_length);
        pack_value(out, set[i], (const char *)record + set[i]->offset);
    }
}

void record_pack(buffer *out, const schema *type, const void *record) {
    pack_record(out, type, record, false);
}
