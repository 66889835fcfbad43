// Layouts for chat, errors and questions.
#include <strings.h>

#include "proto/ace/codec.h"

enum { ACTION_TALK = 0x0015, TALK_TEXT_AT = 14 };

static void system_chat(codec *c, void *body) {
    system_chat_event *e = body;
    code_text(c, &e->text);
    code_u32(c, &e->channel);
}

static void code_speech(codec *c, speech_event *e, bool ranged) {
    code_text(c, &e->text);
    code_text(c, &e->speaker);
    code_u32(c, &e->speaker_id);
    if (ranged) code_f32(c, &e->range);
    code_u32(c, &e->channel);
    c->declined = !ranged && e->range != 0;
}

static void speech(codec *c, void *body) { code_speech(c, body, false); }
static void ranged_speech(codec *c, void *body) { code_speech(c, body, true); }

static void tell(codec *c, void *body) {
    tell_event *e = body;
    code_text(c, &e->text);
    code_text(c, &e->speaker);
    code_u32(c, &e->speaker_id);
    code_u32(c, &e->target_id);
    code_u32(c, &e->channel);
    if (code_more(c, true)) code_word(c, 0);
}

// The two kinds of emote name their fields alike.
#define code_emote(c, e)                                                                                     \
    (code_u32(c, &(e)->speaker_id), code_text(c, &(e)->speaker), code_text(c, &(e)->text))

static void emote(codec *c, void *body) { code_emote(c, (emote_event *)body); }
static void soul_emote(codec *c, void *body) { code_emote(c, (soul_emote_event *)body); }

static void game_error(codec *c, void *body) {
    game_error_event *e = body;
    code_u32(c, &e->code);
    code_no_text(c, &e->argument);
    c->declined = e->argument && *e->argument;
}

static void game_error_with_argument(codec *c, void *body) {
    game_error_event *e = body;
    code_u32(c, &e->code);
    code_text(c, &e->argument);
}

static void question_asked(codec *c, void *body) {
    question_asked_event *e = body;
    code_u32(c, &e->kind);
    code_u32(c, &e->context);
    code_text(c, &e->text);
}

static void question_closed(codec *c, void *body) {
    question_closed_event *e = body;
    code_u32(c, &e->kind);
    code_u32(c, &e->context);
}

static void answer_sent(codec *c, void *body) {
    answer_sent_event *e = body;
    code_u32(c, &e->kind);
    code_u32(c, &e->context);
    code_bool(c, &e->yes);
}

static void tell_sent(codec *c, void *body) {
    tell_sent_event *e = body;
    code_text(c, &e->text);
    code_text(c, &e->target);
}

static void talk_direct_sent(codec *c, void *body) {
    talk_direct_sent_event *e = body;
    code_text(c, &e->text);
    code_u32(c, &e->target_id);
}

void game_mask_password(uint8_t *payload, size_t size) {
    static const char *const commands[] = {"@passwd ", "@accountcreate ", "@set-accountpassword "};
    game_heading heading = game_heading_of((span){payload, size});
    if (heading.opcode != OPCODE_ACTION || heading.type != ACTION_TALK) return;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        size_t length = strlen(commands[i]), at = TALK_TEXT_AT + length;
        if (at > size || strncasecmp((char *)payload + TALK_TEXT_AT, commands[i], length) != 0) continue;
        for (; at < size && payload[at]; at++) payload[at] = '*';
    }
}

const layout talk_layouts[] = {
    SERVER_MESSAGE(0xF7E0, QUEUE_INTERFACE, system_chat, system_chat),
    SERVER_MESSAGE(0x02BB, QUEUE_INTERFACE, speech, speech),
    SERVER_MESSAGE(0x02BC, QUEUE_INTERFACE, speech, ranged_speech),
    SERVER_MESSAGE(0x01E0, QUEUE_INTERFACE, emote, emote),
    SERVER_MESSAGE(0x01E2, QUEUE_INTERFACE, soul_emote, soul_emote),
    GAME_EVENT(0x02BD, tell, tell),
    GAME_EVENT(0x0004, popup, code_first_text),
    GAME_EVENT(0x02EB, transient_text, code_first_text),
    GAME_EVENT(0x028A, game_error, game_error),
    GAME_EVENT(0x028B, game_error, game_error_with_argument),
    GAME_EVENT(0x0274, question_asked, question_asked),
    GAME_EVENT(0x0276, question_closed, question_closed),
    GAME_ACTION(0x0275, answer_sent, answer_sent),
    GAME_ACTION(ACTION_TALK, talk_sent, code_first_text),
    GAME_ACTION(0x005D, tell_sent, tell_sent),
    GAME_ACTION(0x0032, talk_direct_sent, talk_direct_sent),
    GAME_ACTION(0x01DF, emote_sent, code_first_text),
    GAME_ACTION(0x01E1, soul_emote_sent, code_first_text),
    {0},
};
