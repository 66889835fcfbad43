// Speech, tells and emotes.
#include "scripts/practice_server/chat.h"

#include "common/base/text.h"
#include "common/rules/surroundings.h"
#include "scripts/practice_server/sight.h"
#include "scripts/practice_server/social.h"

static const double earshot = 96, crier_range = 20; // metres

static void send_nearby(client *source, const message *m) {
    EACH_PLAYER (c, source->realm) {
        bool near = place_distance(&source->character->place, &c->character->place) <= earshot;
        if (near && !social_has_squelched(c, source)) client_send(c, m);
    }
}

void chat_tell(client *c, object_id speaker, const char *text) {
    client_send_event(c, tell, .text = text, .speaker = village_objects[speaker].name,
                      .speaker_id = village_guid(speaker), .target_id = c->character->id,
                      .channel = CHAT_TYPE_TELL);
}

void chat_cry(client *c, object_id crier) {
    const char *name = village_objects[crier].name;
    uint32_t id = village_guid(crier);
    send_nearby(c, event_of(emote, .speaker_id = id, .speaker = name, .text = "rings his bell."));
    send_nearby(c, event_of(speech, .text = "Hear ye! Nothing has happened again today!", .speaker = name,
                            .speaker_id = id, .channel = CHAT_TYPE_EMOTE));
    send_nearby(c, event_of(speech, .text = "Tilly’s “crème brûlée” is still only a rumour.", .speaker = name,
                            .speaker_id = id, .channel = CHAT_TYPE_EMOTE, .range = crier_range));
    send_nearby(c, event_of(soul_emote, .speaker_id = id, .speaker = name, .text = "bows deeply."));
    chat_tell(c, crier, village_objects[crier].idle);
}

static void tell_player(client *c, client *listener, const char *text) {
    client_send_chat(c, CHAT_TYPE_OUTGOING_TELL, "You tell %s, \"%s\"", listener->character->name, text);
    if (social_has_squelched(listener, c)) {
        client_send_event(
            c, game_error, .code = WEENIE_ERROR_MESSAGE_BLOCKED,
            .argument = arena_format(&c->realm->memory, "%s has you squelched.", listener->character->name));
        return;
    }
    if (listener->away)
        client_send_event(
            c, game_error, .code = WEENIE_ERROR_AFK,
            .argument = arena_format(&c->realm->memory, "%s is away: %s", listener->character->name,
                                     listener->away_message[0] ? listener->away_message : "Back soon."));
    client_send_event(listener, tell, .text = text, .speaker = c->character->name,
                      .speaker_id = c->character->id, .target_id = listener->character->id,
                      .channel = CHAT_TYPE_TELL);
}

static void tell_by_name(client *c, const tell_sent_event *e) {
    EACH_PLAYER (other, c->realm) {
        if (text_compare_folded(other->character->name, e->target) != 0) continue;
        tell_player(c, other, e->text);
        return;
    }
    client_send_event(c, game_error, .code = WEENIE_ERROR_CHARACTER_NOT_AVAILABLE);
}

static void tell_by_id(client *c, const talk_direct_sent_event *e) {
    client *other = client_of_character(c->realm, e->target_id);
    if (other) {
        tell_player(c, other, e->text);
        return;
    }
    object_id listener = sight_known_object(c, e->target_id);
    if (!listener || !village_is_npc(&village_objects[listener])) {
        client_send_event(c, game_error, .code = WEENIE_ERROR_CHARACTER_NOT_AVAILABLE);
        return;
    }
    client_send_chat(c, CHAT_TYPE_OUTGOING_TELL, "You tell %s, \"%s\"", village_objects[listener].name,
                     e->text);
    chat_tell(c, listener, "I am a little deaf at this distance. Come over and talk to me.");
}

static void speak(client *c, const char *text) {
    send_nearby(c, event_of(speech, .text = text, .speaker = c->character->name,
                            .speaker_id = c->character->id, .channel = CHAT_TYPE_SPEECH));
}

void chat_handle(client *c, const message *m) {
    const saved_character *who = c->character;
    switch (m->type) {
    case EVENT_talk_sent: speak(c, m->talk_sent->text); break;
    case EVENT_tell_sent: tell_by_name(c, m->tell_sent); break;
    case EVENT_talk_direct_sent: tell_by_id(c, m->talk_direct_sent); break;
    case EVENT_emote_sent:
        send_nearby(
            c, event_of(emote, .speaker_id = who->id, .speaker = who->name, .text = m->emote_sent->text));
        break;
    case EVENT_soul_emote_sent:
        send_nearby(c, event_of(soul_emote, .speaker_id = who->id, .speaker = who->name,
                                .text = m->soul_emote_sent->text));
        break;
    default: break;
    }
}
