"""In an edit, nothing means no change, so a lone dash means nothing."""

DASH = "-"


def new_text(said: str | None) -> str | None:
    if not said:
        return None
    return "" if said == DASH else said


def new_list(said: list[str] | None) -> list[str] | None:
    if not said:
        return None
    return [each for each in said if each and each != DASH]
