// A quest's course: offered, accepted, worked at, handed in and paid for.
#include "scripts/practice_server/quests.h"

#include "common/base/text.h"
#include "scripts/practice_server/advancement.h"
#include "scripts/practice_server/chat.h"
#include "scripts/practice_server/inventory.h"
#include "scripts/practice_server/progress.h"
#include "scripts/practice_server/trackers.h"

static const seconds pay_delay = 0.25; // as on ACE, a reward comes after the use is reported done

static bool is_under_way(const client *c, quest_id id) { return progress_has(c, id, FLAG_STARTED); }
static uint32_t steps_taken(const client *c, quest_id id) { return progress_count(c, id, FLAG_PROGRESS); }

// The quest starts even when there is no room for its contract.
static void start(client *c, quest_id id) {
    const quest *q = &village_quests[id];
    trackers_add(c, c->realm->quest_contracts[id]);
    chat_tell(c, q->giver, q->accepted);
    progress_start(c, id);
    if (q->lent) {
        if (!inventory_count(c, q->lent)) inventory_add(c, q->lent, 1);
        client_send_chat(c, CHAT_TYPE_BROADCAST, "%s gives you %s.", village_objects[q->giver].name,
                         item_kinds[q->lent].name);
    }
    trackers_update(c, id);
}

static void finish(client *c, quest_id id) {
    chat_tell(c, village_quests[id].receiver, village_quests[id].thanks);
    progress_finish(c, id);
    trackers_update(c, id);
    c->pay_due += village_quests[id].pay;
    c->xp_due += village_quests[id].xp;
    client_set_timer(c, TIMER_PAY, pay_delay);
}

void quests_pay(client *c) {
    if (!c->pay_due) return;
    inventory_add(c, ITEM_PYREAL, c->pay_due);
    client_send_chat(c, CHAT_TYPE_BROADCAST, "You are paid %u Pyreals.", c->pay_due);
    advancement_earn(c, c->xp_due);
    client_send_chat(c, CHAT_TYPE_BROADCAST, "You've earned %s experience.",
                     text_grouped(&c->realm->memory, c->xp_due));
    c->pay_due = 0;
    c->xp_due = 0;
}

static void take_refusal(client *c, quest_id id) {
    chat_tell(c, village_quests[id].giver, "Another time, then.");
}

// As on ACE, a question that cannot be asked counts as answered with No.
static void offer(client *c, quest_id id) {
    if (c->question) {
        take_refusal(c, id);
        return;
    }
    chat_tell(c, village_quests[id].giver, village_quests[id].greeting);
    c->question = id;
    c->questions_asked++;
    client_send_event(c, question_asked, .kind = CONFIRMATION_YES_NO, .context = c->questions_asked,
                      .text = village_quests[id].question);
    client_set_timer(c, TIMER_QUESTION, c->realm->options.question_wait);
}

void quests_answer(client *c, const answer_sent_event *answer) {
    quest_id id = c->question;
    if (!id || answer->kind != CONFIRMATION_YES_NO || answer->context != c->questions_asked) return;
    c->question = NO_QUEST;
    client_set_timer(c, TIMER_QUESTION, NEVER);
    if (answer->yes)
        start(c, id);
    else
        take_refusal(c, id);
}

// As on ACE, the question stays pending, and blocks every later one until it is answered.
void quests_close_question(client *c) {
    client_send_event(c, question_closed, .kind = CONFIRMATION_YES_NO, .context = c->questions_asked);
    client_send_chat(c, CHAT_TYPE_BROADCAST, "You took too long to answer.");
}

// Also adds the quest's contract, which is a different one if the quest was begun with other game data.
static void remind(client *c, quest_id id) {
    chat_tell(c, village_quests[id].giver, village_quests[id].reminder);
    trackers_add(c, c->realm->quest_contracts[id]);
}

static void tell_wait(client *c, seconds left) {
    if (left <= 0 || left == NEVER) return;
    client_send_chat(c, CHAT_TYPE_BROADCAST, "You may complete this quest again in %s.",
                     client_duration_text(c, (uint64_t)left));
}

void quests_talk_to(client *c, object_id villager) {
    quest_id own = NO_QUEST;
    for (quest_id id = NO_QUEST + 1; id < QUEST_COUNT; id++) {
        const quest *q = &village_quests[id];
        if (q->giver == villager) own = id;
        if (q->receiver == villager && is_under_way(c, id) && !q->wanted && steps_taken(c, id) >= q->goal) {
            finish(c, id);
            return;
        }
    }
    if (is_under_way(c, own) && !progress_is_late(c, own)) {
        remind(c, own);
    } else if (progress_wait_left(c, own) > 0) {
        chat_tell(c, villager, village_quests[own].rest);
        tell_wait(c, progress_wait_left(c, own));
    } else {
        offer(c, own);
    }
}

// ACE reports these as a failure to pick something up.
static void refuse_to_yield(client *c, object_id where) {
    seconds left = progress_wait_left(c, village_objects[where].quest);
    tell_wait(c, left);
    client_send_event(c, item_refused, .id = village_guid(where),
                      .code = left == NEVER ? WEENIE_ERROR_YOU_HAVE_SOLVED_THIS_QUEST_TOO_MANY_TIMES
                              : left > 0    ? WEENIE_ERROR_YOU_HAVE_SOLVED_THIS_QUEST_TOO_RECENTLY
                                            : WEENIE_ERROR_ITEM_REQUIRES_QUEST_TO_BE_PICKED_UP);
}

static void gather(client *c, object_id where) {
    const village_object *source = &village_objects[where];
    const quest *q = &village_quests[source->quest];
    uint32_t held = inventory_count(c, q->wanted);
    if (!is_under_way(c, source->quest)) {
        refuse_to_yield(c, where);
    } else if (held && held + steps_taken(c, source->quest) >= q->goal) {
        client_send_chat(c, CHAT_TYPE_BROADCAST, "You have all that %s needs.",
                         village_objects[q->receiver].name);
    } else {
        client_send_chat(c, CHAT_TYPE_BROADCAST, "%s", source->step);
        inventory_add(c, q->wanted, 1);
    }
}

static void tell_kills(client *c, const quest *q, uint32_t kills) {
    if (kills < q->goal)
        client_send_chat(c, CHAT_TYPE_BROADCAST,
                         "You have killed %u %s! You must kill %u to complete your task.", kills, q->quarry,
                         q->goal);
    else
        client_send_chat(c, CHAT_TYPE_BROADCAST, "You have killed %u %s! Your task is complete!", kills,
                         q->quarry);
}

void quests_use_object(client *c, object_id where) {
    const village_object *object = &village_objects[where];
    const quest *q = &village_quests[object->quest];
    uint32_t steps = steps_taken(c, object->quest), caught = progress_count(c, object->quest, FLAG_CAUGHT);
    uint32_t bit = object->role == ROLE_STRAY ? 1u << where % 31 : 0;
    if (object->role == ROLE_SOURCE) {
        gather(c, where);
    } else if (!is_under_way(c, object->quest) || steps >= q->goal || caught & bit) {
        client_send_chat(c, CHAT_TYPE_BROADCAST, "%s", object->idle);
    } else {
        client_send_chat(c, CHAT_TYPE_BROADCAST, "%s", object->step);
        if (bit) progress_set(c, object->quest, FLAG_CAUGHT, caught | bit);
        progress_set(c, object->quest, FLAG_PROGRESS, steps + 1);
        trackers_update(c, object->quest);
        if (q->quarry) tell_kills(c, q, steps + 1);
    }
}

bool quests_want_gift(const client *c, object_id villager, item_id gift, quest_id *which, uint32_t *most) {
    for (quest_id id = NO_QUEST + 1; id < QUEST_COUNT; id++) {
        const quest *q = &village_quests[id];
        if (q->receiver != villager || q->wanted != gift || !is_under_way(c, id)) continue;
        *which = id;
        *most = q->goal > steps_taken(c, id) ? q->goal - steps_taken(c, id) : 1;
        return true;
    }
    return false;
}

void quests_take_gift(client *c, quest_id id, uint32_t amount) {
    const quest *q = &village_quests[id];
    if (progress_is_late(c, id)) {
        chat_tell(c, q->receiver, "Too late, I am afraid. The ducks can have it.");
        client_send_event(c, game_error, .code = WEENIE_ERROR_QUEST_SOLVED_TOO_LONG_AGO);
        progress_drop(c, id);
        trackers_update(c, id);
        return;
    }
    uint32_t steps = steps_taken(c, id) + amount;
    if (steps >= q->goal) {
        finish(c, id);
    } else {
        chat_tell(c, q->receiver, "Good. Keep them coming.");
        progress_set(c, id, FLAG_PROGRESS, steps);
        trackers_update(c, id);
    }
}
