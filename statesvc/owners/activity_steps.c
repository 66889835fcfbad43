#include "statesvc/owners/activity_steps.h"

#include "common/base/text.h"
#include "common/rules/equipment.h"
#include "common/rules/inventory.h"
#include "common/rules/item_text.h"
#include "common/rules/item_use.h"
#include "common/rules/shop.h"
#include "common/rules/surroundings.h"
#include "common/rules/ware_contract.h"
#include "proto/bus/codes.h"
#include "statesvc/owners/conversation.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/world.h"

__attribute__((format(printf, 2, 3))) static const char *sentence(machine *m, const char *format, ...) {
    return FORMAT_ARGUMENTS(&m->scratch, format);
}

static const char *whole(machine *m, const world_object *item) {
    return item_counted(item, item->stack, &m->scratch);
}

static step_effect effect_of_using(const machine *m, const world_object *object) {
    switch (item_use_of(m->state, object)) {
    case USE_SHOP: return AWAIT_WARES;
    case USE_OPEN: return AWAIT_CONTENTS;
    case USE_READ: return AWAIT_TEXT;
    default: break;
    }
    if (object->kind == OBJECT_PORTAL) return AWAIT_TELEPORT;
    if (conversation_expects_reply(m, object->id)) return AWAIT_REPLY;
    if (object->description & OBJECT_DESCRIPTION_DOOR) return AWAIT_DOOR;
    if (object->description & OBJECT_DESCRIPTION_FOOD) return AWAIT_MEAL;
    return ware_is_contract(object) ? AWAIT_CONTRACT : AWAIT_USE_DONE;
}

static const char *lack_of(step_effect effect, const world_object *object) {
    bool unlocked = object->description & (OBJECT_DESCRIPTION_OPENABLE | OBJECT_DESCRIPTION_CORPSE);
    switch (effect) {
    case AWAIT_REPLY: return "did not answer, and may be busy with somebody else";
    case AWAIT_WARES: return "is not open for business";
    case AWAIT_CONTENTS: return unlocked ? "did not open" : "is locked"; // ACE only plays a sound
    case AWAIT_TEXT: return "could not be read";
    case AWAIT_TELEPORT: return "did not take you anywhere";
    case AWAIT_DOOR: return "did not move";
    case AWAIT_CONTRACT: return "gave you no contract";
    default: return "could not be used";
    }
}

task_step step_use(machine *m, const world_object *object) {
    step_effect effect = effect_of_using(m, object);
    return (task_step){.awaited = effect,
                       .object = object->id,
                       .failure = sentence(m, "%s %s.", object->name, lack_of(effect, object))};
}

task_step step_use_on(machine *m, const world_object *item, uint32_t target) {
    const char *other = target == m->state->player->id ? "you" : world_object_name(m, target);
    return (task_step){.awaited = AWAIT_CHANGE,
                       .object = item->id,
                       .target = target,
                       .failure = sentence(m, "%s did nothing to %s.", item->name, other)};
}

task_step step_give(machine *m, const world_object *item, uint32_t receiver, uint32_t amount) {
    return (task_step){.awaited = AWAIT_GIFT,
                       .object = item->id,
                       .target = receiver,
                       .amount = amount,
                       .failure = sentence(m, "%s was not accepted.", item->name)};
}

static const char *pack_name(machine *m, uint32_t container) {
    return container == m->state->player->id ? "your main pack" : world_object_name(m, container);
}

task_step step_move(machine *m, const world_object *item, uint32_t container) {
    const char *pack = pack_name(m, container);
    return (task_step){.awaited = AWAIT_MOVE,
                       .object = item->id,
                       .target = container,
                       .success = sentence(m, "You put %s in %s.", whole(m, item), pack),
                       .failure = sentence(m, "%s could not be put in %s.", item->name, pack)};
}

bool step_stow(machine *m, const world_object *item, task_step *step, failure *why) {
    uint32_t pack = inventory_find_room(m->state, item);
    if (!pack) return failed(why, "your packs have no room for %s", item->name);
    const char *into = pack == m->state->player->id ? "" : sentence(m, ", into %s", pack_name(m, pack));
    *step = step_move(m, item, pack);
    step->success = sentence(m, "You %s %s%s.", item->wielder ? "unequip" : "take", whole(m, item), into);
    step->failure = sentence(m, "%s could not be %s.", item->name, item->wielder ? "unequipped" : "taken");
    return true;
}

bool step_toward_equipping(machine *m, const world_object *item, uint32_t location, task_step *step,
                           failure *why) {
    const world_object *obstacle = equipment_first_in_the_way(m->state, item, location);
    if (obstacle) return step_stow(m, obstacle, step, why);
    *step = (task_step){.awaited = AWAIT_EQUIP,
                        .object = item->id,
                        .location = location,
                        .success = sentence(m, "You equip %s.", whole(m, item)),
                        .failure = sentence(m, "%s could not be equipped.", item->name)};
    return true;
}

task_step step_drop(machine *m, const world_object *item, uint32_t amount) {
    return (task_step){.awaited = AWAIT_DROP,
                       .object = item->id,
                       .amount = amount < item->stack ? amount : 0,
                       .success = sentence(m, "You drop %s.", item_counted(item, amount, &m->scratch)),
                       .failure = sentence(m, "%s could not be dropped.", item->name)};
}

task_step step_split(machine *m, const world_object *item, uint32_t container, uint32_t amount) {
    return (task_step){.awaited = AWAIT_SPLIT,
                       .object = item->id,
                       .target = container,
                       .amount = amount,
                       .success = sentence(m, "You split %s into %s and %s.", whole(m, item),
                                           text_grouped(&m->scratch, item->stack - amount),
                                           text_grouped(&m->scratch, amount)),
                       .failure = sentence(m, "%s could not be split.", whole(m, item))};
}

task_step step_merge(machine *m, const world_object *item, const world_object *target) {
    uint32_t amount = inventory_merge_amount(item, target);
    return (task_step){
        .awaited = AWAIT_MERGE,
        .object = item->id,
        .target = target->id,
        .amount = amount,
        .success =
            sentence(m, "You make a stack of %s.", item_counted(target, target->stack + amount, &m->scratch)),
        .failure = sentence(m, "The stacks of %s could not be merged.", item_plural(item, &m->scratch))};
}

task_step step_close(machine *m) {
    uint32_t id = m->state->container->id;
    return (task_step){.awaited = AWAIT_CLOSE,
                       .object = id,
                       .success = sentence(m, "You close %s.", world_object_name(m, id)),
                       .failure = sentence(m, "%s did not close.", world_object_name(m, id))};
}

task_step step_buy(machine *m, const ware *w, uint32_t amount) {
    const shop_state *shop = m->state->shop;
    const char *goods = item_counted(&w->item, amount, &m->scratch);
    const char *price = shop_money_text(&shop->terms, shop_price(&shop->terms, w, amount), &m->scratch);
    return (task_step){.awaited = AWAIT_PURCHASE,
                       .object = w->item.id,
                       .target = shop->vendor,
                       .amount = amount,
                       .success = sentence(m, "You buy %s for %s.", goods, price),
                       .failure = sentence(m, "%s did not sell you %s.", shop->name, goods)};
}

task_step step_sell(machine *m, const world_object *item) {
    const shop_state *shop = m->state->shop;
    const char *price = shop_money_text(NULL, shop_payout(&shop->terms, item), &m->scratch);
    return (task_step){.awaited = AWAIT_SALE,
                       .object = item->id,
                       .target = shop->vendor,
                       .amount = item->stack,
                       .success = sentence(m, "You sell %s for %s.", whole(m, item), price),
                       .failure = sentence(m, "%s did not buy %s.", shop->name, whole(m, item))};
}

const world_object *step_next_loot(machine *m) {
    item_list contents = inventory_contents(m->state, m->state->container->id, &m->scratch);
    for (size_t i = 0; i < contents.count; i++)
        if (item_can_be_taken(m->state, contents.items[i])) return contents.items[i];
    return NULL;
}

static bool plan_next(machine *m, task_step *step, failure *why) {
    const task_state *task = m->state->task;
    if (m->state->player->activity == ACTIVITY_EQUIPPING && task->step.awaited == AWAIT_MOVE) {
        const world_object *item = world_find_object(m, m->state->player->subject);
        if (!item) return failed(why, "the item to equip is gone");
        return step_toward_equipping(m, item, task->location, step, why);
    }
    if (task->take_on && task->step.awaited == AWAIT_PURCHASE) {
        const world_object *bought = world_find_object(m, task->progress.arriving);
        if (!bought)
            return failed(why, "the server has not described the contract; use it when it is in your pack");
        *step = step_use(m, bought);
    }
    const world_object *loot = task->take_all ? step_next_loot(m) : NULL;
    return !loot || step_stow(m, loot, step, why);
}

bool step_plan_next(machine *m, task_step *step, failure *why) {
    failure clause;
    *step = (task_step){0};
    if (plan_next(m, step, &clause)) return true;
    return failed(why, "%c%s.", clause.text[0] - 'a' + 'A', clause.text + 1);
}

bool step_is_use(const task_step *step) {
    return step->awaited >= AWAIT_USE_DONE && step->awaited <= AWAIT_CHANGE;
}

bool step_is_deal(const task_step *step) {
    return step->awaited == AWAIT_PURCHASE || step->awaited == AWAIT_SALE;
}

static uint32_t unless_carried(const machine *m, uint32_t id) {
    const world_object *object = world_find_object(m, id);
    return object && !surroundings_is_carried(m->state, object) ? id : 0;
}

uint32_t step_destination(const machine *m, const task_step *step) {
    if (step_is_deal(step) || step->awaited == AWAIT_CLOSE) return 0;
    uint32_t object = unless_carried(m, step->object);
    return object ? object : unless_carried(m, step->target);
}

void step_send(machine *m, const task_step *step) {
    uint32_t item = step->object, target = step->target;
    int32_t amount = (int32_t)step->amount;
    const trade_line line = {.amount = amount, .id = item};
    switch (step->awaited) {
    case AWAIT_CHANGE: entry_request(m, event_of(use_on_sent, .item = item, .target = target)); break;
    case AWAIT_GIFT:
        entry_request(m, event_of(give_sent, .receiver = target, .item = item, .amount = amount));
        break;
    case AWAIT_MOVE: entry_request(m, event_of(pickup_sent, .item = item, .container = target)); break;
    case AWAIT_EQUIP: entry_request(m, event_of(equip_sent, .item = item, .location = step->location)); break;
    case AWAIT_DROP:
        entry_request(m, amount ? event_of(drop_part_sent, .item = item, .amount = amount)
                                : event_of(drop_sent, .item = item));
        break;
    case AWAIT_SPLIT:
        entry_request(m, event_of(split_sent, .item = item, .container = target, .amount = amount));
        break;
    case AWAIT_MERGE:
        entry_request(m, event_of(merge_sent, .item = item, .target = target, .amount = amount));
        break;
    case AWAIT_CLOSE: entry_request(m, event_of(close_container_sent, .id = item)); break;
    case AWAIT_PURCHASE:
        entry_request(m, event_of(buy_sent, .vendor = target, .lines = {&line, 1},
                                  .currency = m->state->shop->terms.currency));
        break;
    case AWAIT_SALE: entry_request(m, event_of(sell_sent, .vendor = target, .lines = {&line, 1})); break;
    default: entry_request(m, event_of(use_sent, .id = item));
    }
}
