"""`--quick`: a source and a destination as two keys, and Space to turn."""

from nerts_cli.engine.view import View


def quick_line(typed: str, view: View) -> str | None:
    """The line that these keys stand for. Anything else is typed out and needs Enter."""
    keys = typed.lower()
    piles = [str(number) for number in range(1, view.rules.work_piles + 1)]
    source, target = keys[:1], keys[1:]
    if keys in ("u", "p"):
        return keys
    if keys == " ":
        return "turn"
    if source not in ("n", "w", *piles):
        return None
    if target == " ":  # second thoughts
        return "turn"
    if target in (source, "f"):
        return "nerts" if source == "n" and not view.me.nerts else source
    return keys if target in piles else None
