// The pieces in which an observer's state is saved, for the same program to load again.
#pragma once

#include "common/base/bytes.h"

// Reads what buffer_add wrote; zeros if `in` has run out.
static inline void saved_read(reader *in, void *value, size_t size) {
    const uint8_t *bytes = reader_bytes(in, size);
    if (bytes)
        memcpy(value, bytes, size);
    else
        memset(value, 0, size);
}

static inline void saved_add_span(buffer *out, span bytes) {
    buffer_add_u32(out, (uint32_t)bytes.size);
    buffer_add(out, bytes.data, bytes.size);
}

static inline span saved_read_span(reader *in) {
    size_t size = reader_bound(in, reader_u32(in), 1);
    return (span){reader_bytes(in, size), size};
}
