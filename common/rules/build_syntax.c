#include "common/rules/build_syntax.h"

#include <ctype.h>

#include "common/base/text.h"

// jansson ends its message with " near 'TOKEN'", unless the token is long. Its position is the token's end.
static void copy_token(const json_error_t *error, char *token, size_t capacity) {
    static const char MARK[] = " near '";
    const char *start = strstr(error->text, MARK);
    text_copy(token, capacity, start ? start + strlen(MARK) : "");
    if (*token) token[strlen(token) - 1] = '\0';
}

// The last character before `position` that is not white space, or 0.
static char character_before(span text, size_t position) {
    while (position > 0 && isspace(text.data[position - 1])) position--;
    return position > 0 ? (char)text.data[position - 1] : '\0';
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *syntax_mistake(span text, const json_error_t *error) {
    char token[JSON_ERROR_TEXT_LENGTH];
    copy_token(error, token, sizeof token);
    size_t end = (size_t)error->position < text.size ? (size_t)error->position : text.size;
    char before = character_before(text, end > strlen(token) ? end - strlen(token) : 0);
    bool closes = *token == '}' || *token == ']';
    if (closes && before == ',') return "remove the comma before this bracket";
    if (*token == '/' || *token == '#') return "a build cannot hold comments";
    if (*token == '\'' || starts_with(token, "“") || starts_with(token, "”") || starts_with(token, "‘"))
        return "text goes between straight double quotes: \"like this\"";
    if (starts_with(error->text, "unexpected newline")) return "a closing quote is missing on this line";
    if (starts_with(error->text, "control character")) return "there is a tab or a line break between quotes";
    if (starts_with(error->text, "invalid escape")) return "a backslash between quotes must be doubled";
    if (!before) return "a build starts with {";
    if (starts_with(error->text, "':'")) return "a colon is missing after the field's name";
    if (isalpha((unsigned char)*token)) return "this word needs double quotes around it";
    if (closes && before != ':') return "this bracket does not match the one that is open";
    if (starts_with(error->text, "'}'") || starts_with(error->text, "']'"))
        return "a comma is missing before this";
    if (starts_with(error->text, "string or")) return "a field's name, in double quotes, should come here";
    return "a value should come here: a number, text in quotes, [...] or {...}";
}

static const char *mistake(span text, const json_error_t *error) {
    switch (json_error_code(error)) {
    case json_error_premature_end_of_input: return "the file ends before every quote and bracket is closed";
    case json_error_end_of_input_expected: return "there is more after the last closing bracket";
    case json_error_duplicate_key: return "this field is given twice";
    case json_error_numeric_overflow: return "this number is too large";
    case json_error_stack_overflow: return "the brackets go too deep";
    case json_error_invalid_utf8: return "this is not UTF-8 text";
    case json_error_null_character:
    case json_error_null_byte_in_key: return "text cannot hold \\u0000";
    default: return syntax_mistake(text, error);
    }
}

json_t *build_syntax_parse(span text, failure *why) {
    if (!character_before(text, text.size)) {
        failure_set(why, "it is empty");
        return NULL;
    }
    json_error_t error;
    json_t *json = json_loadb((const char *)text.data, text.size, JSON_REJECT_DUPLICATES, &error);
    if (!json)
        failure_set(why, "not JSON at line %d, column %d: %s", error.line, error.column,
                    mistake(text, &error));
    return json;
}
