#include "statesvc/owners/speech.h"

#include "common/base/text.h"
#include "common/rules/chat_channels.h"
#include "common/rules/surroundings.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/fellowship.h"
#include "statesvc/owners/rooms.h"

bool speech_require_text(machine *m, chat_channel channel, const char *text) {
    failure why;
    if (chat_channel_check_text(channel, text, &why)) return true;
    return entry_refuse(m, REFUSAL_INVALID, "%s", why.text);
}

// The nearest of that name.
static const world_object *npc_named(machine *m, const char *name) {
    seen_objects nearby = surroundings_nearby(m->state, &m->scratch);
    EACH (const seen_object, seen, nearby) {
        bool listens = seen->object->kind == OBJECT_NPC || seen->object->kind == OBJECT_CREATURE;
        if (listens && text_compare_folded(seen->object->name, name) == 0) return seen->object;
    }
    return NULL;
}

void speech_tell_player(machine *m, const char *name, const char *text) {
    if (!text_is_ascii(name))
        entry_refuse(m, REFUSAL_INVALID,
                     "no NPC in sight is called '%s', and ACE misreads a player's name outside ASCII", name);
    else if (speech_require_text(m, CHAT_CHANNEL_TELL, text))
        entry_request(m, event_of(tell_sent, .text = text, .target = name));
}

// ACE finds only players by name, so an NPC is told by its id.
void speech_tell(machine *m, const char *name, const char *text) {
    const world_object *npc = npc_named(m, name);
    if (!npc)
        speech_tell_player(m, name, text);
    else if (speech_require_text(m, CHAT_CHANNEL_TELL, text))
        entry_request(m, event_of(talk_direct_sent, .text = text, .target_id = npc->id));
}

static const char *name_before(machine *m, const char *typed, const char *comma) {
    while (comma > typed && comma[-1] == ' ') comma--;
    return arena_text(&m->scratch, typed, (size_t)(comma - typed));
}

void speech_tell_as_typed(machine *m, const char *typed) {
    const char *comma = strchr(typed, ',');
    for (const char *later = comma; later; later = strchr(later + 1, ','))
        if (npc_named(m, name_before(m, typed, later))) comma = later;
    const char *text = comma ? comma + 1 + strspn(comma + 1, " ") : "";
    if (!text[0] || comma == typed)
        entry_refuse(m, REFUSAL_INVALID, "a tell is written /tell NAME, TEXT");
    else
        speech_tell(m, name_before(m, typed, comma), text);
}

static void tell_partner(machine *m, const char *text) {
    const char *partner = m->state->chat_view->partner;
    if (partner[0])
        speech_tell(m, partner, text);
    else
        entry_refuse(m, REFUSAL_NOT_FOUND, "there is nobody to answer yet; begin with /tell NAME, TEXT");
}

void speech_send(machine *m, chat_channel channel, const char *text) {
    const chat_channel_desc *desc = chat_channel_describe(channel);
    if (!speech_require_text(m, channel, text)) return;
    if (channel == CHAT_CHANNEL_FELLOWSHIP && !fellowship_require(m)) return;
    if (channel == CHAT_CHANNEL_TELL)
        tell_partner(m, text);
    else if (desc->room_type)
        rooms_speak(m, channel, text);
    else if (desc->game_channel)
        entry_request(m, event_of(channel_chat_sent, .channel = desc->game_channel, .text = text));
    else if (text[0] == '@')
        entry_refuse(m, REFUSAL_INVALID, "speech cannot begin with @, which the server takes for a command");
    else
        entry_request(m, event_of(talk_sent, .text = text));
}
