// Layouts for chat, errors and questions.
#include "proto/ace/codec.h"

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

static void emote(codec *c, void *body) {
    emote_event *e = body;
    code_u32(c, &e->speaker_id);
    code_text(c, &e->speaker);
    code_text(c, &e->text);
}

static void soul_emote(codec *c, void *body) {
    soul_emote_event *e = body;
    code_u32(c, &e->speaker_id);
    code_text(c, &e->speaker);
    code_text(c, &e->text);
}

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

static void channel_chat(codec *c, void *body) {
    channel_chat_event *e = body;
    code_u32(c, &e->channel);
    code_text(c, &e->speaker);
    code_text(c, &e->text);
}

static void channel_chat_sent(codec *c, void *body) {
    channel_chat_sent_event *e = body;
    code_u32(c, &e->channel);
    code_text(c, &e->text);
}

const layout chat_layouts[] = {
    SERVER_MESSAGE(0xF7E0, QUEUE_UI, system_chat, system_chat), // ServerMessage
    SERVER_MESSAGE(0x02BB, QUEUE_UI, speech, speech),           // HearSpeech
    SERVER_MESSAGE(0x02BC, QUEUE_UI, speech, ranged_speech),    // HearRangedSpeech
    SERVER_MESSAGE(0x01E0, QUEUE_UI, emote, emote),             // EmoteText
    SERVER_MESSAGE(0x01E2, QUEUE_UI, soul_emote, soul_emote),   // SoulEmote
    GAME_EVENT(0x02BD, tell, tell),                             // Tell
    GAME_EVENT(0x0004, popup, code_first_text),                 // PopupString
    GAME_EVENT(0x02EB, transient_text, code_first_text),        // CommunicationTransientString
    GAME_EVENT(0x028A, game_error, game_error),                 // WeenieError
    GAME_EVENT(0x028B, game_error, game_error_with_argument),   // WeenieErrorWithString
    GAME_EVENT(0x0274, question_asked, question_asked),         // CharacterConfirmationRequest
    GAME_EVENT(0x0276, question_closed, question_closed),       // CharacterConfirmationDone
    GAME_EVENT(0x0147, channel_chat, channel_chat),             // ChannelBroadcast
    GAME_ACTION(0x0147, channel_chat_sent, channel_chat_sent),  // ChatChannel
    GAME_ACTION(0x0275, answer_sent, answer_sent),              // ConfirmationResponse
    GAME_ACTION(GAME_ACTION_TALK, talk_sent, code_first_text),  // Talk
    GAME_ACTION(0x005D, tell_sent, tell_sent),                  // Tell
    GAME_ACTION(0x0032, talk_direct_sent, talk_direct_sent),    // TalkDirect
    GAME_ACTION(0x01DF, emote_sent, code_first_text),           // Emote
    GAME_ACTION(0x01E1, soul_emote_sent, code_first_text),      // SoulEmote
    {0},
};
