"""Moments, as `contest.toml` and receipts hold them."""

from datetime import UTC, datetime

from golfkit.support.toml import Table

EXAMPLE = "2027-01-10T09:00:00+01:00"
# Any offset can be applied to a time in these years.
YEARS = range(1970, 9000)


def now() -> datetime:
    return datetime.now(UTC)


def read_time(table: Table, key: str) -> datetime | None:
    value = table.values.get(key)
    if value is None:
        return None
    if not isinstance(value, datetime) or value.year not in YEARS:
        table.fail(key, f"must be a date, a time and an offset, with no quotes, such as {EXAMPLE}")
    if value.tzinfo is None:
        table.fail(
            key,
            "has no offset, so it would differ from one machine to the next; "
            f"add yours, as in {value.isoformat()}+01:00, or Z for UTC",
        )
    return value
