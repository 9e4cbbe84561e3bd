"""Our scripts and styles hold nothing that Safari on iOS 15.0, or Chromium 79, would fail on."""

import re
from importlib.resources import files

import pytest
import tinycss2
import tree_sitter
import tree_sitter_javascript

WEB = files("technoir_tui.web")
STATIC = {each.name: each.read_text() for each in (WEB / "static").iterdir()}


def words(text):
    return set(text.split())


# Scripts.

NEW_SYNTAX = {
    *("optional_chain", "?.", "??", "??=", "||=", "&&=", "namespace_export", "import_attribute"),
    *("field_definition", "private_property_identifier", "class_static_block", "using_declaration"),
}
NEW_NAMES = words(
    """any at checkVisibility difference findLast findLastIndex fromAsync getAnimations groupBy
    hasOwn inert intersection isWellFormed randomUUID replaceAll replaceChildren requestIdleCallback
    requestSubmit showModal showPicker showPopover startViewTransition structuredClone submitter
    throwIfAborted timeout toReversed toSorted toSpliced union with withResolvers AggregateError
    BroadcastChannel FinalizationRegistry Segmenter WeakRef canParse"""
)
NEW_IN_TEXT = re.compile(r":(has|is|where)\(|:focus-visible|\(\?<[=!]")  # selectors, lookbehind
FUNCTIONS = ("function_declaration", "function_expression", "arrow_function", "method_definition")


def too_new_in_script(source):
    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_javascript.language()))
    return list(_in_node(parser.parse(source.encode()).root_node, in_function=False))


def _in_node(node, in_function):
    text, kind = node.text.decode(), node.type
    if (
        kind in NEW_SYNTAX
        or node.is_error
        or (kind == "await" and not in_function)
        or (kind in ("identifier", "property_identifier") and text in NEW_NAMES)
        or (kind in ("string_fragment", "regex_pattern") and NEW_IN_TEXT.search(text))
        or (kind == "regex_flags" and set(text) & set("dv"))
    ):
        yield text
    for child in node.children:
        yield from _in_node(child, in_function or kind in FUNCTIONS)


# Styles. These list what is allowed: look a name up in both browsers before you add it.

PROPERTIES = re.compile(
    r"""--.+ | (margin|padding|scroll-padding|scroll-margin)(-top|-right|-bottom|-left)?
    | border(-top|-right|-bottom|-left)?(-color|-style|-width)? | border-(radius|collapse|spacing)
    | (min-|max-)?(width|height) | top|right|bottom|left | position|z-index|display|order|float
    | flex(-basis|-direction|-grow|-shrink|-wrap)? | (align|justify|place)-(content|items|self)
    | grid-(area|column|row|auto-.+|template-(areas|columns|rows)) | (row-|column-)?gap
    | columns|column-(count|fill|width)|break-inside | overflow(-x|-y)? | box-(shadow|sizing)
    | font(-family|-size|-style|-weight|-variant-numeric)? | line-height|letter-spacing|list-style
    | text-(align|decoration|indent|overflow|transform) | white-space|word-break|vertical-align
    | color|background(-color)?|opacity|visibility|filter|mix-blend-mode|clip-path|object-fit
    | outline(-offset)? | fill|stroke(-.+)? | content|cursor|pointer-events|touch-action|resize
    | transform|transition|animation|unicode-bidi | -webkit-.+
    # A browser that ignores these loses nothing.
    | overflow-anchor|forced-color-adjust|scrollbar-width""",
    re.VERBOSE,
)
CSS_FUNCTIONS = words(
    """var env calc min max clamp repeat minmax rgb rgba inset invert hue-rotate brightness attr url
    linear-gradient translate translatex translatey rotate scale"""
)
PSEUDOS = words(
    """root not empty checked disabled focus focus-within hover active target valid invalid
    first-child last-child only-child nth-child nth-last-child first-of-type last-of-type
    nth-of-type placeholder-shown before after placeholder -webkit-details-marker"""
)
UNITS = {"px", "rem", "em", "ch", "vh", "vw", "vmin", "vmax", "fr", "deg", "s", "ms"}
NEW_VALUES = {"anywhere", "clip", "subgrid", "revert", "revert-layer", "balance", "pretty"}
TIDY = {"skip_comments": True, "skip_whitespace": True}


def too_new_in_styles(source):
    return list(_in_rules(tinycss2.parse_stylesheet(source, **TIDY)))


def _in_rules(rules):
    for rule in rules:
        if rule.type == "qualified-rule":
            yield from _in_selector(rule.prelude)
            yield from _in_block(tinycss2.parse_blocks_contents(rule.content, **TIDY))
        elif rule.lower_at_keyword in ("media", "keyframes"):
            yield from re.findall("[<>]", tinycss2.serialize(rule.prelude))
            yield from _in_rules(tinycss2.parse_rule_list(rule.content, **TIDY))
        elif rule.lower_at_keyword != "supports":  # which is the way to use something newer
            yield f"@{rule.at_keyword}"


def _in_selector(tokens):
    text = re.sub(r"\[.*?\]", "[]", tinycss2.serialize(tokens))
    yield from (name for name in re.findall(r":([\w-]+)", text) if name not in PSEUDOS)
    yield from re.findall(r":not\([^)]*[ ,>+~][^)]*\)", text)  # one simple selector


def _in_block(parts):
    if any(each.type != "declaration" for each in parts):
        yield "a nested rule"
        return
    values = {each.lower_name: tinycss2.serialize(each.value).strip() for each in parts}
    yield from (name for name in values if not PROPERTIES.fullmatch(name))
    if any(name.endswith("gap") for name in values) and "grid" not in values.get("display", ""):
        yield "a gap without `display: grid` beside it"
    if re.search(r'"\s*/\s*"', values.get("content", "")):
        yield "content's other text"
    for each in parts:
        yield from _in_value(each.value)


def _in_value(tokens):
    for token in tokens:
        if token.type == "function":
            yield from {token.lower_name} - CSS_FUNCTIONS
            yield from _in_value(token.arguments)
        elif token.type == "dimension":
            yield from {token.lower_unit} - UNITS
        elif token.type == "ident":
            yield from {token.lower_value} & NEW_VALUES


@pytest.mark.parametrize("name", sorted(name for name in STATIC if name.endswith((".js", ".css"))))
def test_nothing_is_too_new(name):
    too_new_in = too_new_in_script if name.endswith(".js") else too_new_in_styles
    assert too_new_in(STATIC[name]) == []


def test_what_is_too_new_is_found():
    scripts = ("a?.b", "a?.()", "a ?? b", "a ||= b", "AbortSignal.timeout(1)", "await a", "a.at(1)")
    scripts += ("class A { b = 1 }", "/(?<=a)b/", 'a.closest("p:has(b)")')
    assert [each for each in scripts if not too_new_in_script(each)] == []
    styles = ("a:has(b) {}", ":focus-visible {}", "a:not(b, c) {}", "a { b { top: 0 } }")
    styles += ("a { inset: 0 }", "a { padding-inline: 0 }", "a { display: flex; gap: 1px }")
    styles += ("a { top: calc(1dvh) }", "@media (width > 1px) {}", "@container (top: 0) {}")
    styles += ("@media print { a { color: color-mix(in srgb, red, blue) } }",)
    assert [each for each in styles if not too_new_in_styles(each)] == []


def test_no_field_turns_autocomplete_off():
    """WebKit then empties it on Back."""
    templates = (WEB / "templates").rglob("*.html")
    assert [each.name for each in templates if "autocomplete=" in each.read_text()] == []
