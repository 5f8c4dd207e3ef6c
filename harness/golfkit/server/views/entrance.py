"""Joining, signing in and out, and an account's own page."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme

from golfkit.server import accounts, limits
from golfkit.server.models import Account, Link
from golfkit.server.refusal import Refusal
from golfkit.server.visit import Visit
from golfkit.workspace.entries import golfer_of, list_folder

# In a session that a link opened, a password can be set without the old one.
BY_LINK = "by_link"

# A hash takes a core for a good part of a second, so they go one at a time.
_hashing = threading.Lock()


def sign_in_form(visit: Visit) -> HttpResponse:
    return visit.page("sign_in.html", name="", refusal=None)


def sign_in(visit: Visit) -> HttpResponse:
    try:
        account = _checked(visit, visit.field("name"), visit.field("password"))
    except Refusal as refusal:
        return visit.page("sign_in.html", refusal.status, name=visit.field("name"), refusal=refusal)
    _admit(visit, account)
    back = visit.request.GET.get("next", "")
    is_here = (
        back.startswith("/") and back.isprintable() and url_has_allowed_host_and_scheme(back, None)
    )
    return HttpResponseRedirect(back if is_here else "/")


def sign_out(visit: Visit) -> HttpResponse:
    auth.logout(visit.request)
    return HttpResponseRedirect("/")


def link_form(visit: Visit, secret: str) -> HttpResponse:
    """Opening a link does not use it up, since mail and chat programs open links unasked."""
    link = accounts.open_link(secret)
    if link.account:
        return visit.page("enter.html", name=link.account.name)
    return _join_form(visit, link)


def use_link(visit: Visit, secret: str) -> HttpResponse:
    link = accounts.open_link(secret)
    if not (account := link.account):
        return _join(visit, link)
    with transaction.atomic():
        accounts.use_up(link)
        _admit(visit, account, by_link=True)
    return HttpResponseRedirect("/" if account.has_usable_password() else "/account")


def join_form(visit: Visit) -> HttpResponse:
    _require_open(visit)
    return _join_form(visit, None)


def join(visit: Visit) -> HttpResponse:
    _require_open(visit)
    return _join(visit, None)


def account_page(visit: Visit, status: int = HTTPStatus.OK, **news: object) -> HttpResponse:
    values = {"refusal": None, "token": "", "is_saved": False} | news
    address = visit.club.home.address
    return visit.page("account.html", status, asks_old=_asks_old(visit), address=address, **values)


def set_password(visit: Visit) -> HttpResponse:
    account = visit.golfer
    try:
        if _asks_old(visit):
            _checked(visit, account.name, visit.field("old"))
        account.password = _new_password_hash(visit)
    except Refusal as refusal:
        return account_page(visit, refusal.status, refusal=refusal)
    account.save(update_fields=["password"])
    visit.request.session.pop(BY_LINK, None)
    auth.update_session_auth_hash(visit.request, account)
    return account_page(visit, is_saved=True)


def new_token(visit: Visit) -> HttpResponse:
    return account_page(visit, token=accounts.new_token(visit.golfer))


def _asks_old(visit: Visit) -> bool:
    return visit.golfer.has_usable_password() and not visit.request.session.get(BY_LINK)


def _require_open(visit: Visit) -> None:
    if not visit.club.is_open:
        raise Refusal(HTTPStatus.FORBIDDEN, "joining is by invitation; ask the organiser for one")


def _join_form(visit: Visit, link: Link | None, refusal: Refusal | None = None) -> HttpResponse:
    fixed = link.name if link else ""
    status = refusal.status if refusal else HTTPStatus.OK
    name = fixed or visit.field("name")
    return visit.page("join.html", status, name=name, is_fixed=bool(fixed), refusal=refusal)


def _join(visit: Visit, link: Link | None) -> HttpResponse:
    try:
        name = (link and link.name) or _unclaimed(visit, accounts.checked_name(visit.field("name")))
        if not link and not visit.club.joins.allows():
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, "many are joining; try again in a minute")
        password_hash = _new_password_hash(visit)
        with transaction.atomic():
            if link:
                accounts.use_up(link)
            _admit(visit, accounts.create(name, password_hash))
    except Refusal as refusal:
        return _join_form(visit, link, refusal)
    return HttpResponseRedirect("/")


def _unclaimed(visit: Visit, name: str) -> str:
    """A name carries its entries with it, so only an organiser can give out one that has any."""
    folders = filter(lambda path: path.is_dir(), list_folder(visit.club.course.layout.all_entries))
    golfers = {golfer_of(path) for folder in folders for path in list_folder(folder)}
    invited = Link.objects.filter(expires__gt=timezone.now()).values_list("name", flat=True)
    claimed = set(map(accounts.name_key, (*golfers, *invited)))
    if accounts.name_key(name) in claimed or accounts.find(name):
        raise Refusal(HTTPStatus.CONFLICT, f"the name {name} is taken")
    return name


def _admit(visit: Visit, account: Account, by_link: bool = False) -> None:
    visit.request.session.flush()
    visit.request.session.clear_expired()
    auth.login(visit.request, account)
    visit.request.session[BY_LINK] = by_link


def _checked(visit: Visit, name: str, password: str) -> Account:
    key = accounts.name_key(name[:200])
    with _turn_to_hash(visit):
        if not visit.club.sign_ins.allows(key):
            minutes = limits.SIGN_IN_SECONDS // 60
            message = f"too many tries for this name; wait {minutes} minutes, or ask for a link"
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, message)
        account = auth.authenticate(username=key, password=password)
    if not isinstance(account, Account):
        raise Refusal(HTTPStatus.FORBIDDEN, "the name or the password is wrong")
    visit.club.sign_ins.forgive(key)
    return account


def _new_password_hash(visit: Visit) -> str:
    password = visit.field("password")
    try:
        validate_password(password)
    except ValidationError as error:
        raise Refusal(HTTPStatus.BAD_REQUEST, error.messages[0].rstrip(".")) from None
    with _turn_to_hash(visit):
        return make_password(password)


@contextmanager
def _turn_to_hash(visit: Visit) -> Iterator[None]:
    with visit.club.password_checks.take(None) as is_seated:
        if not is_seated:
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, "many are signing in; try again shortly")
        with _hashing:
            yield
