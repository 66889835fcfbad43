// Owns the chat rooms: their ids, and which of them the character hears.
#include "statesvc/owners/rooms.h"

#include "common/rules/chat_channels.h"
#include "common/rules/server_text.h"
#include "statesvc/owners/chat_log.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/phase.h"

static bool require_room(machine *m, chat_channel room) {
    const rooms_state *rooms = m->state->rooms;
    if (rooms->ids[room]) return true;
    if (!rooms->ids[CHAT_CHANNEL_GENERAL])
        return entry_refuse(m, REFUSAL_NOT_FOUND, "this server has no chat rooms");
    return entry_refuse(m, REFUSAL_NOT_FOUND, "you belong to no %s", chat_channel_text(room));
}

void rooms_speak(machine *m, chat_channel room, const char *text) {
    const chat_channel_desc *desc = chat_channel_describe(room);
    if (!require_room(m, room)) return;
    if (!m->state->rooms->joined[room]) {
        if (desc->option)
            entry_refuse(m, REFUSAL_INVALID, "you are not in %s; /join %s joins it", desc->label,
                         chat_channel_text(room));
        else
            entry_refuse(m, REFUSAL_INVALID, "only an Olthoi can speak there");
        return;
    }
    STATE_EDIT(m->state, rooms, next.context++);
    entry_request(m, event_of(room_chat_sent, .context = m->state->rooms->context,
                              .room = m->state->rooms->ids[room], .text = text,
                              .speaker_id = m->state->player->id, .room_type = desc->room_type));
}

void rooms_listen(machine *m, const char *name, bool on) {
    chat_channel room = chat_channel_of_room(name);
    const chat_channel_desc *desc = chat_channel_describe(room);
    if (!desc->option)
        entry_refuse(m, REFUSAL_INVALID,
                     "the rooms are general, trade, lfg, roleplay, allegiance and society");
    else if (!require_room(m, room))
        return;
    else if ((bool)m->state->rooms->joined[room] == on)
        chat_log_tell(m, CHAT_NOTICE, on ? "You hear %s already." : "You were not in %s.", desc->label);
    else
        entry_request(m, event_of(option_sent, .option = desc->option, .on = on));
}

static void take_ids(machine *m, const rooms_listed_event *listed) {
    rooms_state rooms = *m->state->rooms;
    rooms.ids[CHAT_CHANNEL_ALLEGIANCE] = listed->allegiance;
    rooms.ids[CHAT_CHANNEL_GENERAL] = listed->general;
    rooms.ids[CHAT_CHANNEL_TRADE] = listed->trade;
    rooms.ids[CHAT_CHANNEL_LFG] = listed->lfg;
    rooms.ids[CHAT_CHANNEL_ROLEPLAY] = listed->roleplay;
    rooms.ids[CHAT_CHANNEL_SOCIETY] = listed->society;
    rooms.ids[CHAT_CHANNEL_OLTHOI] = listed->olthoi;
    state_set(m->state, PART_rooms, &rooms);
}

// Every arrival joins the rooms and every logoff leaves them, which is not worth telling.
static void take_notice(machine *m, const game_error_event *notice) {
    bool joined = notice->code == WEENIE_ERROR_YOU_HAVE_ENTERED_THE_CHANNEL;
    if (!joined && notice->code != WEENIE_ERROR_YOU_HAVE_LEFT_THE_CHANNEL) return;
    const app_state *s = m->state;
    chat_channel room = chat_channel_of_room(notice->argument);
    if (room != CHAT_CHANNEL_LOCAL) STATE_EDIT(m->state, rooms, next.joined[room] = joined);
    if (s->player->settled && s->connection->pending == PENDING_NONE)
        chat_log_tell(m, CHAT_NOTICE, "%s",
                      server_text_outcome(notice->code, notice->argument, &m->scratch).text);
}

static void apply(machine *m, const message *entry) {
    if (!phase_in_world(m)) return;
    if (entry->type == EVENT_rooms_listed) take_ids(m, entry->rooms_listed);
    if (entry->type == EVENT_game_error) take_notice(m, entry->game_error);
}

static void reset(machine *m) { state_clear(m->state, PART_rooms); }

const owner rooms_owner = {.apply = apply, .reset = reset};
