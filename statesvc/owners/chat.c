// Turns what is said, and what the server reports, into lines of chat.
#include "common/base/text.h"
#include "common/rules/chat_channels.h"
#include "common/rules/server_text.h"
#include "statesvc/owners/chat_log.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/world.h"

static const seconds REPEATED_ERROR_WINDOW = 0.5;

// Only channels that never carry a player's words are read as markup.
static void take_system_line(machine *m, const system_chat_event *said) {
    chat_line line = {.kind = CHAT_SYSTEM};
    bool markup = false;
    switch (said->channel) {
    case CHAT_TYPE_BROADCAST:
    case CHAT_TYPE_SYSTEM:
    case CHAT_TYPE_HELP: markup = true; break;
    case CHAT_TYPE_OUTGOING_TELL:
        line = (chat_line){.kind = CHAT_TELL, .channel = CHAT_CHANNEL_TELL, .own = true};
        break;
    case CHAT_TYPE_ALLEGIANCE: line.channel = CHAT_CHANNEL_ALLEGIANCE; break;
    case CHAT_TYPE_FELLOWSHIP: line.channel = CHAT_CHANNEL_FELLOWSHIP; break;
    case CHAT_TYPE_WORLD_BROADCAST: line.unrelated = true; break;
    default: break;
    }
    chat_builder text = {0};
    if (markup)
        chat_builder_add_markup(&text, said->text, &m->scratch);
    else
        chat_builder_add(&text, said->text);
    chat_log_add(m, line, &text);
}

typedef struct {
    chat_kind kind;
    chat_channel channel;
    const char *speaker, *text;
    uint32_t speaker_id; // 0 where the message has none
    bool own, by_player;
} utterance;

static const char *verb_of(const utterance *said) {
    if (said->kind == CHAT_EMOTE) return said->text[0] == '\'' ? "" : " ";
    if (said->kind == CHAT_TELL) return said->own ? " think, \"" : " tells you, \"";
    return said->own ? " say, \"" : " says, \"";
}

// A player's words stay on one line, so that they cannot pass for somebody else's.
static void add_utterance(machine *m, utterance said) {
    const char *label = chat_channel_describe(said.channel)->label;
    chat_builder text = {0};
    if (label) chat_builder_add(&text, arena_format(&m->scratch, "[%s] ", label));
    if (said.own && said.kind != CHAT_EMOTE)
        chat_builder_add(&text, "You");
    else if (said.by_player && !said.own)
        chat_builder_add_name(&text, said.speaker, &m->scratch);
    else
        chat_builder_add(&text, said.speaker);

    chat_builder_add(&text, verb_of(&said));
    if (said.by_player)
        chat_builder_add(&text, text_printable(&m->scratch, said.text));
    else if (guid_is_world_object(said.speaker_id))
        chat_builder_add_markup(&text, said.text, &m->scratch);
    else
        chat_builder_add(&text, said.text);
    chat_builder_add(&text, said.kind == CHAT_EMOTE ? "" : "\"");
    chat_log_add(m,
                 (chat_line){.kind = said.kind,
                             .channel = said.channel,
                             .speaker = said.speaker,
                             .own = said.own,
                             .unrelated = said.by_player && !said.own,
                             .late = !said.by_player && chat_log_is_late(m, said.speaker_id)},
                 &text);
}

static utterance utterance_of(const machine *m, chat_kind kind, uint32_t speaker_id, const char *speaker,
                              const char *text) {
    bool own = speaker_id && speaker_id == m->state->player->id;
    return (utterance){.kind = kind,
                       .speaker = speaker,
                       .text = text,
                       .speaker_id = speaker_id,
                       .own = own,
                       .by_player = own || guid_is_player(speaker_id)};
}

#define UTTERANCE(m, kind, event) utterance_of(m, kind, (event)->speaker_id, (event)->speaker, (event)->text)

// NPCs speak to the character by tells too, which belong with the rest of what happens nearby.
static void take_tell(machine *m, const tell_event *told) {
    utterance said = UTTERANCE(m, CHAT_TELL, told);
    if (said.by_player) said.channel = CHAT_CHANNEL_TELL;
    add_utterance(m, said);
    if (!said.by_player || said.own) return;
    const char *name = text_clipped(&m->scratch, told->speaker, CHAT_NAME_LIMIT);
    STATE_EDIT(m->state, chat_view, next.last_teller = name,
               next.partner = next.partner[0] ? next.partner : name);
}

// To answer the latest tell is to have read it.
static void note_told(machine *m, const char *target) {
    chat_view_state view = *m->state->chat_view;
    view.last_told = text_clipped(&m->scratch, target, CHAT_NAME_LIMIT);
    view.partner = view.last_told;
    if (text_compare_folded(target, view.last_teller) == 0) view.unread[CHAT_TAB_TELLS] = 0;
    state_set(m->state, PART_chat_view, &view);
}

static void take_room_line(machine *m, const room_chat_event *heard) {
    bool of_society = heard->room_type >= ROOM_TYPE_SOCIETY && heard->room_type <= ROOM_TYPE_RADIANT_BLOOD;
    uint32_t room_type = of_society ? ROOM_TYPE_SOCIETY : heard->room_type;
    utterance said = UTTERANCE(m, CHAT_SPEECH, heard);
    said.by_player = true;
    said.channel = CHAT_CHANNEL_GENERAL; // as ACE takes a type that it does not know
    for (chat_channel channel = 0; room_type && channel < (chat_channel)CHAT_CHANNELS; channel++)
        if (chat_channel_describe(channel)->room_type == room_type) said.channel = channel;
    add_utterance(m, said);
}

// The staff's channels have no tab, and show as local.
static void take_channel_line(machine *m, const channel_chat_event *heard) {
    if (heard->channel == GAME_CHANNEL_FELLOW_BROADCAST) {
        chat_log_add_plain(m, (chat_line){.kind = CHAT_SYSTEM, .channel = CHAT_CHANNEL_FELLOWSHIP},
                           heard->text);
        return;
    }
    bool own = !heard->speaker[0] || strcmp(heard->speaker, m->state->connection->character_name) == 0;
    utterance said = {
        .kind = CHAT_SPEECH, .speaker = heard->speaker, .text = heard->text, .own = own, .by_player = true};
    for (chat_channel channel = 0; heard->channel && channel < (chat_channel)CHAT_CHANNELS; channel++)
        if (chat_channel_describe(channel)->game_channel == heard->channel) said.channel = channel;
    add_utterance(m, said);
}

// A closed portal refuses twice at once: the body that touches it, and the use.
static bool repeats_last_line(const machine *m, const char *text) {
    const app_state *s = m->state;
    const chat_line *last = s->chat.count ? s->chat.rows[s->chat.count - 1] : NULL;
    return last && last->number > s->chat_marks->searched &&
           m->entry->at < last->arrived + REPEATED_ERROR_WINDOW && strcmp(last->text, text) == 0;
}

static void take_outcome(machine *m, uint32_t code, const char *argument) {
    static const chat_kind kinds[] = {[SERVER_OUTCOME_FAILURE] = CHAT_ERROR,
                                      [SERVER_OUTCOME_NOTICE] = CHAT_NOTICE,
                                      [SERVER_OUTCOME_SUCCESS] = CHAT_SUCCESS};
    bool about_room =
        code == WEENIE_ERROR_YOU_HAVE_ENTERED_THE_CHANNEL || code == WEENIE_ERROR_YOU_HAVE_LEFT_THE_CHANNEL;
    server_outcome outcome = server_text_outcome(code, argument, &m->scratch);
    if (!outcome.text || about_room || repeats_last_line(m, outcome.text)) return;
    chat_log_tell(m, kinds[outcome.kind], "%s", outcome.text);
    if (outcome.kind == SERVER_OUTCOME_FAILURE) dialog_raise_toast(m, true, "%s", outcome.text);
}

static void take_popup(machine *m, const char *text) {
    chat_log_tell(m, CHAT_POPUP, "%s", text);
    if (m->state->dialog->kind == DIALOG_NONE) dialog_open(m, DIALOG_POPUP, text, 0);
}

static void take_transient_text(machine *m, const char *text) {
    chat_log_tell(m, CHAT_SYSTEM, "%s", text);
    dialog_raise_toast(m, false, "%s", text);
}

static void apply(machine *m, const message *entry) {
    if (!phase_in_world(m) || m->hidden_from_chat) return;
    switch (entry->type) {
    case EVENT_system_chat: take_system_line(m, entry->system_chat); break;
    case EVENT_speech: add_utterance(m, UTTERANCE(m, CHAT_SPEECH, entry->speech)); break;
    case EVENT_emote: add_utterance(m, UTTERANCE(m, CHAT_EMOTE, entry->emote)); break;
    case EVENT_soul_emote: add_utterance(m, UTTERANCE(m, CHAT_EMOTE, entry->soul_emote)); break;
    case EVENT_tell: take_tell(m, entry->tell); break;
    case EVENT_tell_sent: note_told(m, entry->tell_sent->target); break;
    case EVENT_talk_direct_sent:
        note_told(m, world_object_name(m, entry->talk_direct_sent->target_id));
        break;
    case EVENT_room_chat: take_room_line(m, entry->room_chat); break;
    case EVENT_channel_chat: take_channel_line(m, entry->channel_chat); break;
    case EVENT_popup: take_popup(m, entry->popup->text); break;
    case EVENT_transient_text: take_transient_text(m, entry->transient_text->text); break;
    case EVENT_game_error: take_outcome(m, entry->game_error->code, entry->game_error->argument); break;
    case EVENT_use_done: take_outcome(m, entry->use_done->code, ""); break;
    case EVENT_item_refused: take_outcome(m, entry->item_refused->code, ""); break;
    case EVENT_age_told: chat_log_tell(m, CHAT_NOTICE, "Time played: %s.", entry->age_told->age); break;
    case EVENT_player_died: chat_log_tell(m, CHAT_SYSTEM, "%s", entry->player_died->text); break;
    case EVENT_player_killed:
        if (entry->player_killed->victim != m->state->player->id)
            chat_log_add_plain(m, (chat_line){.unrelated = true}, entry->player_killed->text);
        break;
    default: break;
    }
}

const owner chat_owner = {.apply = apply};
