// Finds a message's layout, and runs it in one direction or the other.
#include "proto/ace/codec.h"

enum { SLOT_BITS = 9, SLOTS = 1 << SLOT_BITS }; // several times the number of layouts

static const layout *const tables[] = {account_layouts, contract_layouts, talk_layouts, object_layouts};

// An open hash table, in which layouts with the same number follow one another.
static const layout *slots[SLOTS];
static size_t body_sizes[MESSAGE_TYPES];

static size_t first_slot(uint32_t number) { return number * 0x9E3779B1u >> (32 - SLOT_BITS); }

__attribute__((constructor)) static void index_layouts(void) {
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const layout *row = tables[i]; row->type; row++) {
            size_t slot = first_slot(row->number);
            while (slots[slot]) slot = (slot + 1) % SLOTS;
            slots[slot] = row;
            body_sizes[row->type] = message_schema(row->type)->size;
        }
}

static inline void code_heading(codec *c, game_heading *h) {
    code_u32(c, &h->opcode);
    h->typed = h->opcode == OPCODE_EVENT || h->opcode == OPCODE_ACTION;
    if (h->opcode == OPCODE_EVENT) code_u32(c, &h->player);
    if (h->typed) {
        code_u32(c, &h->counter);
        code_u32(c, &h->type);
    }
}

static uint32_t typed_opcode(side from) { return from == SIDE_SERVER ? OPCODE_EVENT : OPCODE_ACTION; }

game_heading game_heading_of(span payload) {
    game_heading h = {0};
    code_heading(&(codec){.in = reader_of(payload.data, payload.size)}, &h);
    return h;
}

bool game_decode(side from, span payload, message *m, arena *memory) {
    codec heading = {.in = reader_of(payload.data, payload.size)};
    game_heading h = {0};
    code_heading(&heading, &h);
    m->type = MESSAGE_UNKNOWN;
    m->body = NULL;
    if (heading.in.bad) return false;

    layout_form form = h.opcode == typed_opcode(from) ? FORM_TYPED : FORM_PLAIN;
    uint32_t number = form == FORM_TYPED ? h.type : h.opcode;
    for (size_t slot = first_slot(number); slots[slot]; slot = (slot + 1) % SLOTS) {
        const layout *row = slots[slot];
        if (row->number != number || row->from != from || row->form != form) continue;
        codec c = {.in = {payload.data, payload.size, heading.in.at}, .memory = memory};
        void *body = arena_take(memory, 1, body_sizes[row->type]);
        if (row->fields) row->fields(&c, body);
        if (c.in.bad || c.refusal) return false;
        if (c.declined) continue;
        m->type = row->type;
        m->body = body;
        break;
    }
    return true;
}

static codec encode_as(const layout *row, const message *m, const game_stamp *stamp, buffer *out) {
    codec c = {.out = out, .ascii_only = row->from == SIDE_CLIENT};
    uint32_t opcode = row->form == FORM_TYPED ? typed_opcode(row->from) : row->number;
    out->size = 0;
    code_heading(&c, &(game_heading){opcode, stamp->player, stamp->counter + 1, row->number});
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
    uint32_t opcode = game_heading_of(payload).opcode;
    bool sends[] = {[SIDE_CLIENT] = opcode == OPCODE_ACTION, [SIDE_SERVER] = opcode == OPCODE_EVENT};
    for (size_t slot = first_slot(opcode); slots[slot]; slot = (slot + 1) % SLOTS)
        if (slots[slot]->form == FORM_PLAIN && slots[slot]->number == opcode) sends[slots[slot]->from] = true;
    *from = sends[SIDE_CLIENT] ? SIDE_CLIENT : SIDE_SERVER;
    return sends[SIDE_CLIENT] != sends[SIDE_SERVER];
}
