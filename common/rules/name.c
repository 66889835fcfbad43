#include "common/rules/name.h"

#include <strings.h>

#include "common/base/text.h"

static bool is_letter(uint32_t c) { return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z'); }
static bool is_separator(uint32_t c) { return c == ' ' || c == '\'' || c == '-'; }
static char upper(char c) { return c >= 'a' && c <= 'z' ? (char)(c - 'a' + 'A') : c; }
static char lower(char c) { return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c; }

// The characters that the name field accepts (retail NameInputFilter, 0x004663B0).
bool name_allows(uint32_t code_point) { return is_letter(code_point) || is_separator(code_point); }

bool name_check(const char *typed, failure *why) {
    size_t length = 0;
    for (; *typed; length++) {
        uint32_t c = text_next(&typed);
        if (name_allows(c)) continue;
        if (c < ' ' || c == 0x7F)
            return failed(why, "a name cannot hold a tab, line break or other control character");
        char shown[5];
        text_encode(shown, c);
        text_make_printable(shown);
        if (c >= 0x80)
            return failed(why, "ACE would misread '%s'; a name takes A to Z with no accents, space, ' and -",
                          shown);
        return failed(why, "a name cannot hold '%s'; it takes A to Z, space, ' and -", shown);
    }
    return length <= NAME_LIMIT ||
           failed(why, "a name holds at most %d characters, and this has %zu", NAME_LIMIT, length);
}

// `before` and `after` are 0 at the ends.
static bool is_kept(char before, char c, char after) {
    switch (c) {
    case ' ': return before && before != ' ' && after;
    case '\'': return before && before != '\'' && (is_letter(before) || is_letter(after));
    case '-': return is_letter(before) && (is_letter(after) || after == '-');
    default: return is_letter(c);
    }
}

// The length of the Mac, De, Van or the like that a word opens with, or 0.
static size_t prefix_length(const char *word) {
    static const char *const prefixes[] = {"mac", "mc", "fitz", "von", "van", "de", "di", "du", "le", "la"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strncasecmp(word, prefixes[i], strlen(prefixes[i])) == 0) return strlen(prefixes[i]);
    return 0;
}

static void set_case(char *name) {
    for (char *word = name; *word;) {
        size_t length = strcspn(word, " '-"), after_prefix = prefix_length(word);
        bool numeral = strspn(word, "IVX") == length;
        for (size_t i = 1; i < length && !numeral; i++)
            if (i != after_prefix) word[i] = lower(word[i]);
        word += length ? length : 1;
    }
    name[0] = upper(name[0]);
}

// Drops stray punctuation, then sets the letter case (retail FormatName, 0x005BD5D0).
character_name name_format(const char *typed) {
    size_t length = strnlen(typed, NAME_LIMIT), kept = 0;
    while (length && typed[length - 1] == ' ') length--;

    character_name name = {0};
    for (size_t i = 0; i < length; i++) {
        if (!is_kept(i ? typed[i - 1] : 0, typed[i], i + 1 < length ? typed[i + 1] : 0)) continue;
        name.text[kept] = typed[i];
        kept++;
    }
    set_case(name.text);
    return name;
}

// Retail formats as the player types and once more in Finish (0x004E9170). Going on until nothing changes
// gives the same for any likely name, and lets a saved build keep its name exactly.
character_name name_finish(const char *typed) {
    character_name name = name_format(typed);
    for (;;) {
        character_name again = name_format(name.text);
        if (strcmp(again.text, name.text) == 0) return name;
        name = again;
    }
}

bool name_matches(const char *a, const char *b) {
    return text_compare_folded(a + (*a == '+'), b + (*b == '+')) == 0;
}
