// Layouts for fellowships, friends and squelches, and for the small requests that chat commands make.
#include "proto/ace/codec.h"

enum { FELLOW_LEAST_SIZE = 48, FRIEND_LEAST_SIZE = 24, SQUELCH_LEAST_SIZE = 16 };
enum { FELLOW_BUCKETS = 16, SMALL_TABLE_BUCKETS = 32 };
enum { SQUELCH_MASKS = 4 };

// The head of a hash table. Returns how many entries follow.
static uint32_t code_table_head(codec *c, size_t count, uint32_t buckets) {
    return code_word(c, (uint32_t)count | buckets << 16) & UINT16_MAX;
}

// A list of u32 that Arwic has no use for: writes `count` times `value`.
static void code_unused_words(codec *c, uint32_t count, uint32_t value) {
    uint32_t coded = code_word(c, count);
    for (uint32_t i = 0; i < coded && !c->in.bad; i++) code_word(c, value);
}

static void first_bool(codec *c, void *body) { code_bool(c, body); }

static void code_fellow(codec *c, fellow *member) {
    code_u32(c, &member->id);
    code_skip(c, 2 * sizeof(uint32_t)); // experience and luminance that are yet to be shared
    code_u32(c, &member->level);
    code_u32(c, &member->max_health);
    code_u32(c, &member->max_stamina);
    code_u32(c, &member->max_mana);
    code_u32(c, &member->health);
    code_u32(c, &member->stamina);
    code_u32(c, &member->mana);
    code_u32(c, &member->share_loot);
    code_text(c, &member->name);
}

static void fellowship_listed(codec *c, void *body) {
    fellowship_listed_event *e = body;
    code_list(c, e->members, code_table_head(c, e->members.count, FELLOW_BUCKETS), FELLOW_LEAST_SIZE);
    EACH (const fellow, member, e->members) code_fellow(c, (fellow *)member);
    code_text(c, &e->name);
    code_u32(c, &e->leader);
    code_bool(c, &e->share_xp);
    code_bool(c, &e->even_share);
    code_bool(c, &e->open);
    code_bool(c, &e->locked);
    if (!c->out) return;
    code_table_head(c, 0, SMALL_TABLE_BUCKETS); // those who have left
    code_table_head(c, 0, SMALL_TABLE_BUCKETS); // the quests that locked it
}

static void fellow_updated(codec *c, void *body) {
    fellow_updated_event *e = body;
    code_fellow(c, &e->member);
    code_u32(c, &e->change);
}

static void create_fellowship_sent(codec *c, void *body) {
    create_fellowship_sent_event *e = body;
    code_text(c, &e->name);
    code_bool(c, &e->share_xp);
}

static void code_friend(codec *c, friend_entry *entry) {
    code_u32(c, &entry->id);
    code_bool(c, &entry->online);
    code_word(c, 0); // whether it appears to be offline
    code_text(c, &entry->name);
    code_unused_words(c, 0, 0); // its friends
    code_unused_words(c, 0, 0); // those whose friend it is
}

static void friends_updated(codec *c, void *body) {
    friends_updated_event *e = body;
    code_list(c, e->friends, code_word(c, (uint32_t)e->friends.count), FRIEND_LEAST_SIZE);
    EACH (const friend_entry, entry, e->friends) code_friend(c, (friend_entry *)entry);
    code_u32(c, &e->change);
}

static void code_squelch(codec *c, squelch *entry) {
    code_u32(c, &entry->id);
    code_unused_words(c, SQUELCH_MASKS, UINT32_MAX); // which types of chat
    code_text(c, &entry->name);
    code_bool(c, &entry->account);
}

static void squelches_listed(codec *c, void *body) {
    squelches_listed_event *e = body;
    if (code_table_head(c, 0, 0)) c->refusal = "no server sends its table of squelched accounts";
    code_list(c, e->squelches, code_table_head(c, e->squelches.count, SMALL_TABLE_BUCKETS),
              SQUELCH_LEAST_SIZE);
    EACH (const squelch, entry, e->squelches) code_squelch(c, (squelch *)entry);
    if (c->out)
        code_skip(c, 3 * sizeof(uint32_t)); // an empty squelch, for the types that are off for everybody
}

static void squelch_sent(codec *c, void *body) {
    squelch_sent_event *e = body;
    code_bool(c, &e->on);
    code_u32(c, &e->id);
    code_text(c, &e->name);
    code_u32(c, &e->chat_type);
}

static void squelch_account_sent(codec *c, void *body) {
    squelch_account_sent_event *e = body;
    code_bool(c, &e->on);
    code_text(c, &e->name);
}

static void squelch_type_sent(codec *c, void *body) {
    squelch_type_sent_event *e = body;
    code_bool(c, &e->on);
    code_u32(c, &e->chat_type);
}

static void age_told(codec *c, void *body) {
    age_told_event *e = body;
    code_text(c, &e->name);
    code_text(c, &e->age);
}

// Whom a query is about: four zero bytes stand for the character itself.
static void about_self(codec *c, void *body) {
    (void)body;
    code_word(c, 0);
}

const layout social_layouts[] = {
    GAME_EVENT(0x02BE, fellowship_listed, fellowship_listed),            // FellowshipFullUpdate
    GAME_EVENT(0x02C0, fellow_updated, fellow_updated),                  // FellowshipUpdateFellow
    GAME_EVENT(0x01C9, fellowship_update_done, NULL),                    // FellowshipFellowUpdateDone
    GAME_EVENT(0x00A3, fellow_quit, code_first_u32),                     // FellowshipQuit
    GAME_EVENT(0x00A4, fellow_dismissed, code_first_u32),                // FellowshipDismiss
    GAME_EVENT(0x02BF, fellowship_disbanded, NULL),                      // FellowshipDisband
    GAME_EVENT(0x0021, friends_updated, friends_updated),                // FriendsListUpdate
    GAME_EVENT(0x01F4, squelches_listed, squelches_listed),              // SetSquelchDB
    GAME_EVENT(0x01C3, age_told, age_told),                              // QueryAgeResponse
    GAME_ACTION(0x00A2, create_fellowship_sent, create_fellowship_sent), // FellowshipCreate
    GAME_ACTION(0x00A3, quit_fellowship_sent, first_bool),               // FellowshipQuit
    GAME_ACTION(0x00A4, dismiss_fellow_sent, code_first_u32),            // FellowshipDismiss
    GAME_ACTION(0x00A5, recruit_sent, code_first_u32),                   // FellowshipRecruit
    GAME_ACTION(0x00A6, watch_fellowship_sent, first_bool),              // FellowshipUpdateRequest
    GAME_ACTION(0x0290, assign_leader_sent, code_first_u32),             // FellowshipAssignNewLeader
    GAME_ACTION(0x0291, open_fellowship_sent, first_bool),               // FellowshipChangeOpenness
    GAME_ACTION(0x001D, swear_sent, code_first_u32),                     // SwearAllegiance
    GAME_ACTION(0x001E, break_allegiance_sent, code_first_u32),          // BreakAllegiance
    GAME_ACTION(0x0254, set_motd_sent, code_first_text),                 // SetMotd
    GAME_ACTION(0x0255, motd_query_sent, NULL),                          // QueryMotd
    GAME_ACTION(0x0256, clear_motd_sent, NULL),                          // ClearMotd
    GAME_ACTION(0x0018, add_friend_sent, code_first_text),               // AddFriend
    GAME_ACTION(0x0017, remove_friend_sent, code_first_u32),             // RemoveFriend
    GAME_ACTION(0x0058, squelch_sent, squelch_sent),                     // ModifyCharacterSquelch
    GAME_ACTION(0x0059, squelch_account_sent, squelch_account_sent),     // ModifyAccountSquelch
    GAME_ACTION(0x005B, squelch_type_sent, squelch_type_sent),           // ModifyGlobalSquelch
    GAME_ACTION(0x000F, away_sent, first_bool),                          // SetAfkMode
    GAME_ACTION(0x0010, away_message_sent, code_first_text),             // SetAfkMessage
    GAME_ACTION(0x01C2, age_query_sent, about_self),                     // QueryAge
    GAME_ACTION(0x01C4, birth_query_sent, about_self),                   // QueryBirth
    GAME_ACTION(0x0219, permit_sent, code_first_text),                   // AddPlayerPermission
    GAME_ACTION(0x021A, revoke_permit_sent, code_first_text),            // RemovePlayerPermission
    GAME_ACTION(0x0217, consent_query_sent, NULL),                       // DisplayPlayerConsentList
    GAME_ACTION(0x0218, drop_consent_sent, code_first_text),             // RemoveFromPlayerConsentList
    GAME_ACTION(0x0216, clear_consent_sent, NULL),                       // ClearPlayerConsentList
    {0},
};
