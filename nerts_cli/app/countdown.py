"""A countdown in whole seconds."""


def counting(left_ms: int) -> str:
    return str(-(-left_ms // 1000)) if left_ms > 0 else ""


def until_next_count(left_ms: int) -> int:
    return max(0, left_ms - 1) % 1000 + 1
