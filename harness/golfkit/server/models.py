"""What the database holds. Entries, receipts and the contest's rules are workspace files."""

from enum import StrEnum
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models


class State(StrEnum):
    """`provisional` has passed the quick test. A quick failure is `final` at once."""

    QUEUED = "queued"
    JUDGING = "judging"
    PROVISIONAL = "provisional"
    FINAL = "final"


class Account(AbstractBaseUser):
    """It owns the entries that bear its name. `key` keeps look-alikes of that name out."""

    USERNAME_FIELD = "key"

    name = models.CharField(max_length=100)
    key = models.CharField(max_length=400, unique=True)
    is_organiser = models.BooleanField(default=False)
    token_hash = models.CharField(max_length=64, blank=True, db_index=True)
    stored_attempts = models.IntegerField(default=0)
    stored_bytes = models.BigIntegerField(default=0)

    objects: ClassVar[BaseUserManager["Account"]] = BaseUserManager()


class Link(models.Model):
    """A way in that works once. It signs `account` in or, with none, invites someone to join."""

    secret_hash = models.CharField(max_length=64, unique=True)
    account = models.ForeignKey(Account, models.CASCADE, null=True)
    name = models.CharField(max_length=100, blank=True)
    expires = models.DateTimeField()


class Attempt(models.Model):
    """One submission. `report` holds only what its golfer may see.

    `grounds` stands for what a rejection rested on, so that it can be heard again if that changes.
    """

    account = models.ForeignKey(Account, models.PROTECT)
    hole = models.CharField(max_length=255)
    language = models.CharField(max_length=100)
    submitted = models.DateTimeField()
    state = models.CharField(max_length=12, default=State.QUEUED.value, db_index=True)
    verdict = models.CharField(max_length=20, blank=True)
    size = models.IntegerField()
    stored = models.CharField(max_length=255, blank=True)
    grounds = models.CharField(max_length=64, blank=True)
    # Last, so that SQLite can read the rest of a row without them.
    report = models.JSONField(default=dict)
    source = models.BinaryField()

    class Meta:
        indexes = (
            models.Index(fields=["account", "hole"]),
            models.Index(fields=["hole", "grounds"]),
        )


class Draft(models.Model):
    account = models.ForeignKey(Account, models.CASCADE)
    hole = models.CharField(max_length=255)
    language = models.CharField(max_length=100)
    source = models.BinaryField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["account", "hole", "language"], name="one_draft"),
        )
