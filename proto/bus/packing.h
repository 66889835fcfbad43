// msgpack-c on our buffers and readers, with the limits that it lacks.
#pragma once

#include <msgpack.h>

#include "proto/bus/schema.h"

static inline int packer_write(void *out, const char *bytes, size_t size) {
    buffer_add(out, bytes, size);
    return 0;
}

static inline msgpack_packer packer_to(buffer *out) { return (msgpack_packer){out, packer_write}; }

void pack_text(buffer *out, const char *text);
void pack_bytes(buffer *out, span bytes);
void pack_record(buffer *out, const schema *type, const void *record, bool with_secrets);

typedef struct {
    msgpack_object data;
    msgpack_zone zone;
} unpacked_value;

// Parses the next value, refusing any that declares more items than the input can hold. On success the caller
// releases it with unpacked_value_free; its strings point into the input.
bool unpack_value(reader *in, unpacked_value *value, failure *why);
void unpacked_value_free(unpacked_value *value);

bool unpack_bytes(reader *in, span *bytes);
bool unpack_record(const msgpack_object *map, const schema *type, void *record, arena *memory, failure *why);
