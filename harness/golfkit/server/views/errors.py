"""Every refusal gives its reason, as JSON to the API and as a page to anyone else."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse

from golfkit.server.refusal import Refusal
from golfkit.server.routing import is_api, signed_in
from golfkit.server.visit import Visit, answer


def refusal_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if is_api(request):
        response = answer({"error": str(refusal)}, refusal.status)
    else:
        account = signed_in(request) if refusal.status < HTTPStatus.INTERNAL_SERVER_ERROR else None
        response = Visit(request, account).page("refusal.html", refusal.status, refusal=refusal)
    for name, value in refusal.headers.items():
        response[name] = value
    return response


def forged(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "this request did not come from one of the site's pages; reload, and try again"
    return refusal_page(request, Refusal(HTTPStatus.FORBIDDEN, message))


def malformed(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "the request is malformed, or is for a host name that `golf serve --url` did not give"
    return refusal_page(request, Refusal(HTTPStatus.BAD_REQUEST, message))


def missing(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_page(request, Refusal(HTTPStatus.NOT_FOUND, "there is nothing at this address"))


def failed(request: HttpRequest) -> HttpResponse:
    message = "the server failed; its log says why"
    return refusal_page(request, Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, message))
