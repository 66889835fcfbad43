#include "scripts/practice_server/rooms.h"

#include "common/rules/character_options.h"
#include "scripts/practice_server/social.h"

static const struct room {
    uint32_t id, option;
    const char *name;
} rooms[] = {
    {.id = ROOM_TYPE_GENERAL, .option = CHARACTER_OPTION_LISTEN_TO_GENERAL_CHAT, .name = "General"},
    {.id = ROOM_TYPE_TRADE, .option = CHARACTER_OPTION_LISTEN_TO_TRADE_CHAT, .name = "Trade"},
    {.id = ROOM_TYPE_LFG, .option = CHARACTER_OPTION_LISTEN_TO_LFG_CHAT, .name = "LFG"},
    {.id = ROOM_TYPE_ROLEPLAY, .option = CHARACTER_OPTION_LISTEN_TO_ROLEPLAY_CHAT, .name = "Roleplay"},
};

static bool hears(const client *c, const struct room *room) { return c->rooms >> room->id & 1; }

static void set_hearing(client *c, const struct room *room, bool on) {
    if (hears(c, room) == on) return;
    c->rooms ^= 1u << room->id;
    client_send_event(c, game_error, .argument = room->name,
                      .code = on ? WEENIE_ERROR_YOU_HAVE_ENTERED_THE_CHANNEL
                                 : WEENIE_ERROR_YOU_HAVE_LEFT_THE_CHANNEL);
    client_send_event(c, rooms_listed, .general = ROOM_TYPE_GENERAL, .trade = ROOM_TYPE_TRADE,
                      .lfg = ROOM_TYPE_LFG, .roleplay = ROOM_TYPE_ROLEPLAY);
}

void rooms_join_chosen(client *c) {
    c->rooms = 0;
    client_send_event(c, game_error, .code = WEENIE_ERROR_TURBINE_CHAT_IS_ENABLED);
    for (size_t i = 0; i < COUNT_OF(rooms); i++)
        set_hearing(c, &rooms[i], character_option_is_on(c->character->sheet.options, rooms[i].option));
}

void rooms_leave_all(client *c) {
    for (size_t i = 0; i < COUNT_OF(rooms); i++) set_hearing(c, &rooms[i], false);
}

void rooms_take_option(client *c, const option_sent_event *option) {
    character_option_set(&c->character->sheet.options, option->option, option->on);
    client_mark_changed(c);
    for (size_t i = 0; i < COUNT_OF(rooms); i++)
        if (rooms[i].option == option->option) set_hearing(c, &rooms[i], option->on);
}

static void pass_on(client *speaker, const struct room *room, const char *text) {
    EACH_PLAYER (c, speaker->realm) {
        if (!hears(c, room) || social_has_squelched(c, speaker)) continue;
        client_send_event(c, room_chat, .room = room->id, .speaker = speaker->character->name, .text = text,
                          .speaker_id = speaker->character->id, .room_type = room->id);
    }
}

// As on ACE, the receipt comes whether or not anybody hears the line.
void rooms_take_line(client *c, const room_chat_sent_event *line) {
    for (size_t i = 0; i < COUNT_OF(rooms); i++)
        if (rooms[i].id == line->room) pass_on(c, &rooms[i], line->text);
    client_send_event(c, room_receipt, .context = line->context);
}
