"""The dates in a sheet. One that could be either of two days is refused."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta

from nerts_cli.errors import InputError
from nerts_cli.notation.words import plain, quote

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"(?<!\d)(?:\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|\d\d?\W+{_MONTH}\W+(?:\d\d){{1,2}}"
    rf"|{_MONTH}\W+\d\d?\W+\d{{4}})(?!\d)"
)
_FORMS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y")
_FORMS_IN_WORDS = ("%d %b %Y", "%d %b %y", "%b %d %Y")
_EARLIEST = date(1971, 1, 1)


def has_date(text: str, today: date) -> bool:
    return bool(_readings(text, today))


def read_dates(texts: Sequence[str], today: date) -> list[date]:
    """Numbers are in one order throughout, so 25/12/2026 settles what 01/02/2026 means."""
    readings = [_readings(text, today) for text in texts]
    forms = {*_FORMS}.intersection(*(each for each in readings if each.keys() & _FORMS))
    days: list[date] = []
    for text, each in zip(texts, readings, strict=True):
        possible = {day for form, day in each.items() if form in forms or form not in _FORMS}
        if len(possible) != 1:
            fault = "could be either of two days" if len(each) > 1 else "is no date, or not yet"
            raise InputError(f"{quote(text)} {fault}. Write a date as in {today:%Y-%m-%d}.")
        days += possible
    return days


def _found(text: str) -> str:
    found = _DATE.search(re.sub(r"(?<=\d)(st|nd|rd|th)\b( of)?", "", plain(text).lower()))
    return " ".join(re.findall(r"\d+|(?<![a-z])[a-z]{3}", found[0])) if found else ""


def _readings(text: str, today: date) -> dict[str, date]:
    readings, found = {}, _found(text)
    for form in (*_FORMS, *_FORMS_IN_WORDS):
        with suppress(ValueError):
            day = datetime.strptime(found, form).date()
            if (
                _EARLIEST <= day <= today + timedelta(days=1)
            ):  # it may be tomorrow where it was kept
                readings[form] = day
    return readings
