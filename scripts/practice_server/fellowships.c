#include "scripts/practice_server/fellowships.h"

#include "common/base/text.h"
#include "common/rules/character_options.h"
#include "scripts/practice_server/sheet.h"

enum { MEMBER_LIMIT = 9, FELLOW_UPDATE_FULL = 1, FELLOW_UPDATE_STATS = 2 };

struct fellowship {
    char name[NAME_CAPACITY];
    client *leader;
    bool share_xp, open;
};

#define EACH_FELLOW(member, of)                                                                              \
    EACH_PLAYER (member, (of)->leader->realm)                                                                \
        if (member->fellowship == (of))

static void send_error(client *c, uint32_t code, const char *argument) {
    client_send_event(c, game_error, .code = code, .argument = argument);
}

static void send_to_all(const fellowship *group, const message *m) {
    EACH_FELLOW (member, group) client_send(member, m);
}

static fellow fellow_of(const client *c) {
    return (fellow){.id = c->character->id,
                    .name = c->character->name,
                    .level = c->character->sheet.level,
                    .max_health = sheet_value(c, STAT_VITAL, VITAL_ID_MAX_HEALTH),
                    .max_stamina = sheet_value(c, STAT_VITAL, VITAL_ID_MAX_STAMINA),
                    .max_mana = sheet_value(c, STAT_VITAL, VITAL_ID_MAX_MANA),
                    .health = sheet_vital(c, VITAL_ID_MAX_HEALTH),
                    .stamina = sheet_vital(c, VITAL_ID_MAX_STAMINA),
                    .mana = sheet_vital(c, VITAL_ID_MAX_MANA)};
}

static size_t list_members(const fellowship *group, fellow members[MEMBER_LIMIT]) {
    size_t count = 0;
    EACH_FELLOW (member, group) {
        members[count] = fellow_of(member);
        count++;
    }
    return count;
}

static void send_list(const fellowship *group) {
    fellow members[MEMBER_LIMIT];
    size_t count = list_members(group, members);
    send_to_all(group, event_of(fellowship_listed, .members = {members, count}, .name = group->name,
                                .leader = group->leader->character->id, .share_xp = group->share_xp,
                                .even_share = count > 1, .open = group->open));
}

static void disband(fellowship *group) {
    send_to_all(group, event_of(fellowship_disbanded, 0));
    EACH_FELLOW (member, group) member->fellowship = NULL;
    free(group);
}

static void set_leader(fellowship *group, client *leader) {
    group->leader = leader;
    send_to_all(group, event_of(game_error, .code = WEENIE_ERROR_IS_NOW_LEADER_OF_FELLOWSHIP,
                                .argument = leader->character->name));
    send_list(group);
}

void fellowships_leave(client *c) {
    fellowship *group = c->fellowship;
    if (!group) return;
    send_to_all(group, event_of(fellow_quit, .id = c->character->id));
    c->fellowship = NULL;
    if (group->leader != c) return;
    client *heir = NULL;
    EACH_FELLOW (member, group) heir = member;
    if (heir)
        set_leader(group, heir);
    else
        free(group);
}

void fellowships_show_level(client *c) {
    if (c->fellowship)
        send_to_all(c->fellowship,
                    event_of(fellow_updated, .member = fellow_of(c), .change = FELLOW_UPDATE_STATS));
}

static void create(client *c, const create_fellowship_sent_event *request) {
    fellowships_leave(c);
    c->fellowship = memory_allocate(1, sizeof *c->fellowship);
    *c->fellowship = (fellowship){.leader = c, .share_xp = request->share_xp};
    text_copy(c->fellowship->name, sizeof c->fellowship->name, request->name);
    send_list(c->fellowship);
    client_send_event(c, fellowship_update_done, 0);
}

static bool require_leader(client *c) {
    if (c->fellowship->leader != c) send_error(c, WEENIE_ERROR_YOU_MUST_BE_LEADER_OF_FELLOWSHIP, NULL);
    return c->fellowship->leader == c;
}

static bool can_join(client *recruiter, const client *invited) {
    fellow members[MEMBER_LIMIT];
    if (invited->fellowship)
        send_error(recruiter, WEENIE_ERROR_FELLOWSHIP_MEMBER, NULL);
    else if (list_members(recruiter->fellowship, members) == MEMBER_LIMIT)
        send_error(recruiter, WEENIE_ERROR_YOUR_FELLOWSHIP_IS_FULL, NULL);
    else
        return true;
    return false;
}

// The question holds nothing but a name.
static void recruit(client *c, client *invited) {
    if (!invited || (!c->fellowship->open && !require_leader(c)) || !can_join(c, invited)) return;
    if (character_option_is_on(invited->character->sheet.options,
                               CHARACTER_OPTION_IGNORE_FELLOWSHIP_REQUESTS)) {
        client_send_chat(c, CHAT_TYPE_FELLOWSHIP, "%s is not accepting fellowship requests.",
                         invited->character->name);
        send_error(c, WEENIE_ERROR_FELLOWSHIP_IGNORING_REQUESTS, NULL);
    } else if (invited->invitation.from) {
        send_error(c, WEENIE_ERROR_FELLOWSHIP_RECRUIT_BUSY, NULL);
    } else {
        invited->invitation.from = c->character->id;
        invited->invitation.context++;
        client_send_event(invited, question_asked, .kind = CONFIRMATION_FELLOWSHIP,
                          .context = invited->invitation.context, .text = c->character->name);
        client_set_timer(invited, TIMER_INVITATION, c->realm->options.question_wait);
    }
}

// Like any question of ACE's, it stays pending until it is answered.
void fellowships_close_invitation(client *c) {
    client_send_event(c, question_closed, .kind = CONFIRMATION_FELLOWSHIP, .context = c->invitation.context);
}

static void take_answer(client *c, const answer_sent_event *answer) {
    if (answer->context != c->invitation.context) return;
    client *recruiter = client_of_character(c->realm, c->invitation.from);
    c->invitation.from = 0;
    client_set_timer(c, TIMER_INVITATION, NEVER);
    if (!recruiter || !recruiter->fellowship) return;
    if (!answer->yes) {
        send_error(recruiter, WEENIE_ERROR_FELLOWSHIP_DECLINED, NULL);
    } else if (can_join(recruiter, c)) {
        send_to_all(recruiter->fellowship,
                    event_of(fellow_updated, .member = fellow_of(c), .change = FELLOW_UPDATE_FULL));
        c->fellowship = recruiter->fellowship;
        send_list(c->fellowship);
    }
}

static client *require_led_member(client *c, uint32_t id) {
    client *member = client_of_character(c->realm, id);
    return require_leader(c) && member && member != c && member->fellowship == c->fellowship ? member : NULL;
}

static void dismiss(client *c, uint32_t id) {
    client *member = require_led_member(c, id);
    if (!member) return;
    send_to_all(c->fellowship, event_of(fellow_dismissed, .id = id));
    member->fellowship = NULL;
    EACH_FELLOW (other, c->fellowship)
        client_send_chat(other, CHAT_TYPE_FELLOWSHIP, "%s was dismissed from the fellowship.",
                         member->character->name);
}

static void hand_over(client *c, uint32_t id) {
    client *member = require_led_member(c, id);
    if (member) set_leader(c->fellowship, member);
}

static void set_open(client *c, bool open) {
    if (!require_leader(c)) return;
    c->fellowship->open = open;
    send_to_all(c->fellowship, event_of(game_error, .argument = c->fellowship->name,
                                        .code = open ? WEENIE_ERROR_IS_NOW_OPEN_FELLOWSHIP
                                                     : WEENIE_ERROR_IS_NOW_CLOSED_FELLOWSHIP));
    send_list(c->fellowship);
}

static void quit(client *c, bool for_all) {
    if (for_all && c->fellowship->leader == c)
        disband(c->fellowship);
    else
        fellowships_leave(c);
}

static void speak(client *c, const char *text) {
    EACH_FELLOW (member, c->fellowship)
        client_send_event(member, channel_chat, .channel = GAME_CHANNEL_FELLOW,
                          .speaker = member == c ? "" : c->character->name, .text = text);
}

static bool handle_as_member(client *c, const message *m) {
    switch (m->type) {
    case EVENT_recruit_sent: recruit(c, client_of_character(c->realm, m->recruit_sent->id)); break;
    case EVENT_dismiss_fellow_sent: dismiss(c, m->dismiss_fellow_sent->id); break;
    case EVENT_assign_leader_sent: hand_over(c, m->assign_leader_sent->id); break;
    case EVENT_open_fellowship_sent: set_open(c, m->open_fellowship_sent->open); break;
    case EVENT_quit_fellowship_sent: quit(c, m->quit_fellowship_sent->disband); break;
    case EVENT_watch_fellowship_sent: send_list(c->fellowship); break;
    default: return false;
    }
    return true;
}

bool fellowships_handle(client *c, const message *m) {
    bool spoken = m->type == EVENT_channel_chat_sent && m->channel_chat_sent->channel == GAME_CHANNEL_FELLOW;
    if (m->type == EVENT_create_fellowship_sent)
        create(c, m->create_fellowship_sent);
    else if (m->type == EVENT_answer_sent && m->answer_sent->kind == CONFIRMATION_FELLOWSHIP)
        take_answer(c, m->answer_sent);
    else if (spoken && c->fellowship)
        speak(c, m->channel_chat_sent->text);
    else if (spoken)
        send_error(c, WEENIE_ERROR_YOU_DO_NOT_BELONG_TO_A_FELLOWSHIP, NULL);
    else
        return c->fellowship && handle_as_member(c, m);
    return true;
}
