"""The one gate that every route passes through."""

from collections.abc import Callable
from enum import IntEnum
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import URLPattern, path
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from golfkit.server import accounts, addresses, limits
from golfkit.server.models import Account
from golfkit.server.refusal import Refusal
from golfkit.server.visit import Visit, require_within

View = Callable[..., HttpResponse]


class Role(IntEnum):
    VISITOR = 0
    GOLFER = 1
    ORGANISER = 2


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def signed_in(request: HttpRequest) -> Account | None:
    """A request can be refused before its session is looked at."""
    user = getattr(request, "user", None)
    return user if isinstance(user, Account) else None


class Route:
    """`views` go by method. Each gets a `Visit`, and the parts of the path."""

    def __init__(self, role: Role, views: dict[str, View]) -> None:
        self.role, self.views = role, views

    def __call__(self, request: HttpRequest, **parts: object) -> HttpResponse:
        view = self.views.get("GET" if request.method == "HEAD" else request.method or "")
        if not view:
            message = f"this address takes only {' and '.join(self.views)}"
            raise Refusal(HTTPStatus.METHOD_NOT_ALLOWED, message, Allow=", ".join(self.views))
        holder = _token_holder(request) if is_api(request) else None
        visit = Visit(request, holder or signed_in(request))
        if self.role >= Role.GOLFER and not visit.account:
            return _ask_to_sign_in(request)
        if self.role is Role.ORGANISER and not visit.golfer.is_organiser:
            raise Refusal(HTTPStatus.FORBIDDEN, "only an organiser may do this")
        if not is_api(request):
            require_within(len(request.body), limits.FORM_BYTES, "the form")

        def answer(request: HttpRequest) -> HttpResponse:
            return view(visit, **parts)

        # A browser never adds a token unasked, as it does a cookie.
        return answer(request) if holder else csrf_protect(answer)(request)


def route(pattern: str, role: Role, **views: View) -> URLPattern:
    return path(pattern, csrf_exempt(Route(role, views)))


def _token_holder(request: HttpRequest) -> Account | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    if holder := accounts.token_holder(token.strip()):
        return holder
    raise _unauthorised("this token is not valid; make another on your account's page")


def _ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    if is_api(request):
        raise _unauthorised("sign in, or send a token as `Authorization: Bearer TOKEN`")
    back = request.get_full_path() if request.method == "GET" else ""
    return HttpResponseRedirect(f"/sign-in{addresses.query(next=back)}")


def _unauthorised(message: str) -> Refusal:
    return Refusal(HTTPStatus.UNAUTHORIZED, message, **{"WWW-Authenticate": "Bearer"})
