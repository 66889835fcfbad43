// Owns the chat, what the player says, and the server's yes-or-no question.

#include "common/base/text.h"
#include "common/rules/server_text.h"
#include "proto/bus/typed_text.h"
#include "statesvc/owners/chat_builder.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/require.h"

enum { LINES_KEPT = 1000 };
static const seconds REPEATED_ERROR_WINDOW = 0.5;

static void add_line(machine *m, chat_kind kind, const char *speaker, chat_builder *line) {
    app_state *s = m->state;
    chat_builder_trim(line);
    state_put(s, PART_chat,
              &(chat_line){.number = s->chat.count ? s->chat.rows[s->chat.count - 1]->number + 1 : 1,
                           .kind = kind,
                           .speaker = text_clipped(&m->scratch, speaker, CHAT_NAME_LIMIT),
                           .text = line->text,
                           .links = {line->links, line->link_count}});
    while (s->chat.count > LINES_KEPT) state_remove(s, PART_chat, s->chat.rows[0]->number);
}

static void add_text(machine *m, chat_kind kind, const char *text, bool markup) {
    chat_builder line = {0};
    if (markup)
        chat_builder_add_markup(&line, text, &m->scratch);
    else
        chat_builder_add(&line, text);
    add_line(m, kind, "", &line);
}

// Only channels that never carry a player's words are read as markup.
static void take_system_line(machine *m, const system_chat_event *said) {
    bool servers_own = said->channel == CHAT_TYPE_BROADCAST || said->channel == CHAT_TYPE_SYSTEM ||
                       said->channel == CHAT_TYPE_HELP;
    add_text(m, said->channel == CHAT_TYPE_OUTGOING_TELL ? CHAT_TELL : CHAT_SYSTEM, said->text, servers_own);
}

static void take_speech(machine *m, chat_kind kind, uint32_t speaker_id, const char *speaker,
                        const char *text) {
    bool player = guid_is_player(speaker_id);
    bool own = speaker_id && speaker_id == m->state->player->id;
    chat_builder line = {0};
    if (own && kind != CHAT_EMOTE)
        chat_builder_add(&line, "You");
    else if (player && !own)
        chat_builder_add_name(&line, speaker, &m->scratch);
    else
        chat_builder_add(&line, speaker);

    if (kind == CHAT_EMOTE)
        chat_builder_add(&line, text[0] == '\'' ? "" : " ");
    else if (kind == CHAT_TELL)
        chat_builder_add(&line, own ? " think, \"" : " tells you, \"");
    else
        chat_builder_add(&line, own ? " say, \"" : " says, \"");
    if (guid_is_world_object(speaker_id))
        chat_builder_add_markup(&line, text, &m->scratch); // an NPC
    else
        chat_builder_add(&line, text);
    chat_builder_add(&line, kind == CHAT_EMOTE ? "" : "\"");
    add_line(m, kind, speaker, &line);
}

static void take_error(machine *m, uint32_t code, const char *argument) {
    const char *text = server_text_weenie_error(code, argument, &m->scratch);
    const toast *last = m->state->toasts.count ? m->state->toasts.rows[m->state->toasts.count - 1] : NULL;
    // A closed portal refuses twice at once: the body that touches it, and the use.
    if (!text ||
        (last && m->entry->at < last->raised + REPEATED_ERROR_WINDOW && strcmp(last->text, text) == 0))
        return;
    add_text(m, CHAT_ERROR, text, false);
    dialog_raise_toast(m, true, "%s", text);
}

// ACE finds only players by name, so an NPC is told by its id.
static void tell(machine *m, const char *rest) {
    const char *comma = strchr(rest, ',');
    const char *words = comma ? comma + 1 + strspn(comma + 1, " ") : "";
    if (!words[0] || comma == rest) {
        entry_refuse(m, REFUSAL_INVALID, "a tell is written @tell NAME, TEXT");
        return;
    }
    const char *name = arena_text(&m->scratch, rest, (size_t)(comma - rest));
    for (size_t i = 0; i < m->state->objects.count; i++) {
        const world_object *npc = m->state->objects.rows[i];
        if (npc->kind != OBJECT_NPC || text_compare_folded(npc->name, name) != 0) continue;
        entry_request(m, event_of(talk_direct_sent, .text = words, .target_id = npc->id));
        return;
    }
    entry_request(m, event_of(tell_sent, .text = words, .target = name));
}

// What follows a command that has a long and a short name, or NULL.
static const char *after_either(const char *line, const char *name, const char *short_name) {
    const char *rest = typed_text_after_command(line, name);
    return rest ? rest : typed_text_after_command(line, short_name);
}

static void say(machine *m, const char *typed) {
    if (!require_phase(m, PHASE_WORLD) || !require_server(m)) return;
    char *text = text_clipped(&m->scratch, typed + strspn(typed, " "), SAY_LIMIT + 1);
    if (text[0] == '/') text[0] = '@';
    const char *told = after_either(text, "tell", "t");
    const char *emote = after_either(text, "emote", "me");
    if (!text[0])
        entry_refuse(m, REFUSAL_INVALID, "there is nothing to say");
    else if (!text_is_ascii(text))
        entry_refuse(m, REFUSAL_INVALID, "ACE misreads anything but plain ASCII text, such as accents");
    else if (strlen(text) > SAY_LIMIT)
        entry_refuse(m, REFUSAL_INVALID, "a line may have %d characters at most", SAY_LIMIT);
    else if (told)
        tell(m, told);
    else if (emote)
        entry_request(m, event_of(emote_sent, .text = emote));
    else
        entry_request(m, event_of(talk_sent, .text = text));
}

static void clear_question(machine *m) {
    state_set(m->state, PART_question, &(question_state){.number = m->state->question->number});
}

static void answer(machine *m, bool yes) {
    const question_state *question = m->state->question;
    if (!question->open) {
        entry_refuse(m, REFUSAL_NOT_FOUND, "the server has asked no question");
    } else if (require_server(m)) {
        entry_request(
            m, event_of(answer_sent, .kind = question->kind, .context = question->context, .yes = yes));
        clear_question(m);
    }
}

static void close_question(machine *m, uint32_t kind, uint32_t context) {
    if (m->state->question->kind == kind && m->state->question->context == context) clear_question(m);
}

static void apply_event(machine *m, const message *entry) {
    switch (entry->type) {
    case EVENT_system_chat: take_system_line(m, entry->system_chat); break;
    case EVENT_speech:
        take_speech(m, CHAT_SPEECH, entry->speech->speaker_id, entry->speech->speaker, entry->speech->text);
        break;
    case EVENT_tell:
        take_speech(m, CHAT_TELL, entry->tell->speaker_id, entry->tell->speaker, entry->tell->text);
        break;
    case EVENT_emote:
        take_speech(m, CHAT_EMOTE, entry->emote->speaker_id, entry->emote->speaker, entry->emote->text);
        break;
    case EVENT_soul_emote:
        take_speech(m, CHAT_EMOTE, entry->soul_emote->speaker_id, entry->soul_emote->speaker,
                    entry->soul_emote->text);
        break;
    case EVENT_popup:
        add_text(m, CHAT_POPUP, entry->popup->text, false);
        if (m->state->dialog->kind == DIALOG_NONE) dialog_open(m, DIALOG_POPUP, entry->popup->text, 0);
        break;
    case EVENT_transient_text:
        add_text(m, CHAT_SYSTEM, entry->transient_text->text, false);
        dialog_raise_toast(m, false, "%s", entry->transient_text->text);
        break;
    case EVENT_game_error: take_error(m, entry->game_error->code, entry->game_error->argument); break;
    case EVENT_use_done: take_error(m, entry->use_done->code, ""); break;
    case EVENT_item_refused: take_error(m, entry->item_refused->code, ""); break;
    case EVENT_question_asked:
        state_set(m->state, PART_question,
                  &(question_state){
                      .open = true,
                      .number = m->state->question->number + 1,
                      .kind = entry->question_asked->kind,
                      .context = entry->question_asked->context,
                      .text = text_clipped(&m->scratch, entry->question_asked->text, CHAT_TEXT_LIMIT)});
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
    else if (phase_in_world(m) && !m->hidden_from_chat)
        apply_event(m, entry);
}

static void reset(machine *m) {
    state_clear(m->state, PART_chat);
    clear_question(m);
}

const owner chat_owner = {.apply = apply, .reset = reset};
