// Owns what is known of the NPC last used, and of those that may still be speaking.
#include "statesvc/owners/conversation.h"

static const seconds LONGEST_SPEECH = 60;

void conversation_begin(machine *m, uint32_t npc) {
    state_set(m->state, PART_conversation, &(conversation_state){.npc = npc});
}

static bool is_recent(const machine *m, const prompt_npc *seen) {
    return seen && m->entry->at < seen->answered_at + LONGEST_SPEECH;
}

bool conversation_expects_reply(const machine *m, uint32_t npc) {
    return is_recent(m, state_find(m->state, PART_prompt_npcs, npc));
}

static bool answers_by_motion(const machine *m, uint32_t npc) {
    const prompt_npc *seen = state_find(m->state, PART_prompt_npcs, npc);
    return is_recent(m, seen) && seen->by_motion;
}

uint32_t conversation_busy_npc(const machine *m) {
    const task_state *task = m->state->task;
    if (task->step.awaited != AWAIT_REPLY || task->progress.effect) return 0;
    bool may_be_reply =
        task->progress.sent && !task->progress.answered && !answers_by_motion(m, task->step.object);
    return may_be_reply ? 0 : task->step.object;
}

static uint32_t speaker_of(const message *entry) {
    switch (entry->type) {
    case EVENT_tell: return entry->tell->speaker_id;
    case EVENT_speech: return entry->speech->speaker_id;
    case EVENT_emote: return entry->emote->speaker_id;
    default: return 0;
    }
}

// Most NPCs begin by standing to attention, or by turning to the player.
static bool shows_attention(const machine *m, const message *entry, uint32_t npc) {
    if (entry->type == EVENT_motion_set)
        return entry->motion_set->id == npc && entry->motion_set->motion == MOTION_STANDING;
    return entry->type == EVENT_turn_ordered && entry->turn_ordered->id == npc &&
           entry->turn_ordered->target == m->state->player->id;
}

// A line that comes after UseDone may belong to the earlier speech.
bool conversation_is_reply(const machine *m, const message *entry) {
    const conversation_state *talk = m->state->conversation;
    if (!talk->npc) return false;
    if (!talk->use_done && speaker_of(entry) == talk->npc && !answers_by_motion(m, talk->npc)) return true;
    return shows_attention(m, entry, talk->npc) && (!talk->use_done || entry->at < talk->listen_until);
}

// The NPC that the entry shows turning to a player, as it does for a gift or somebody else's use; or 0.
static uint32_t npc_turning(const machine *m, const message *entry) {
    if (entry->type != EVENT_turn_ordered) return 0;
    const world_object *npc = state_find(m->state, PART_objects, entry->turn_ordered->id);
    const world_object *target = state_find(m->state, PART_objects, entry->turn_ordered->target);
    bool to_player =
        entry->turn_ordered->target == m->state->player->id || (target && target->kind == OBJECT_PLAYER);
    return npc && npc->kind == OBJECT_NPC && to_player ? npc->id : 0;
}

static void note_answer(machine *m, uint32_t npc, bool by_motion) {
    for (size_t i = m->state->prompt_npcs.count; i > 0; i--) {
        const prompt_npc *seen = m->state->prompt_npcs.rows[i - 1];
        if (!is_recent(m, seen)) state_remove(m->state, PART_prompt_npcs, seen->id);
    }
    state_put(m->state, PART_prompt_npcs,
              &(prompt_npc){.id = npc, .answered_at = m->entry->at, .by_motion = by_motion});
}

static void apply(machine *m, const message *entry) {
    const conversation_state *talk = m->state->conversation;
    uint32_t turning = npc_turning(m, entry);
    if (conversation_is_reply(m, entry))
        note_answer(m, talk->npc, !speaker_of(entry));
    else if (turning)
        note_answer(m, turning, answers_by_motion(m, turning));
    else if (entry->type == EVENT_use_done && talk->npc && !talk->use_done)
        STATE_EDIT(m->state, conversation, next.use_done = true,
                   next.listen_until = entry->at + CONVERSATION_TURN_WAIT);
}

static void reset(machine *m) {
    state_clear(m->state, PART_conversation);
    state_clear(m->state, PART_prompt_npcs);
}

const owner conversation_owner = {.apply = apply, .reset = reset};
