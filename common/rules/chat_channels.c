#include "common/rules/chat_channels.h"

#include "common/base/text.h"
#include "proto/bus/codes.h"
#include "proto/bus/typed_text.h"

enum { ROOM_LINE_LIMIT = 255 }; // ACE miscounts a longer line, which the game's client then garbles

_Static_assert(COUNT_OF((chat_view_state){0}.unread) == CHAT_TABS, "a count for each tab");
_Static_assert(COUNT_OF((rooms_state){0}.ids) == CHAT_CHANNEL_OLTHOI + 1, "an id for each room");

#define ROOM(name, text, joined_by)                                                                          \
    [CHAT_CHANNEL_##name] = {                                                                                \
        .label = (text), .tab = CHAT_TAB_##name, .room_type = ROOM_TYPE_##name, .option = (joined_by)}
#define BROADCAST(name, text, in_tab, number)                                                                \
    [CHAT_CHANNEL_##name] = {.label = (text), .tab = CHAT_TAB_##in_tab, .game_channel = GAME_CHANNEL_##number}

static const chat_channel_desc channels[CHAT_CHANNELS] = {
    [CHAT_CHANNEL_LOCAL] = {.tab = CHAT_TAB_LOCAL},
    [CHAT_CHANNEL_TELL] = {.tab = CHAT_TAB_TELLS},
    ROOM(ALLEGIANCE, "Allegiance", CHARACTER_OPTION_LISTEN_TO_ALLEGIANCE_CHAT),
    ROOM(GENERAL, "General", CHARACTER_OPTION_LISTEN_TO_GENERAL_CHAT),
    ROOM(TRADE, "Trade", CHARACTER_OPTION_LISTEN_TO_TRADE_CHAT),
    ROOM(LFG, "LFG", CHARACTER_OPTION_LISTEN_TO_LFG_CHAT),
    ROOM(ROLEPLAY, "Roleplay", CHARACTER_OPTION_LISTEN_TO_ROLEPLAY_CHAT),
    ROOM(SOCIETY, "Society", CHARACTER_OPTION_LISTEN_TO_SOCIETY_CHAT),
    ROOM(OLTHOI, "Olthoi", 0),
    BROADCAST(FELLOWSHIP, "Fellowship", FELLOWSHIP, FELLOW),
    BROADCAST(PATRON, "To patron", ALLEGIANCE, PATRON),
    BROADCAST(VASSALS, "To vassals", ALLEGIANCE, VASSALS),
    BROADCAST(MONARCH, "To monarch", ALLEGIANCE, MONARCH),
    BROADCAST(COVASSALS, "Co-vassals", ALLEGIANCE, CO_VASSALS),
    BROADCAST(ANNOUNCEMENT, "Announcement", ALLEGIANCE, ALLEGIANCE_BROADCAST),
};

const chat_channel_desc *chat_channel_describe(chat_channel channel) { return &channels[channel]; }

// The server calls a society's room after the society.
chat_channel chat_channel_of_room(const char *name) {
    static const char *const societies[] = {"Celestial Hand", "Eldrytch Web", "Radiant Blood"};
    for (size_t i = 0; i < COUNT_OF(societies); i++)
        if (text_compare_folded(name, societies[i]) == 0) return CHAT_CHANNEL_SOCIETY;
    for (chat_channel room = 0; room < (chat_channel)CHAT_CHANNELS; room++)
        if (channels[room].room_type && text_compare_folded(name, channels[room].label) == 0) return room;
    return CHAT_CHANNEL_LOCAL;
}

size_t chat_channel_limit(chat_channel channel) {
    return channels[channel].room_type ? ROOM_LINE_LIMIT : SAY_LIMIT;
}

static bool has_control(const char *text) {
    while (*text)
        if (text_is_control(text_next(&text))) return true;
    return false;
}

bool chat_channel_check_text(chat_channel channel, const char *text, failure *why) {
    bool room = channels[channel].room_type;
    size_t length = text_utf16_length(text);
    if (!text[0]) return failed(why, "there is nothing to say");
    if (length > chat_channel_limit(channel))
        return failed(why, "a line %smay have %zu characters at most, and this has %zu",
                      room ? "in a room " : "", chat_channel_limit(channel), length);
    if (has_control(text))
        return failed(why, "a line may have no line break, tab or other control character");
    if (room || text_is_ascii(text)) return true;
    while (*text <= '~' && *text >= ' ') text++;
    char foreign[5];
    text_encode(foreign, text_next(&text));
    return failed(why,
                  "only a room such as General can carry '%s'; elsewhere ACE misreads all but plain ASCII",
                  foreign);
}

chat_channel chat_tab_channel(chat_tab tab) {
    for (chat_channel channel = 0; channel < (chat_channel)CHAT_CHANNELS; channel++)
        if (channels[channel].tab == tab) return channel;
    return CHAT_CHANNEL_LOCAL;
}

const char *chat_tab_title(chat_tab tab) {
    switch (tab) {
    case CHAT_TAB_ALL: return "All";
    case CHAT_TAB_LOCAL: return "Local";
    case CHAT_TAB_TELLS: return "Tells";
    default: return channels[chat_tab_channel(tab)].label;
    }
}

bool chat_tab_shows(chat_tab tab, const chat_line *line) {
    return tab == CHAT_TAB_ALL || tab == channels[line->channel].tab || tab == line->also_in;
}

bool chat_tab_is_usable(const app_state *s, chat_tab tab) {
    chat_channel channel = chat_tab_channel(tab);
    if (channel == CHAT_CHANNEL_FELLOWSHIP) return s->fellowship->members.count;
    return !channels[channel].room_type || (s->rooms->ids[channel] && s->rooms->joined[channel]);
}

uint32_t chat_last_number(const app_state *s) {
    return s->chat.count ? s->chat.rows[s->chat.count - 1]->number : s->chat_view->cleared;
}
