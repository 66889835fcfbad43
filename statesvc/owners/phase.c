#include "statesvc/owners/phase.h"

// Sets of phases.
enum {
    LOGIN = 1 << PHASE_LOGIN,
    CONNECTING = 1 << PHASE_CONNECTING,
    SELECT = 1 << PHASE_SELECT,
    CREATE = 1 << PHASE_CREATE,
    ENTERING = 1 << PHASE_ENTERING,
    WORLD = 1 << PHASE_WORLD,
    BEFORE_ENTERING = LOGIN | CONNECTING | SELECT | CREATE,
    ANY = BEFORE_ENTERING | ENTERING | WORLD,
};

typedef struct {
    phase_trigger trigger;
    unsigned from;
    phase to;
    enum { SAME_GENERATION, NEW_GENERATION } generation;
} transition;

// Entering starts its generation at the request and not on arrival: ACE sends the contract table before the
// player's object, and sends none when it is empty.
// clang-format off
static const transition transitions[] = {
    {ON_LOGIN_STARTED,    ANY,                     PHASE_CONNECTING, NEW_GENERATION},
    {ON_LOGIN_ACCEPTED,   CONNECTING,              PHASE_SELECT,     SAME_GENERATION},
    {ON_CHARACTER_LIST,   LOGIN | WORLD,           PHASE_SELECT,     NEW_GENERATION},
    {ON_CREATION_OPENED,  SELECT,                  PHASE_CREATE,     SAME_GENERATION},
    {ON_CREATION_IMPLIED, BEFORE_ENTERING,         PHASE_CREATE,     SAME_GENERATION},
    {ON_CREATION_IMPLIED, ENTERING | WORLD,        PHASE_CREATE,     NEW_GENERATION},
    {ON_CREATION_CLOSED,  CREATE,                  PHASE_SELECT,     SAME_GENERATION},
    {ON_ENTER_REQUESTED,  BEFORE_ENTERING | WORLD, PHASE_ENTERING,   NEW_GENERATION},
    {ON_ENTER_FAILED,     ENTERING,                PHASE_SELECT,     NEW_GENERATION},
    {ON_PLAYER_ARRIVED,   ENTERING,                PHASE_WORLD,      SAME_GENERATION},
    {ON_WORLD_IMPLIED,    ANY,                     PHASE_WORLD,      NEW_GENERATION},
    {ON_LOGGED_OFF,       ENTERING | WORLD,        PHASE_SELECT,     NEW_GENERATION},
    {ON_DISCONNECTED,     ANY,                     PHASE_LOGIN,      NEW_GENERATION},
};
// clang-format on

static const transition *find_transition(phase from, phase_trigger trigger) {
    for (size_t i = 0; i < COUNT_OF(transitions); i++)
        if (transitions[i].trigger == trigger && transitions[i].from & 1u << from) return &transitions[i];
    return NULL;
}

bool phase_advance(machine *m, phase_trigger trigger) {
    const transition *t = find_transition(m->state->connection->phase, trigger);
    if (!t) return false;
    STATE_EDIT(m->state, connection, next.phase = t->to);
    if (t->generation == SAME_GENERATION) return true;

    STATE_EDIT(m->state, connection, next.generation++);
    for (const owner *const *o = m->owners; *o; o++)
        if ((*o)->reset) (*o)->reset(m);
    return true;
}
