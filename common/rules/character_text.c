#include "common/rules/character_text.h"

const char *character_text_recall_place(recall_place to) {
    static const char *const places[] = {[RECALL_LIFESTONE] = "your lifestone",
                                         [RECALL_MARKETPLACE] = "the marketplace",
                                         [RECALL_HOUSE] = "your house",
                                         [RECALL_MANSION] = "your allegiance's mansion",
                                         [RECALL_HOMETOWN] = "your allegiance's hometown"};
    return places[to];
}
