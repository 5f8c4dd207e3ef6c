"""Accounts, and the links and tokens that open them. Only hashes of those are stored."""

import hashlib
import secrets
import unicodedata
from datetime import timedelta
from http import HTTPStatus

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from golfkit.model.errors import GolfError
from golfkit.server import limits
from golfkit.server.models import Account, Link
from golfkit.server.refusal import Refusal
from golfkit.workspace.names import person_name

FIRST_ORGANISER = "organiser"


def name_key(name: str) -> str:
    """Some disks ignore case, so two golfers' names must differ by more."""
    return unicodedata.normalize("NFKC", name.strip()).casefold()


def checked_name(name: str) -> str:
    try:
        return person_name(name)
    except GolfError as error:
        raise Refusal(HTTPStatus.BAD_REQUEST, str(error)) from error


def find(name: str) -> Account | None:
    return Account.objects.filter(key=name_key(name)).first()


@transaction.atomic
def create(name: str, password_hash: str = "") -> Account:
    name = checked_name(name)
    if find(name):
        raise Refusal(HTTPStatus.CONFLICT, f"the name {name} is taken")
    if Account.objects.count() >= limits.ACCOUNTS:
        raise Refusal(HTTPStatus.FORBIDDEN, f"a site has at most {limits.ACCOUNTS:,} accounts")
    password = password_hash or make_password(None)
    return Account.objects.create(name=name, key=name_key(name), password=password)


@transaction.atomic
def provide(name: str, is_organiser: bool = False) -> Account:
    """The account of this name, made if need be. It never loses a role."""
    account = find(name) or create(name)
    if is_organiser:
        account.is_organiser = True
        account.save(update_fields=["is_organiser"])
    return account


def newcomer_organiser() -> Account | None:
    """An organiser's account to offer a link to, for as long as no organiser has a way in."""
    organisers = Account.objects.filter(is_organiser=True)
    if any(account.last_login or account.token_hash for account in organisers):
        return None
    if organisers:
        return next((account for account in organisers if account.key == FIRST_ORGANISER), None)
    # Someone else's account must not be promoted for having this name.
    return None if find(FIRST_ORGANISER) else provide(FIRST_ORGANISER, is_organiser=True)


@transaction.atomic
def sign_in_link(account: Account) -> str:
    """The link's path. Any earlier link to the account stops working."""
    Link.objects.filter(account=account).delete()
    return _link(limits.SIGN_IN_LINK_LIFE, account=account)


def invitation(name: str = "") -> str:
    return _link(limits.INVITATION_LIFE, name=name)


def open_link(secret: str) -> Link:
    links = Link.objects.filter(secret_hash=_hash(secret), expires__gt=timezone.now())
    if link := links.select_related("account").first():
        return link
    raise _spent()


def use_up(link: Link) -> None:
    """Of two requests that race for a link, one is refused."""
    deleted, _ = Link.objects.filter(pk=link.pk).delete()
    if not deleted:
        raise _spent()


def new_token(account: Account) -> str:
    """Any earlier token stops working."""
    token = f"golf_{secrets.token_urlsafe(32)}"
    account.token_hash = _hash(token)
    account.save(update_fields=["token_hash"])
    return token


def token_holder(token: str) -> Account | None:
    return Account.objects.filter(token_hash=_hash(token)).first()


@transaction.atomic
def reset(account: Account) -> str:
    """End the password, the token and every session, and give a link to start again with."""
    account.set_unusable_password()
    account.token_hash = ""
    account.save(update_fields=["password", "token_hash"])
    return sign_in_link(account)


def _link(life: timedelta, account: Account | None = None, name: str = "") -> str:
    secret, now = secrets.token_urlsafe(32), timezone.now()
    Link.objects.filter(expires__lte=now).delete()
    Link.objects.create(secret_hash=_hash(secret), account=account, name=name, expires=now + life)
    return f"/enter/{secret}"


def _hash(secret: str) -> str:
    """These secrets are random and long, so a slow or salted hash would add nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _spent() -> Refusal:
    message = "this link has been used or has expired; ask the organiser for another"
    return Refusal(HTTPStatus.NOT_FOUND, message)
