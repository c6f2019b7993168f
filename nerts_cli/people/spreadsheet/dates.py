"""Reads the dates in a sheet. One that could be either of two days is refused."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import product

from nerts_cli.errors import InputError
from nerts_cli.notation.words import plain, quote

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"(?<!\d)(?:\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|\d\d?\W+{_MONTH}\W+(?:\d\d){{1,2}}(?!:\d)"
    rf"|{_MONTH}\W+\d\d?\W+\d{{4}})(?!\d)"
)
# A spreadsheet shows a day as 25-Dec, but a whole month as Dec-25.
_DAY = re.compile(rf"\b(?:\d\d?[- ]{_MONTH}|{_MONTH}\.? \d\d?)\b(?!:\d)")
_FORMS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y")
_FORMS_IN_WORDS = ("%d %b %Y", "%d %b %y", "%b %d %Y")
_EARLIEST = date(1971, 1, 1)
_TOMORROW = timedelta(days=1)  # which it may be where the sheet was kept
_LEAP_YEARS = 4  # to look back for a 29th of February


def has_date(title: str, today: date) -> bool:
    """Whether a title has a date with a year. Without one, other words may look like a date."""
    return has_year(title) and bool(_readings(title, today))


def has_year(text: str) -> bool:
    return bool(_found(_DATE, text))


def read_dates(texts: Sequence[str], today: date) -> list[date]:
    """Reads dates. All have one order of numbers, so 25/12/2026 settles what 01/02/2026 means.

    Days without a year are taken to be in order, and as late as they can be.
    """
    readings = {text: _readings(text, today) for text in texts}
    forms = {*_FORMS}.intersection(*(each for each in readings.values() if each.keys() & _FORMS))
    days: dict[str, date] = {}
    for text, each in readings.items():
        possible = {day for form, day in each.items() if form in forms or form not in _FORMS}
        if len(possible) != 1:
            problem = "could be either of two days" if len(each) > 1 else "is no date, or not yet"
            raise InputError(f"{quote(text)} {problem}. Write a date as in {today:%Y-%m-%d}.")
        days[text] = possible.pop()

    def from_the_latest(order: Sequence[str]) -> list[date]:
        found: list[date] = []
        for text in order:
            day = days[text]
            if found and not has_year(text):
                day = next(iter(_readings(text, found[-1] - _TOMORROW).values()), _EARLIEST)
            found.append(day)
        return found

    # The newest round may be at the bottom or at the top.
    return max(from_the_latest(texts[::-1])[::-1], from_the_latest(texts), key=min)


def _found(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.search(re.sub(r"(?<=\d)(st|nd|rd|th)\b( of)?", "", plain(text).lower()))
    return " ".join(re.findall(r"\d+|(?<![a-z])[a-z]{3}", found[0])) if found else ""


def _readings(text: str, today: date) -> dict[str, date]:
    latest, found = today + _TOMORROW, [_found(_DATE, text)]
    if not found[0] and (day_and_month := _found(_DAY, text)):
        found = [f"{day_and_month} {latest.year - ago}" for ago in range(_LEAP_YEARS, -1, -1)]
    readings = {}
    for words, form in product(found, (*_FORMS, *_FORMS_IN_WORDS)):
        with suppress(ValueError):
            if _EARLIEST <= (day := datetime.strptime(words, form).date()) <= latest:
                readings[form] = day
    return readings
