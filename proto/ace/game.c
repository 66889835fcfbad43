// Finds a message's layout, and runs it in one direction or the other.
#include "proto/ace/game.h"

#include "proto/ace/codec.h"

static const layout *const tables[] = {
    movement_layouts, object_layouts,   item_layouts,    shop_layouts, appraisal_layouts, book_layouts,
    chat_layouts,     contract_layouts, account_layouts, room_layouts, social_layouts,    character_layouts,
};

static void code_header(codec *c, game_header *h) {
    code_u32(c, &h->opcode);
    h->typed = h->opcode == OPCODE_GAME_EVENT || h->opcode == OPCODE_GAME_ACTION;
    if (h->opcode == OPCODE_GAME_EVENT) code_u32(c, &h->player);
    if (h->typed) {
        code_u32(c, &h->counter);
        code_u32(c, &h->type);
    }
}

static uint32_t typed_opcode(side from) {
    return from == SIDE_SERVER ? OPCODE_GAME_EVENT : OPCODE_GAME_ACTION;
}

game_header game_header_of(span payload) {
    game_header h = {0};
    code_header(&(codec){.in = reader_of(payload.data, payload.size)}, &h);
    return h;
}

bool game_decode(side from, span payload, message *m, arena *memory) {
    codec header = {.in = reader_of(payload.data, payload.size)};
    game_header h = {0};
    code_header(&header, &h);
    m->type = MESSAGE_UNKNOWN;
    m->body = NULL;
    if (header.in.bad) return false;

    layout_form form = h.opcode == typed_opcode(from) ? FORM_TYPED : FORM_PLAIN;
    uint32_t number = form == FORM_TYPED ? h.type : h.opcode;
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const layout *row = tables[i]; row->type; row++) {
            if (row->number != number || row->from != from || row->form != form) continue;
            codec c = {.in = {payload.data, payload.size, header.in.at}, .memory = memory};
            void *body = arena_take(memory, 1, message_schema(row->type)->size);
            if (row->fields) row->fields(&c, body);
            if (c.in.bad || c.refusal) return false;
            if (c.declined) continue;
            m->type = row->type;
            m->body = body;
            return true;
        }
    return true;
}

void game_event_of(side from, span payload, message *m, arena *memory) {
    bool readable = game_decode(from, payload, m, memory);
    if (m->type != MESSAGE_UNKNOWN) return;
    game_header h = game_header_of(payload);
    if (readable) {
        message_unknown_event *unknown = arena_take(memory, 1, sizeof *unknown);
        *unknown = (message_unknown_event){.opcode = h.opcode, .subtype = h.type};
        m->type = EVENT_message_unknown;
        m->body = unknown;
    } else {
        message_unreadable_event *unreadable = arena_take(memory, 1, sizeof *unreadable);
        *unreadable = (message_unreadable_event){.opcode = h.opcode, .subtype = h.type};
        m->type = EVENT_message_unreadable;
        m->body = unreadable;
    }
}

static codec encode_as(const layout *row, const message *m, const game_stamp *stamp, buffer *out) {
    codec c = {.out = out, .ascii_only = row->from == SIDE_CLIENT};
    uint32_t opcode = row->form == FORM_TYPED ? typed_opcode(row->from) : row->number;
    out->size = 0;
    code_header(&c, &(game_header){.opcode = opcode,
                                   .player = stamp->player,
                                   .counter = stamp->counter + 1,
                                   .type = row->number});
    if (row->fields) row->fields(&c, (void *)m->body);
    return c;
}

bool game_encode(side from, const message *m, game_stamp *stamp, buffer *out, game_queue *queue,
                 failure *why) {
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const layout *row = tables[i]; row->type; row++) {
            if (row->type != m->type || row->from != from) continue;
            codec c = encode_as(row, m, stamp, out);
            if (c.declined) continue;
            if (c.refusal) return failed(why, "%s", c.refusal);
            if (row->form == FORM_TYPED) stamp->counter++;
            *queue = row->queue;
            return true;
        }
    return failed(why, "%s is no message of the %s's", message_name(m->type),
                  from == SIDE_CLIENT ? "client" : "server");
}

bool game_is_fatal(const message *m) {
    if (m->type != EVENT_character_error)
        return m->type == EVENT_booted || m->type == EVENT_banned || m->type == EVENT_patch_offered;
    uint32_t code = m->character_error->code;
    return code == CHARACTER_ERROR_LOGON || code == CHARACTER_ERROR_ACCOUNT_LOGIN ||
           code == CHARACTER_ERROR_SERVER_CRASH;
}

bool game_sender_of(span payload, side *from) {
    uint32_t opcode = game_header_of(payload).opcode;
    bool sends[] = {
        [SIDE_CLIENT] = opcode == OPCODE_GAME_ACTION, [SIDE_SERVER] = opcode == OPCODE_GAME_EVENT};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const layout *row = tables[i]; row->type; row++)
            if (row->form == FORM_PLAIN && row->number == opcode) sends[row->from] = true;
    *from = sends[SIDE_CLIENT] ? SIDE_CLIENT : SIDE_SERVER;
    return sends[SIDE_CLIENT] != sends[SIDE_SERVER];
}
