// Owns the chat, what the player says, and the server's yes-or-no question.
#include <strings.h>

#include "common/base/text.h"
#include "statesvc/chat_line.h"
#include "statesvc/world.h"

enum { LINES_KEPT = 1000, SAY_LIMIT = 400 };
enum { CHANNEL_BROADCAST = 0, CHANNEL_OWN_TELL = 4, CHANNEL_SYSTEM = 5, CHANNEL_HELP = 15 };
static const seconds ECHO_WINDOW = 0.5;
enum { FIRST_PLAYER = 0x50000001, LAST_PLAYER = 0x6FFFFFFF };

static void keep(machine *m, chat_kind kind, const char *speaker, line_builder *line) {
    app_state *s = m->state;
    line_trim(line);
    state_put(s, PART_chat,
              &(chat_line){.number = s->chat.count ? s->chat.rows[s->chat.count - 1]->number + 1 : 1,
                           .kind = kind,
                           .speaker = text_clipped(&m->scratch, speaker, CHAT_NAME_LIMIT),
                           .text = line->text,
                           .links = {line->links, line->link_count}});
    while (s->chat.count > LINES_KEPT) state_remove(s, PART_chat, s->chat.rows[0]->number);
}

static void keep_text(machine *m, chat_kind kind, const char *text, bool markup) {
    line_builder line = {0};
    if (markup)
        line_add_markup(&line, text, &m->scratch);
    else
        line_add(&line, text);
    keep(m, kind, "", &line);
}

// Only channels that never carry a player's words are read as markup.
static void take_system_line(machine *m, const system_chat_event *said) {
    bool servers_own = said->channel == CHANNEL_BROADCAST || said->channel == CHANNEL_SYSTEM ||
                       said->channel == CHANNEL_HELP;
    keep_text(m, said->channel == CHANNEL_OWN_TELL ? CHAT_TELL : CHAT_SYSTEM, said->text, servers_own);
}

static void take_words(machine *m, chat_kind kind, uint32_t speaker_id, const char *speaker,
                       const char *text) {
    bool player = speaker_id >= FIRST_PLAYER && speaker_id <= LAST_PLAYER;
    bool own = speaker_id && speaker_id == m->state->player->id;
    line_builder line = {0};
    if (own && kind != CHAT_EMOTE)
        line_add(&line, "You");
    else if (player && !own)
        line_add_name(&line, speaker, &m->scratch);
    else
        line_add(&line, speaker);

    if (kind == CHAT_EMOTE)
        line_add(&line, text[0] == '\'' ? "" : " ");
    else if (kind == CHAT_TELL)
        line_add(&line, own ? " think, \"" : " tells you, \"");
    else
        line_add(&line, own ? " say, \"" : " says, \"");
    if (speaker_id > LAST_PLAYER)
        line_add_markup(&line, text, &m->scratch); // an NPC
    else
        line_add(&line, text);
    line_add(&line, kind == CHAT_EMOTE ? "" : "\"");
    keep(m, kind, speaker, &line);
}

static void take_error(machine *m, uint32_t code, const char *argument) {
    const char *text = game_error_text(code, argument, &m->scratch);
    const toast *last = m->state->toasts.count ? m->state->toasts.rows[m->state->toasts.count - 1] : NULL;
    // A closed portal refuses twice at once: the body that touches it, and the use.
    if (!text || (last && m->entry->at < last->raised + ECHO_WINDOW && strcmp(last->text, text) == 0)) return;
    keep_text(m, CHAT_ERROR, text, false);
    raise_toast(m, true, "%s", text);
}

// What follows "@name " or "/name ", or NULL.
static const char *after_command(const char *text, const char *name) {
    size_t length = strlen(name);
    if ((text[0] != '@' && text[0] != '/') || strncasecmp(text + 1, name, length) != 0 ||
        (text[1 + length] && text[1 + length] != ' '))
        return NULL;
    return text + 1 + length + strspn(text + 1 + length, " ");
}

bool says_password(const say_command *said) {
    static const char *const commands[] = {"passwd", "accountcreate", "set-accountpassword"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (after_command(said->text + strspn(said->text, " "), commands[i])) return true;
    return false;
}

// ACE finds only players by name, so an NPC is told by its id.
static void tell(machine *m, const char *rest) {
    const char *comma = strchr(rest, ','), *words = comma ? comma + 1 + strspn(comma + 1, " ") : "";
    if (!words[0] || comma == rest) {
        refuse(m, REFUSAL_INVALID, "a tell is written @tell NAME, TEXT");
        return;
    }
    const char *name = arena_text(&m->scratch, rest, (size_t)(comma - rest));
    for (size_t i = 0; i < m->state->objects.count; i++) {
        const world_object *npc = m->state->objects.rows[i];
        if (npc->kind != OBJECT_NPC || text_compare_folded(npc->name, name) != 0) continue;
        request(m, event_of(talk_direct_sent, words, npc->id));
        return;
    }
    request(m, event_of(tell_sent, words, name));
}

static void say(machine *m, const char *typed) {
    if (!require_phase(m, PHASE_WORLD) || !require_server(m)) return;
    char *text = text_clipped(&m->scratch, typed + strspn(typed, " "), SAY_LIMIT + 1);
    if (text[0] == '/') text[0] = '@';
    const char *rest;
    if (!text[0])
        refuse(m, REFUSAL_INVALID, "there is nothing to say");
    else if (!text_is_ascii(text))
        refuse(m, REFUSAL_INVALID, "ACE misreads anything but plain ASCII text, such as accents");
    else if (strlen(text) > SAY_LIMIT)
        refuse(m, REFUSAL_INVALID, "a line may have %d characters at most", SAY_LIMIT);
    else if ((rest = after_command(text, "tell")) || (rest = after_command(text, "t")))
        tell(m, rest);
    else if ((rest = after_command(text, "emote")) || (rest = after_command(text, "me")))
        request(m, event_of(emote_sent, rest));
    else
        request(m, event_of(talk_sent, text));
}

static void answer(machine *m, bool yes) {
    const question_state *question = m->state->question;
    if (!question->open) {
        refuse(m, REFUSAL_NOT_FOUND, "the server has asked no question");
    } else if (require_server(m)) {
        request(m, event_of(answer_sent, question->kind, question->context, yes));
        state_clear(m->state, PART_question);
    }
}

static void close_question(machine *m, uint32_t kind, uint32_t context) {
    if (m->state->question->kind == kind && m->state->question->context == context)
        state_clear(m->state, PART_question);
}

static void hear(machine *m, const message *entry) {
    switch (entry->type) {
    case EVENT_system_chat: take_system_line(m, entry->system_chat); break;
    case EVENT_speech:
        take_words(m, CHAT_SPEECH, entry->speech->speaker_id, entry->speech->speaker, entry->speech->text);
        break;
    case EVENT_tell:
        take_words(m, CHAT_TELL, entry->tell->speaker_id, entry->tell->speaker, entry->tell->text);
        break;
    case EVENT_emote:
        take_words(m, CHAT_EMOTE, entry->emote->speaker_id, entry->emote->speaker, entry->emote->text);
        break;
    case EVENT_soul_emote:
        take_words(m, CHAT_EMOTE, entry->soul_emote->speaker_id, entry->soul_emote->speaker,
                   entry->soul_emote->text);
        break;
    case EVENT_popup:
        keep_text(m, CHAT_POPUP, entry->popup->text, false);
        if (m->state->dialog->kind == DIALOG_NONE) open_dialog(m, DIALOG_POPUP, entry->popup->text, 0);
        break;
    case EVENT_transient_text:
        keep_text(m, CHAT_SYSTEM, entry->transient_text->text, false);
        raise_toast(m, false, "%s", entry->transient_text->text);
        break;
    case EVENT_game_error: take_error(m, entry->game_error->code, entry->game_error->argument); break;
    case EVENT_use_done: take_error(m, entry->use_done->code, ""); break;
    case EVENT_item_refused: take_error(m, entry->item_refused->code, ""); break;
    case EVENT_question_asked:
        state_set(m->state, PART_question,
                  &(question_state){true, entry->question_asked->kind, entry->question_asked->context,
                                    text_clipped(&m->scratch, entry->question_asked->text, CHAT_TEXT_LIMIT)});
        break;
    case EVENT_question_closed:
        close_question(m, entry->question_closed->kind, entry->question_closed->context);
        break;
    case EVENT_answer_sent: close_question(m, entry->answer_sent->kind, entry->answer_sent->context); break;
    default: break;
    }
}

static void apply(machine *m, const message *entry) {
    if (entry->type == COMMAND_say)
        say(m, entry->say->text);
    else if (entry->type == COMMAND_answer)
        answer(m, entry->answer->yes);
    else if (in_the_world(m))
        hear(m, entry);
}

static void reset(machine *m) {
    state_clear(m->state, PART_chat);
    state_clear(m->state, PART_question);
}

const owner chat_owner = {.apply = apply, .reset = reset};
