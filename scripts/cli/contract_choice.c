#include "scripts/cli/contract_choice.h"

#include "common/base/text.h"
#include "common/dat/contracts.h"
#include "scripts/cli/game_data.h"

static bool find_in_table(const dat_contract_table *definitions, const char *typed, const char *hint,
                          uint32_t *id, failure *why) {
    size_t whole = 0, partial = 0;
    EACH (const dat_contract, c, *definitions) {
        bool is_whole = text_compare_folded(c->name, typed) == 0;
        if (!is_whole && (whole || !text_contains_folded(c->name, typed))) continue;
        *id = c->id;
        whole += is_whole;
        partial++;
    }
    if (!partial) return failed(why, "no contract is named %s%s", typed, hint);
    return (whole ? whole : partial) == 1 ||
           failed(why, "several contracts fit %s; give the id that `arwic contracts --catalog` shows", typed);
}

bool contract_choice_find(invocation *inv, const char *typed, const char *hint, uint32_t *id, failure *why) {
    if (text_to_u32(typed + (typed[0] == '#'), id)) return *id || failed(why, "there is no contract 0");
    dat_set *data = game_data_open(inv, why);
    if (!data) return false;
    const dat_contract_table *definitions = dat_get_contracts(data, why);
    bool found = definitions && find_in_table(definitions, typed, hint, id, why);
    dat_set_close(data);
    return found;
}
