// The reader of quest names. The ledger must accept whatever it gives.
#include "common/store/quest_names.h"

#include <stdlib.h>

#include "common/base/text.h"
#include "common/store/ledger_edits.h"
#include "fuzz.h"

void fuzz_seeds(void) {
    fuzz_add_seed_text(
        "QuestFlag,Server,Quest,Url\r\nbell,,\"Ring \"\"it\"\", twice\",https://a.example/b\r\n"
        "gong,x,\u00A0Gong,ftp://a.example\r\n");
    fuzz_add_seed_text("Title\n\nurl;quest;quest_flag\nhttp://a;b;c\n");
}

void fuzz_one(span input) {
    if (!text_is_utf8((const char *)input.data, input.size)) return;
    arena memory = {0};
    quest_names_file file;
    if (quest_names_parse(input, &file, &memory, NULL) &&
        !ledger_edits_check(&(message){.type = COMMAND_import_quest_names, .body = &file.names}, NULL))
        abort();
    arena_free(&memory);
}
