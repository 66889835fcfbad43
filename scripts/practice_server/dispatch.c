// Passes each of a client's messages and timers to the module that handles it.
#include "scripts/practice_server/dispatch.h"

#include "scripts/practice_server/actions.h"
#include "scripts/practice_server/chat.h"
#include "scripts/practice_server/commands.h"
#include "scripts/practice_server/lobby.h"
#include "scripts/practice_server/movement.h"
#include "scripts/practice_server/quests.h"
#include "scripts/practice_server/rooms.h"
#include "scripts/practice_server/sight.h"
#include "scripts/practice_server/trackers.h"
#include "scripts/practice_server/world.h"

static void finish_logoff(client *c) {
    world_leave(c);
    client_send_event(c, logged_off, 0);
    lobby_show(c);
}

static void take_talk(client *c, const message *m) {
    if (m->talk_sent->text[0] == '@')
        commands_run(c, m->talk_sent->text + 1);
    else
        chat_handle(c, m);
}

static void handle_in_world(client *c, const message *m) {
    switch (m->type) {
    case EVENT_login_complete_sent: world_arrive(c); break;
    case EVENT_logoff_sent: world_begin_logoff(c); break;
    case EVENT_position_sent: movement_take_report(c, m->position_sent); break;
    case EVENT_use_sent: actions_use(c, m->use_sent->id); break;
    case EVENT_give_sent: actions_give(c, m->give_sent); break;
    case EVENT_answer_sent: quests_answer(c, m->answer_sent); break;
    case EVENT_abandon_sent: trackers_abandon(c, m->abandon_sent->id); break;
    case EVENT_option_sent: rooms_take_option(c, m->option_sent); break;
    case EVENT_room_chat_sent: rooms_take_line(c, m->room_chat_sent); break;
    case EVENT_talk_sent: take_talk(c, m); break;
    default: chat_handle(c, m); break;
    }
}

void dispatch_message(void *user, span payload) {
    client *c = user;
    message m = {0};
    if (!game_decode(SIDE_CLIENT, payload, &m, &c->realm->memory)) return;
    if (c->stage == CLIENT_SELECTING)
        lobby_handle(c, &m);
    else if (c->stage == CLIENT_PLAYING)
        handle_in_world(c, &m);
}

static void (*const timer_handlers[TIMER_COUNT])(client *) = {
    [TIMER_PING] = lobby_ping,
    [TIMER_SECOND_REFUSAL] = lobby_refuse_name,
    [TIMER_LOGOFF] = finish_logoff,
    [TIMER_REACH] = actions_cancel,
    [TIMER_QUESTION] = quests_close_question,
    [TIMER_PAY] = quests_pay,
    [TIMER_SURROUNDINGS] = sight_look_around,
};

void dispatch_timers(client *c) {
    if (c->timers[TIMER_END] <= c->realm->now) {
        client_free(c);
        return;
    }
    for (timer_id timer = TIMER_END + 1; timer < TIMER_COUNT; timer++) {
        if (c->timers[timer] > c->realm->now) continue;
        client_set_timer(c, timer, NEVER);
        timer_handlers[timer](c);
    }
}
