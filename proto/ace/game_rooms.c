// Layouts for the chat rooms. Their message, TurbineChat, wraps a remote call and carries UTF-16.
#include "common/base/text.h"
#include "proto/ace/codec.h"

enum { OPCODE_TURBINE_CHAT = 0xF7DE };
enum { KIND_EVENT = 1, KIND_REQUEST = 3, KIND_RESPONSE = 5 }; // ACE's ChatNetworkBlobType
enum { SEND_BY_NAME = 1, SEND_BY_ID = 2 };                    // ACE's ChatNetworkBlobDispatchType
enum { SERVER_ROUTE = 0x000B00B5 };

// Where the two sizes are. Each counts the bytes that follow it, but ACE's are too large, so neither is read.
enum { OUTER_SIZE_AT = 4, INNER_SIZE_AT = 36, SERVER_SIZE_EXCESS = 8 };

enum { TRAILER_SIZE = 16, LONG_COUNT = 0x80, COUNT_LIMIT = 0x7FFF };

// False, and declined, for a message of another kind.
static bool code_envelope(codec *c, uint32_t kind) {
    bool from_server = kind != KIND_REQUEST;
    code_word(c, 0);
    c->declined = code_word(c, kind) != kind;
    if (c->declined) return false;
    code_word(c, from_server ? SEND_BY_NAME : SEND_BY_ID);
    code_word(c, 1);
    code_word(c, from_server ? SERVER_ROUTE : 0);
    code_word(c, from_server);
    code_word(c, from_server ? SERVER_ROUTE : 0);
    code_word(c, 0);
    code_word(c, 0);
    return true;
}

static void write_sizes(codec *c, size_t excess) {
    static const size_t places[] = {OUTER_SIZE_AT, INNER_SIZE_AT};
    for (size_t i = 0; c->out && i < COUNT_OF(places); i++) {
        uint32_t size = (uint32_t)(c->out->size - places[i] - sizeof size + excess);
        memcpy(c->out->data + places[i], &size, sizeof size);
    }
}

// One byte, or two with the high one first. ACE always writes that one as 0, so its counts wrap at 256.
static size_t code_count(codec *c, size_t count, bool wraps) {
    if (count > COUNT_LIMIT) c->refusal = "the text is longer than a chat room's limit of 32,767 characters";
    uint32_t high = wraps ? 0 : (uint32_t)count >> 8;
    uint32_t first = count < LONG_COUNT ? (uint32_t)count : LONG_COUNT | high;
    uint32_t second = count & UINT8_MAX;
    code_u8(c, &first);
    if (!(first & LONG_COUNT)) return first;
    code_u8(c, &second);
    return (first ^ LONG_COUNT) << 8 | second;
}

// With `count_wraps`, the text is taken to reach the trailer, whatever its count says.
static void code_wide_text(codec *c, const char **text, bool count_wraps) {
    if (c->out) {
        code_count(c, text_utf16_length(*text ? *text : ""), count_wraps);
        text_to_utf16(c->out, *text ? *text : "");
        return;
    }
    size_t units = code_count(c, 0, false);
    size_t left = reader_left(&c->in);
    if (count_wraps && left >= 2 * units + TRAILER_SIZE) units = (left - TRAILER_SIZE) / 2;
    const uint8_t *bytes = reader_bytes(&c->in, 2 * units);
    *text = bytes ? text_from_utf16(c->memory, bytes, units) : "";
}

static void code_trailer(codec *c, uint32_t *speaker_id, uint32_t *room_type) {
    code_word(c, TRAILER_SIZE - sizeof(uint32_t));
    code_u32(c, speaker_id);
    code_word(c, 0);
    code_u32(c, room_type);
}

static void code_call(codec *c, uint32_t *context) {
    code_u32(c, context);
    code_word(c, SEND_BY_ID);
    code_word(c, SEND_BY_ID);
}

static void room_chat(codec *c, void *body) {
    room_chat_event *e = body;
    if (!code_envelope(c, KIND_EVENT)) return;
    code_u32(c, &e->room);
    code_wide_text(c, &e->speaker, false);
    code_wide_text(c, &e->text, true);
    code_trailer(c, &e->speaker_id, &e->room_type);
    write_sizes(c, SERVER_SIZE_EXCESS);
}

static void room_chat_sent(codec *c, void *body) {
    room_chat_sent_event *e = body;
    if (!code_envelope(c, KIND_REQUEST)) return;
    code_call(c, &e->context);
    code_u32(c, &e->room);
    code_wide_text(c, &e->text, false);
    code_trailer(c, &e->speaker_id, &e->room_type);
    write_sizes(c, 0);
}

static void room_receipt(codec *c, void *body) {
    room_receipt_event *e = body;
    if (!code_envelope(c, KIND_RESPONSE)) return;
    code_call(c, &e->context);
    code_word(c, 0);
    write_sizes(c, SERVER_SIZE_EXCESS);
}

static void rooms_listed(codec *c, void *body) {
    rooms_listed_event *e = body;
    uint32_t *ids[] = {&e->allegiance, &e->general, &e->trade,          &e->lfg,          &e->roleplay,
                       &e->olthoi,     &e->society, &e->celestial_hand, &e->eldrytch_web, &e->radiant_blood};
    for (size_t i = 0; i < COUNT_OF(ids); i++) code_u32(c, ids[i]);
}

const layout room_layouts[] = {
    SERVER_MESSAGE(OPCODE_TURBINE_CHAT, QUEUE_LOGIN, room_chat, room_chat),
    SERVER_MESSAGE(OPCODE_TURBINE_CHAT, QUEUE_LOGIN, room_receipt, room_receipt),
    CLIENT_MESSAGE(OPCODE_TURBINE_CHAT, QUEUE_LOGIN, room_chat_sent, room_chat_sent),
    GAME_EVENT(0x0295, rooms_listed, rooms_listed), // SetTurbineChatChannels
    {0},
};
