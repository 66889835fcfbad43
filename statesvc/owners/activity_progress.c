#include "statesvc/owners/activity_progress.h"

#include "common/rules/server_text.h"
#include "common/rules/shop.h"
#include "common/rules/surroundings.h"
#include "statesvc/owners/activity_steps.h"
#include "statesvc/owners/conversation.h"
#include "statesvc/owners/walk.h"
#include "statesvc/owners/world.h"

static uint32_t error_code(const message *entry) {
    switch (entry->type) {
    case EVENT_game_error: return entry->game_error->code;
    case EVENT_use_done: return entry->use_done->code;
    case EVENT_item_refused: return entry->item_refused->code;
    default: return WEENIE_ERROR_NONE;
    }
}

bool progress_is_too_busy(const message *entry) {
    uint32_t code = error_code(entry);
    return code == WEENIE_ERROR_YOURE_TOO_BUSY || code == WEENIE_ERROR_AI_REFUSE_ITEM_DURING_EMOTE;
}

// What the entry offers as the reason for a failure, or NULL.
static const char *notice_in(machine *m, const message *entry) {
    if (entry->type == EVENT_transient_text) return entry->transient_text->text;
    const char *argument = entry->type == EVENT_game_error ? entry->game_error->argument : "";
    uint32_t code = error_code(entry);
    const char *text = code ? server_text_weenie_error(code, argument, &m->scratch) : NULL;
    return text ? text : walk_order_failure(m->state);
}

static bool is_own_pack(const machine *m, uint32_t container) {
    const world_object *pack = world_find_object(m, container);
    return container == m->state->player->id || (pack && surroundings_is_carried(m->state, pack));
}

// The item that an event brings into the inventory, or 0.
static uint32_t item_arriving(const machine *m, const message *entry) {
    if (entry->type != EVENT_item_contained) return 0;
    return is_own_pack(m, entry->item_contained->container) ? entry->item_contained->id : 0;
}

// The item that an event takes out of the inventory, wholly or in part; or 0.
static uint32_t item_leaving(const machine *m, const message *entry) {
    switch (entry->type) {
    case EVENT_item_removed: return entry->item_removed->id;
    case EVENT_object_deleted: return entry->object_deleted->id;
    case EVENT_stack_changed: return entry->stack_changed->id;
    case EVENT_item_dropped: return entry->item_dropped->id;
    case EVENT_item_contained: return item_arriving(m, entry) ? 0 : entry->item_contained->id;
    default: return 0;
    }
}

static bool moves_door(const message *entry, uint32_t door) {
    if (entry->type == EVENT_object_state_set) return entry->object_state_set->id == door;
    return entry->type == EVENT_motion_set && entry->motion_set->id == door;
}

// Food, a key, a kit or a recipe changes one of the objects, or reports in the chat, or asks first.
static bool shows_change(const machine *m, const task_step *step, const message *entry) {
    uint32_t changed =
        entry->type == EVENT_property_set ? entry->property_set->object : item_leaving(m, entry);
    if (changed && (changed == step->object || changed == step->target)) return true;
    return entry->type == EVENT_system_chat || entry->type == EVENT_question_asked;
}

// An NPC that only looks at an item refuses it in so many words, and then acts on it.
static bool is_examined_by_receiver(const message *entry) {
    return entry->type == EVENT_item_refused && error_code(entry) == WEENIE_ERROR_TRADE_AI_REFUSE_EMOTE;
}

static bool acts_without_speaking(const machine *m, const message *entry) {
    if (entry->type == EVENT_question_asked) return true;
    bool acts = entry->type == EVENT_system_chat || entry->type == EVENT_contract_update ||
                entry->type == EVENT_popup;
    return acts && !conversation_busy_npc(m);
}

// A service leaves no item, so the fresh list of wares is all that shows it.
static bool delivers_ware(const machine *m, const task_step *step, const message *entry) {
    if (entry->type != EVENT_shop_opened) return item_arriving(m, entry);
    const ware *bought = shop_find_ware(m->state, step->object);
    return bought && bought->item.item_type == ITEM_TYPE_SERVICE;
}

static bool is_effect(const machine *m, const task_step *step, const message *entry) {
    uint32_t id = step->object;
    bool leaves = item_leaving(m, entry) == id;
    switch (step->awaited) {
    case AWAIT_NOTHING:
    case AWAIT_TELEPORT: break;
    case AWAIT_USE_DONE:
        return leaves || (entry->type == EVENT_use_done && !m->state->task->progress.notice[0]);
    case AWAIT_REPLY: return conversation_is_reply(m, entry) || acts_without_speaking(m, entry);
    case AWAIT_DOOR: return moves_door(entry, id);
    case AWAIT_WARES: return entry->type == EVENT_shop_opened && entry->shop_opened->vendor == id;
    case AWAIT_CONTENTS: return entry->type == EVENT_pack_contents && entry->pack_contents->container == id;
    case AWAIT_TEXT: return entry->type == EVENT_book_opened && entry->book_opened->id == id;
    case AWAIT_CONTRACT: return leaves || entry->type == EVENT_contract_update;
    case AWAIT_MEAL:
    case AWAIT_CHANGE: return shows_change(m, step, entry);
    case AWAIT_GIFT: return leaves || is_examined_by_receiver(entry);
    case AWAIT_MOVE: return entry->type == EVENT_item_contained && entry->item_contained->id == id;
    case AWAIT_EQUIP: return entry->type == EVENT_item_wielded && entry->item_wielded->id == id;
    case AWAIT_DROP:
    case AWAIT_SPLIT:
    case AWAIT_SALE: return leaves;
    case AWAIT_MERGE: return entry->type == EVENT_stack_changed && entry->stack_changed->id == step->target;
    case AWAIT_CLOSE: return m->state->container->id != id;
    case AWAIT_PURCHASE: return delivers_ware(m, step, entry);
    }
    return false;
}

// The server names new objects first, and describes them afterwards.
static bool is_all_described(const machine *m, const task_state *task) {
    if (task->progress.arriving && !world_find_object(m, task->progress.arriving)) return false;
    if (task->step.awaited != AWAIT_CONTENTS) return true;
    EACH (const packed_item, item, m->state->container->listed)
        if (!world_find_object(m, item->id)) return false;
    return true;
}

static bool ends_in_use_done(const task_step *step) { return step_is_use(step) || step_is_deal(step); }

static void record(machine *m, const message *entry) {
    const task_step *step = &m->state->task->step;
    const task_progress *so_far = &m->state->task->progress;
    const char *notice = so_far->notice[0] ? NULL : notice_in(m, entry);
    uint32_t arriving = item_arriving(m, entry);
    if (notice) STATE_EDIT(m->state, task, next.progress.notice = notice);
    if (arriving) STATE_EDIT(m->state, task, next.progress.arriving = arriving);
    if (progress_is_too_busy(entry)) STATE_EDIT(m->state, task, next.progress.busy = true);
    if (entry->type == (ends_in_use_done(step) ? EVENT_use_done : EVENT_item_refused))
        STATE_EDIT(m->state, task, next.progress.answered = true);
    if (is_effect(m, step, entry)) STATE_EDIT(m->state, task, next.progress.effect = true);
}

step_status progress_observe(machine *m, const message *entry) {
    record(m, entry);
    const task_state *task = m->state->task;
    const task_progress *p = &task->progress;
    if (entry->type == EVENT_teleported)
        return p->effect || step_is_use(&task->step) ? STEP_SUCCEEDED : STEP_FAILED;
    if (ends_in_use_done(&task->step) && !p->answered) return STEP_WAITING;
    if (p->effect) return is_all_described(m, task) ? STEP_SUCCEEDED : STEP_WAITING;
    return p->answered && (p->notice[0] || step_is_deal(&task->step)) ? STEP_FAILED : STEP_WAITING;
}
