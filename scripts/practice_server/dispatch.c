// Passes each of a client's messages and timers to the module that handles it.
#include "scripts/practice_server/dispatch.h"

#include "scripts/practice_server/actions.h"
#include "scripts/practice_server/advancement.h"
#include "scripts/practice_server/appraisals.h"
#include "scripts/practice_server/chat.h"
#include "scripts/practice_server/combat.h"
#include "scripts/practice_server/commands.h"
#include "scripts/practice_server/effects.h"
#include "scripts/practice_server/fellowships.h"
#include "scripts/practice_server/item_moves.h"
#include "scripts/practice_server/lobby.h"
#include "scripts/practice_server/movement.h"
#include "scripts/practice_server/piles.h"
#include "scripts/practice_server/quests.h"
#include "scripts/practice_server/recalls.h"
#include "scripts/practice_server/rooms.h"
#include "scripts/practice_server/social.h"
#include "scripts/practice_server/trackers.h"
#include "scripts/practice_server/vendor.h"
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

static void close_container(client *c, uint32_t guid) {
    const pile *open = piles_find(c->realm, guid);
    if (open && open->viewer == c) piles_close(c);
}

// What only the living can do. False for any other message.
static bool handle_action(client *c, const message *m) {
    switch (m->type) {
    case EVENT_position_sent: movement_take_report(c, m->position_sent); break;
    case EVENT_use_sent: actions_use(c, m->use_sent->id); break;
    case EVENT_use_on_sent: actions_use_on(c, m->use_on_sent); break;
    case EVENT_give_sent: actions_give(c, m->give_sent); break;
    case EVENT_pickup_sent: actions_pick_up(c, m->pickup_sent); break;
    case EVENT_equip_sent: item_moves_equip(c, m->equip_sent); break;
    case EVENT_drop_sent: item_moves_drop(c, m->drop_sent->item); break;
    case EVENT_drop_part_sent: item_moves_drop_part(c, m->drop_part_sent); break;
    case EVENT_split_sent: item_moves_split(c, m->split_sent); break;
    case EVENT_merge_sent: item_moves_merge(c, m->merge_sent); break;
    case EVENT_buy_sent: vendor_buy(c, m->buy_sent); break;
    case EVENT_sell_sent: vendor_sell(c, m->sell_sent); break;
    case EVENT_recall_sent: recalls_begin(c, m->recall_sent->to); break;
    default: return false;
    }
    return true;
}

static void handle_in_world(client *c, const message *m) {
    if (!combat_is_dead(c) && handle_action(c, m)) return;
    if (fellowships_handle(c, m) || social_handle(c, m)) return;
    switch (m->type) {
    case EVENT_login_complete_sent: world_arrive(c); break;
    case EVENT_logoff_sent: world_begin_logoff(c); break;
    case EVENT_close_container_sent: close_container(c, m->close_container_sent->id); break;
    case EVENT_examine_sent: appraisals_answer(c, m->examine_sent->id); break;
    case EVENT_raise_sent: advancement_raise(c, m->raise_sent); break;
    case EVENT_train_sent: advancement_train(c, m->train_sent); break;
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
    [TIMER_SURROUNDINGS] = world_look_around,
    [TIMER_WARES] = vendor_greet,
    [TIMER_INVITATION] = fellowships_close_invitation,
    [TIMER_HEARTBEAT] = effects_beat,
    [TIMER_BLOW] = combat_strike,
    [TIMER_REVIVAL] = combat_revive,
    [TIMER_RECALL] = recalls_finish,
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
