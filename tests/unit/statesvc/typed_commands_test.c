// What the player types, and the fellowship and friends that it works on.
#include "proto/bus/codes.h"
#include "proto/bus/typed_text.h"
#include "rig.h"
#include "tests/support/record_text.h"

enum { SAGE = 0x7A000002, ALLEGIANCE_ROOM = 0x80000123 };

static void type(const char *text) { live(command_of(say, .text = text)); }

static void expect_sent(const message *wanted) {
    const schema *fields = message_schema(wanted->type);
    const message *got = expect_request(wanted->type);
    if (!record_equal(fields, got->body, wanted->body))
        fail_test("got %s\nnot %s", record_text(fields, got->body), record_text(fields, wanted->body));
    assert_null(take_request());
}

static void list_fellowship(uint32_t leader) {
    static const fellow members[] = {{.id = ARIA, .name = "Aria", .level = 3},
                                     {.id = BRAM, .name = "Bram", .level = 9}};
    live(event_of(fellowship_listed, .members = {members, COUNT_OF(members)}, .name = "Ratters",
                  .leader = leader));
}

// In General and an allegiance, with Cora as a friend, and an NPC whose name has commas.
static void reach_company(void) {
    reach_world();
    live(event_of(rooms_listed, .allegiance = ALLEGIANCE_ROOM, .general = 2, .trade = 3, .lfg = 4,
                  .roleplay = 5));
    live(event_of(game_error, .code = WEENIE_ERROR_YOU_HAVE_ENTERED_THE_CHANNEL, .argument = "General"));
    live(event_of(game_error, .code = WEENIE_ERROR_YOU_HAVE_ENTERED_THE_CHANNEL, .argument = "Allegiance"));
    live(event_of(friends_updated,
                  .friends = {&(friend_entry){.id = BRAM + 1, .online = true, .name = "Cora"}, 1}));
    live(event_of(object_created, .id = SAGE, .name = "Warden, Zoë, the Sage",
                  .item_type = ITEM_TYPE_CREATURE, .place = {START_CELL, 85, 12, 94}));
}

static void each_command_becomes_its_action(void **state) {
    (void)state;
    reach_company();
    list_fellowship(ARIA);
    live(event_of(tell, .text = "psst", .speaker = "Warden",
                  .speaker_id = BRAM)); // a player with an NPC's name
    live(event_of(tell, .text = "Hail.", .speaker = "Sage", .speaker_id = SAGE));
    live(event_of(talk_direct_sent, .target_id = SAGE));
    live(event_of(channel_chat, .channel = GAME_CHANNEL_PATRON, .speaker = "Dara", .text = "sir"));
    const struct {
        const char *typed;
        const message *sent;
    } rows[] = {
        {"  hello ", event_of(talk_sent, .text = "hello")},
        {"/s /r is a command", event_of(talk_sent, .text = "/r is a command")},
        {"/time", event_of(talk_sent, .text = "@time")},
        {"@Tell Bram the Bold , hello, you",
         event_of(tell_sent, .text = "hello, you", .target = "Bram the Bold")},
        {"/w warden, work", event_of(talk_direct_sent, .text = "work", .target_id = WARDEN)},
        {"/t warden, zoë, the sage, well, well",
         event_of(talk_direct_sent, .text = "well, well", .target_id = SAGE)},
        {"/r yes", event_of(tell_sent, .text = "yes", .target = "Warden")},
        {"/rt more", event_of(talk_direct_sent, .text = "more", .target_id = SAGE)},
        {"/pr rise", event_of(tell_sent, .text = "rise", .target = "Dara")},
        {"/e waves.", event_of(emote_sent, .text = "waves.")},
        {"/cg Zoë → 🐀", event_of(room_chat_sent, .context = 1, .room = 2, .text = "Zoë → 🐀",
                                 .speaker_id = ARIA, .room_type = ROOM_TYPE_GENERAL)},
        {"/a hi", event_of(room_chat_sent, .context = 2, .room = ALLEGIANCE_ROOM, .text = "hi",
                           .speaker_id = ARIA, .room_type = ROOM_TYPE_ALLEGIANCE)},
        {"/g hi", event_of(channel_chat_sent, .channel = GAME_CHANNEL_FELLOW, .text = "hi")},
        {"/f hi", event_of(channel_chat_sent, .channel = GAME_CHANNEL_FELLOW, .text = "hi")},
        {"/p hi", event_of(channel_chat_sent, .channel = GAME_CHANNEL_PATRON, .text = "hi")},
        {"/v hi", event_of(channel_chat_sent, .channel = GAME_CHANNEL_VASSALS, .text = "hi")},
        {"/m hi", event_of(channel_chat_sent, .channel = GAME_CHANNEL_MONARCH, .text = "hi")},
        {"/c hi", event_of(channel_chat_sent, .channel = GAME_CHANNEL_CO_VASSALS, .text = "hi")},
        {"/join TRADE", event_of(option_sent, .option = CHARACTER_OPTION_LISTEN_TO_TRADE_CHAT, .on = true)},
        {"/leave general", event_of(option_sent, .option = CHARACTER_OPTION_LISTEN_TO_GENERAL_CHAT)},
        {"/invitations on", event_of(option_sent, .option = CHARACTER_OPTION_IGNORE_FELLOWSHIP_REQUESTS)},
        {"/recruit cora", event_of(recruit_sent, .id = BRAM + 1)},
        {"/dismiss Bram", event_of(dismiss_fellow_sent, .id = BRAM)},
        {"/leader Bram", event_of(assign_leader_sent, .id = BRAM)},
        {"/leave fellowship", event_of(quit_fellowship_sent, .disband = false)},
        {"/disband", event_of(quit_fellowship_sent, .disband = true)},
        {"/afk", event_of(away_sent, .away = true)},
        {"/afk OFF", event_of(away_sent, .away = false)},
        {"/afk msg lunch", event_of(away_message_sent, .text = "lunch")},
        {"/friends remove Cora", event_of(remove_friend_sent, .id = BRAM + 1)},
        {"/squelch Bram",
         event_of(squelch_sent, .on = true, .name = "Bram", .chat_type = CHAT_TYPE_ALL_CHANNELS)},
        {"/unsquelch -account Bram", event_of(squelch_account_sent, .name = "Bram")},
        {"/age", event_of(age_query_sent, 0)},
        {"/birth", event_of(birth_query_sent, 0)},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        type(rows[i].typed);
        expect_sent(rows[i].sent);
    }
}

static void each_recall_has_its_command(void **state) {
    (void)state;
    reach_world();
    static const struct {
        const char *typed;
        recall_place to;
    } rows[] = {{"/ls", RECALL_LIFESTONE},
                {"@lifestone", RECALL_LIFESTONE},
                {"/marketplace", RECALL_MARKETPLACE},
                {"/house recall", RECALL_HOUSE},
                {"/hom", RECALL_MANSION},
                {"/allegiance hometown", RECALL_HOMETOWN}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        type(rows[i].typed);
        expect_sent(event_of(recall_sent, .to = rows[i].to));
        live(event_of(game_error, .code = WEENIE_ERROR_YOU_HAVE_MOVED_TOO_FAR));
    }
}

static void plain_text_goes_to_its_tab(void **state) {
    (void)state;
    reach_company();
    live(command_of(say, .text = "é", .tab = CHAT_TAB_GENERAL));
    assert_int_equal(expect_request(EVENT_room_chat_sent)->room_chat_sent->room, 2);
    expect_refusal(command_of(say, .text = "secret", .tab = CHAT_TAB_TELLS), REFUSAL_NOT_FOUND,
                   "nobody to answer");
    expect_refusal(command_of(say, .text = "secret", .tab = CHAT_TAB_FELLOWSHIP), REFUSAL_NOT_FOUND,
                   "no fellowship");
    live(event_of(tell_sent, .target = "Cora"));
    live(command_of(say, .text = "secret", .tab = CHAT_TAB_TELLS));
    expect_sent(event_of(tell_sent, .text = "secret", .target = "Cora"));
}

static void what_cannot_be_done_is_refused_with_the_cause(void **state) {
    (void)state;
    reach_company();
    list_fellowship(BRAM);
    static char in_room[4 + 256 + 1] = "/cg ", endless[100000];
    memset(in_room + 4, 'x', 256);
    memset(endless, 'x', sizeof endless - 1);
    const struct {
        const char *typed, *cause;
    } rows[] = {
        {"Zoë", "'ë'"},
        {"/f Zoë", "'ë'"},
        {"/e Zoë", "'ë'"},
        {"/t Bram, Zoë", "'ë'"},
        {"/time Zoë", "'ë'"},
        {"/cg a\nb", "line break"},
        {in_room, "255 characters at most, and this has 256"},
        {endless, "400 characters"},
        {" ", "nothing to say"},
        {"/s @passwd a b", "cannot begin with @"},
        {"@tell Bram", "NAME, TEXT"},
        {"/ls now", "written /lifestone"},
        {"/notell maybe", "on|off"},
        {"/ct hi", "/join trade"},
        {"/join moon", "the rooms are"},
        {"/form Second", "already"},
        {"/disband", "leader"},
        {"/die", "leaves out /die"},
        {"/house abandon", "/house recall"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_refusal(command_of(say, .text = rows[i].typed), REFUSAL_INVALID, rows[i].cause);
    expect_refusal(command_of(say, .text = "/soc hi"), REFUSAL_NOT_FOUND, "no society");
    assert_null(take_request());
    assert_true(typed_text_password_arguments(" /PASSWD old new"));
    assert_false(typed_text_password_arguments("my passwd is safe"));
}

// Each word that the game's client keeps from the server (0x00581970, 0x0057EFB0), but for `version`, which
// ACE has.
static void no_command_of_the_games_client_reaches_the_server_as_text(void **state) {
    (void)state;
    reach_company();
    char names[] =
        "? a ab afk age ah alh all allegiance allegiances birth c cg channels chat chatting clear clfg clist "
        "co-vassals commands consent cor corpse covassal covassals crp ct day death die e em emote emotes "
        "endurance f "
        "fellow fellows fellowship fillcomps filter framerate friends friends_add friends_remove g general "
        "group gu "
        "guild help hoa hom hor hou house hr hslist index join leave lfg lif lifestone loadautoui loadfile "
        "loadui loc "
        "lockui log ls m mar marketplace me message_types messagetypes monarch motd mp mr msg_types msgtypes "
        "notell o off "
        "olthoi on p party patron permit pka pkarena pkl pklarena pklite pla pr r render reply retell "
        "roleplay rp rt s "
        "saveautoui saveui say send soc society speaker squelch status t tell text title trade unfilter "
        "unsquelch v "
        "vassal vassals w whisper";
    for (char *rest = names; rest;) {
        char line[32];
        snprintf(line, sizeof line, "/%s", strsep(&rest, " "));
        feed_as(ORIGIN_LIVE, command_of(say, .text = line));
        const message *sent = take_request();
        if (sent && sent->type == EVENT_talk_sent) fail_test("%s went to the server", line);
        drop_requests();
    }
}

static void help_lists_every_command_and_explains_one(void **state) {
    (void)state;
    reach_world();
    static const char *const explanations[] = {
#define TOPIC(title) title,
#define TYPED(names, arguments, function, value, help) help,
#define OFFLINE TYPED
#define LEFT_OUT(...)
#include "statesvc/owners/typed_commands.def"
    };
    type("/help");
    for (size_t i = 0; i < COUNT_OF(explanations); i++) {
        bool listed = false;
        for (size_t line = 0; line < rig->state->chat.count; line++)
            listed |= strstr(rig->state->chat.rows[line]->text, explanations[i]) != NULL;
        if (!listed) fail_test("/help lacks '%s'", explanations[i]);
    }
    type("/help /w");
    assert_string_equal(last_chat(),
                        "/tell NAME, TEXT: speak to one player or NPC (/t, /whisper, /w, /send)");
    type("/loc");
    assert_contains(last_chat(), "0x29B40019,84.00,12.00,94.00");
    uint32_t last = rig->state->chat.rows[rig->state->chat.count - 1]->number;
    type("/clear");
    type("/friends");
    assert_true(rig->state->chat.count == 1 && rig->state->chat.rows[0]->number == last + 1);
    assert_null(take_request());
}

static void the_fellowship_follows_who_comes_and_goes(void **state) {
    (void)state;
    reach_world();
    list_fellowship(BRAM);
    assert_string_equal(last_chat(), "You joined the fellowship Ratters.");
    live(event_of(fellow_updated, .member = {.id = BRAM + 1, .name = "Cora", .level = 1}));
    assert_string_equal(last_chat(), "Cora joined the fellowship.");
    live(event_of(fellow_updated, .member = {.id = ARIA, .name = "Aria", .level = 4}));
    live(event_of(fellow_quit, .id = BRAM + 1));
    assert_string_equal(last_chat(), "Cora left the fellowship.");
    type("/members");
    assert_string_equal(last_chat(), "The fellowship Ratters:\nAria, level 4\nBram, level 9, leader");
    live(event_of(fellow_dismissed, .id = ARIA));
    assert_int_equal(rig->state->fellowship->members.count, 0);
    type("/form Mousers");
    expect_sent(event_of(create_fellowship_sent, .name = "Mousers", .share_xp = true));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(each_command_becomes_its_action),
        rig_test(each_recall_has_its_command),
        rig_test(plain_text_goes_to_its_tab),
        rig_test(what_cannot_be_done_is_refused_with_the_cause),
        rig_test(no_command_of_the_games_client_reaches_the_server_as_text),
        rig_test(help_lists_every_command_and_explains_one),
        rig_test(the_fellowship_follows_who_comes_and_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
