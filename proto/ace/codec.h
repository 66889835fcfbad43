// Layouts: a function that names a message's fields in order, and so both reads and writes it.
//
//     static void abandon(codec *c, void *body) { code_u32(c, &((abandon_sent_event *)body)->id); }
//
// When writing, the code_ functions leave their arguments alone; when reading, the body starts zeroed.
#pragma once

#include "proto/ace/datagram.h"
#include "proto/ace/opcodes.h"
#include "proto/bus/codes.h"
#include "proto/bus/message.h"

typedef struct {
    buffer *out; // NULL when reading
    reader in;
    arena *memory;
    bool declined;       // the message is for another layout with the same opcode or event
    bool ascii_only;     // when writing
    const char *refusal; // why a value cannot be in a message
} codec;

typedef enum { FORM_PLAIN, FORM_TYPED } layout_form; // typed: an event from the server, or an action

typedef struct {
    side from;
    layout_form form;
    uint32_t number; // the opcode, or the type
    game_queue queue;
    message_type type;
    void (*fields)(codec *c, void *body); // NULL for none
} layout;

// Rows of a table of layouts, which ends with {0}.
#define SERVER_MESSAGE(opcode, queue, name, fields)                                                          \
    { SIDE_SERVER, FORM_PLAIN, opcode, queue, EVENT_##name, fields }
#define CLIENT_MESSAGE(opcode, queue, name, fields)                                                          \
    { SIDE_CLIENT, FORM_PLAIN, opcode, queue, EVENT_##name, fields }
#define GAME_EVENT(type, name, fields)                                                                       \
    { SIDE_SERVER, FORM_TYPED, type, QUEUE_UI, EVENT_##name, fields }
#define GAME_ACTION(type, name, fields)                                                                      \
    { SIDE_CLIENT, FORM_TYPED, type, QUEUE_WEENIE, EVENT_##name, fields }

// In each table, the comment on a row is ACE's GameMessageOpcode, GameEventType or GameActionType for it.
extern const layout account_layouts[];
extern const layout character_layouts[];
extern const layout appraisal_layouts[];
extern const layout book_layouts[];
extern const layout chat_layouts[];
extern const layout contract_layouts[];
extern const layout item_layouts[];
extern const layout movement_layouts[];
extern const layout object_layouts[];
extern const layout room_layouts[];
extern const layout social_layouts[];
extern const layout shop_layouts[];

static inline void code_bytes(codec *c, void *value, size_t size) {
    if (c->out) {
        buffer_add(c->out, value, size);
        return;
    }
    const uint8_t *bytes = reader_bytes(&c->in, size);
    if (bytes) memcpy(value, bytes, size);
}

static inline void code_u32(codec *c, uint32_t *value) { code_bytes(c, value, sizeof *value); }
static inline void code_i32(codec *c, int32_t *value) { code_bytes(c, value, sizeof *value); }
static inline void code_f64(codec *c, double *value) { code_bytes(c, value, sizeof *value); }

// These two fill the low bytes of `value`.
static inline void code_u8(codec *c, uint32_t *value) { code_bytes(c, value, 1); }
static inline void code_u16(codec *c, uint32_t *value) { code_bytes(c, value, 2); }

// A u32 that has no place in the body: writes `value`, and returns what was read or written.
static inline uint32_t code_word(codec *c, uint32_t value) {
    code_u32(c, &value);
    return value;
}

// Bytes of no interest; zeros when writing.
static inline void code_skip(codec *c, size_t size) {
    if (c->out)
        buffer_add_zeros(c->out, size);
    else
        reader_bytes(&c->in, size);
}

static inline void code_align(codec *c) { code_skip(c, -(c->out ? c->out->size : c->in.at) & 3); }

static inline void code_f32(codec *c, double *value) {
    if (c->out)
        buffer_add_f32(c->out, (float)*value);
    else
        *value = reader_f32(&c->in);
}

// As a u32.
static inline void code_bool(codec *c, bool *value) {
    bool coded = code_word(c, *value);
    if (!c->out) *value = coded;
}

// Whether an optional last field is to be coded: when reading if bytes are left, and when writing if
// `wanted`.
static inline bool code_more(const codec *c, bool wanted) {
    return c->out ? wanted : reader_left(&c->in) > 0;
}

// A u16, or two if it needs more than 15 bits.
void code_packed(codec *c, uint32_t *value);

// A u16 length and Windows-1252 text, padded to a multiple of four bytes.
void code_text(codec *c, const char **text);

// An account's name. One that is read as NAME:PASSWORD loses its password.
void code_account(codec *c, const char **account);

// Text that is not in this message. A decoded body has no NULL text.
static inline void code_no_text(const codec *c, const char **text) {
    if (!c->out) *text = "";
}

// Makes a list's items when reading, if `length` of at least `least` bytes each can follow.
#define code_list(c, list, length, least)                                                                    \
    do {                                                                                                     \
        size_t length_ = (length);                                                                           \
        if ((c)->out) break;                                                                                 \
        (list).count = reader_bound(&(c)->in, length_, least);                                               \
        (list).items = arena_take((c)->memory, (list).count, sizeof *(list).items);                          \
    } while (0)

// The layout of a body whose first field, a U32, is all that the message holds.
void code_first_u32(codec *c, void *body);

// The same for a TEXT.
void code_first_text(codec *c, void *body);
