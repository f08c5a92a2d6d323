"""Our own words for what pydantic finds wrong with a value."""

from pydantic_core import ErrorDetails

# By pydantic's error type. The braces are filled from the error's context.
_REASONS = {
    "missing": "It is missing",
    "extra_forbidden": "There is no such field",
    "greater_than_equal": "The least it can be is {ge}",
    "less_than_equal": "The most it can be is {le}",
    "greater_than": "It must be more than {gt}",
    "less_than": "It must be less than {lt}",
    "string_too_long": "It can have at most {max_length} characters",
    "string_too_short": "It is too short: the least length is {min_length}",
    "string_pattern_mismatch": "It has stray spaces or control characters",
    "string_unicode": "It has characters that cannot be stored",
    "too_long": "It holds at most {max_length} entries",
    "too_short": "It has too few entries: the least is {min_length}",
    "literal_error": "It must be {expected}",
    "enum": "It must be {expected}",
    "union_tag_invalid": "Its {discriminator} must be one of {expected_tags}",
    "union_tag_not_found": "Its {discriminator} is missing",
    "json_invalid": "It is not JSON",
    "recursion_loop": "It is nested too deeply",
    # Our own validators raise these, already in our words.
    "value_error": "{error}",
}
# By the first word of the other types, such as int_parsing and int_from_float.
_KINDS = {
    "int": "a whole number",
    "finite": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "string": "text",
    **dict.fromkeys(("list", "tuple", "set"), "a list, in [square brackets]"),
    **dict.fromkeys(("dict", "model", "dataclass"), "a set of named values, in {curly brackets}"),
}


def reason(fault: ErrorDetails) -> str:
    if template := _REASONS.get(fault["type"]):
        return template.format(**fault.get("ctx", {})).rstrip(".") + "."
    if kind := _KINDS.get(fault["type"].partition("_")[0]):
        return f"It must be {kind}."
    return "It is not the kind of value that belongs there."
