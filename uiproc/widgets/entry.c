// One line of editable text: the caret, cut and paste, and the usual keys.
#include "uiproc/widgets/entry.h"

#include <stdlib.h>

#include "common/base/text.h"
#include "uiproc/widgets/element_state.h"
#include "uiproc/widgets/selection.h"
#include "uiproc/widgets/text_layout.h"
#include "uiproc/widgets/text_spans.h"

enum { DEFAULT_MAX_CHARACTERS = 4000 };

static const float CARET_WIDTH = 1.5f, PLACEHOLDER_OPACITY = 0.45f;

void widget_set_entry_rules(element *e, entry_rules rules) {
    if (e) e->entry.rules = rules;
}

static const char *entry_text(const element *e) { return e->text ? e->text : ""; }

static bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

static size_t count_characters(const char *text, size_t length) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++) count += !continues_character(text[i]);
    return count;
}

static size_t character_beside(const char *text, size_t at, bool back) {
    if (back ? at == 0 : !text[at]) return at;
    do at = back ? at - 1 : at + 1;
    while (at && continues_character(text[at]));
    return at;
}

static const char *mask_of(const element *e) { return e->look.type.bitmap ? "*" : "•"; }

const char *entry_display(const element *e, arena *memory) {
    if (!e->desc.secret) return entry_text(e);
    size_t count = count_characters(entry_text(e), strlen(entry_text(e))), each = strlen(mask_of(e));
    char *masked = arena_take(memory, count * each + 1, 1);
    for (size_t i = 0; i < count; i++) memcpy(masked + i * each, mask_of(e), each);
    return masked;
}

// From one mask to the next.
static float mask_step(const element *e) {
    const char *two = e->look.type.bitmap ? "**" : "••";
    return font_text_width(e->font, two, TEXT_WHOLE) - font_text_width(e->font, mask_of(e), TEXT_WHOLE);
}

static float x_of(const element *e, size_t offset) {
    if (!e->desc.secret) return font_text_width(e->font, entry_text(e), offset);
    return (float)count_characters(entry_text(e), offset) * mask_step(e);
}

static float text_left(const element *e) {
    rect area = text_layout_area(e);
    float spare = area.w - CARET_WIDTH - x_of(e, strlen(entry_text(e)));
    return area.x + (spare > 0 ? placement_offset(e->look.horizontal, spare) : -e->entry.shift);
}

size_t entry_offset_at(const element *e, point at) {
    if (!e->font) return 0;
    float x = at.x - text_left(e);
    if (!e->desc.secret) return font_text_offset_at(e->font, entry_text(e), TEXT_WHOLE, x);
    float each = mask_step(e);
    size_t offset = 0;
    for (size_t passed = 0; entry_text(e)[offset] && ((float)passed + 0.5f) * each < x; passed++)
        offset = character_beside(entry_text(e), offset, false);
    return offset;
}

// Replaces the selection with as much of `text` as the rules allow.
static void insert(element *e, const char *text) {
    const entry_rules *rules = &e->entry.rules;
    const char *old = entry_text(e), *tail = old + selection_end(e);
    size_t head = selection_start(e),
           count = count_characters(old, head) + count_characters(tail, strlen(tail));
    size_t limit = rules->max_characters ? rules->max_characters : DEFAULT_MAX_CHARACTERS;
    char *made = memory_allocate(strlen(old) + 4 * limit + 1, 1);
    char *at = mempcpy(made, old, head);
    bool offered = *text;
    while (*text) {
        uint32_t code = text_next(&text);
        if (code == '\t' || (code == '\n' && *text)) code = ' ';
        if (code < ' ' || (code >= 0x7F && code < 0xA0)) continue;
        if (rules->accepts && !rules->accepts(code)) {
            e->result.kinds |= RESULT_REJECT;
        } else if (count < limit) {
            count++;
            at += text_encode(at, code);
        } else {
            e->result.kinds |= RESULT_OVERFLOW;
            break;
        }
    }
    size_t caret = (size_t)(at - made);
    memcpy(at, tail, strlen(tail) + 1);
    if (caret == head && (offered || head == selection_end(e))) {
        explicit_bzero(made, strlen(made));
        free(made);
        return;
    }
    text_spans_replace(e, made);
    e->selection.caret = caret;
    e->selection.anchor = caret;
    e->result.kinds |= RESULT_EDIT;
}

static bool clipboard_key(element *e, const input_event *event, const input_clipboard *clipboard) {
    bool control = event->modifiers == MODIFIER_CONTROL, shift = event->modifiers == MODIFIER_SHIFT;
    if ((control && event->key == 'X') || (shift && event->key == KEY_DELETE)) {
        selection_copy(e, clipboard);
        insert(e, "");
    } else if ((control && event->key == 'V') || (shift && event->key == KEY_INSERT)) {
        const char *text = clipboard->get ? clipboard->get(clipboard->user) : "";
        if (*text) insert(e, text);
    } else {
        return selection_key(e, event, clipboard);
    }
    return true;
}

static size_t step_from_caret(const element *e, bool back, bool by_word) {
    return by_word ? selection_word_beside(e, e->selection.caret, back)
                   : character_beside(entry_text(e), e->selection.caret, back);
}

bool entry_key(element *e, const input_event *event, const input_clipboard *clipboard) {
    if (event->kind == INPUT_TEXT) {
        char text[5];
        text_encode(text, event->character);
        if (*text) insert(e, text);
        return true;
    }
    if (event->modifiers & MODIFIER_ALT) return false;
    if (clipboard_key(e, event, clipboard)) return true;
    selection *s = &e->selection;
    bool by_word = event->modifiers & MODIFIER_CONTROL, selects = event->modifiers & MODIFIER_SHIFT;
    bool back = event->key == KEY_LEFT || event->key == KEY_BACKSPACE, selected = s->caret != s->anchor;
    switch (event->key) {
    case KEY_ENTER:
        if (event->modifiers) return false;
        e->result.kinds |= RESULT_SUBMIT;
        return true;
    case KEY_BACKSPACE:
    case KEY_DELETE:
        if (!selected) s->anchor = step_from_caret(e, back, by_word);
        insert(e, "");
        return true;
    case KEY_LEFT:
    case KEY_RIGHT:
        if (selected && !selects)
            s->caret = back ? selection_start(e) : selection_end(e);
        else
            s->caret = step_from_caret(e, back, by_word);
        break;
    case KEY_HOME: s->caret = 0; break;
    case KEY_END: s->caret = strlen(entry_text(e)); break;
    default: return event->key < KEY_ENTER && !by_word; // a printable key, whose INPUT_TEXT event follows
    }
    if (!selects) s->anchor = s->caret;
    return true;
}

void entry_place(element *e) {
    if (!e->font) return;
    float room = text_layout_area(e).w - CARET_WIDTH,
          caret = widget_has_focus(e) ? x_of(e, e->selection.caret) : 0;
    float shift = fminf(fmaxf(e->entry.shift, caret - room), caret);
    e->entry.shift = fmaxf(fminf(shift, x_of(e, strlen(entry_text(e))) - room), 0);
}

void entry_paint(draw_list *list, const element *e) {
    if (!e->font) return;
    rect area = text_layout_area(e);
    float height = font_line_height(e->font), left = text_left(e);
    float top = area.y + placement_offset(e->look.vertical, area.h - height);
    color faint = color_fade(e->look.ink, PLACEHOLDER_OPACITY),
          mark = e->look.accent ? e->look.accent : e->look.ink;
    text_layout_paint_icon(list, e, area.x, faint);
    draw_push_clip(list, (rect){area.x, e->box.y, area.w, e->box.h});
    if (widget_has_focus(e) && e->selection.caret != e->selection.anchor) {
        float from = x_of(e, selection_start(e)), to = x_of(e, selection_end(e));
        draw_rect(list, (rect){left + from, top, to - from, height}, selection_color(e));
    }
    if (*entry_text(e))
        draw_text_at(list, (point){left, top}, e->font, e->look.ink, entry_display(e, &list->memory),
                     TEXT_WHOLE);
    else if (e->desc.placeholder)
        draw_text(list, (rect){area.x + (widget_has_focus(e) ? 2 * CARET_WIDTH : 0), top, area.w, height},
                  (text_style){.font = e->font, .color = faint}, e->desc.placeholder);
    if (widget_has_focus(e))
        draw_rect(list, (rect){left + x_of(e, e->selection.caret), top, CARET_WIDTH, height}, mark);
    draw_pop_clip(list);
}
