"""Every route, and the least role that may use it."""

from golfkit.server.routing import Role, route
from golfkit.server.views import api, entrance, errors, organising, pages

VISITOR, GOLFER, ORGANISER = Role

urlpatterns = [
    route("", VISITOR, GET=pages.front),
    route("overview", VISITOR, GET=pages.front_part),
    route("golfers", VISITOR, GET=pages.golfers),
    route("golfers/<name>", VISITOR, GET=pages.golfer),
    route("holes/<name>", VISITOR, GET=pages.play),
    route("holes/<name>/board", VISITOR, GET=pages.board_part),
    route("holes/<name>/standings", VISITOR, GET=pages.standings),
    route("holes/<name>/standings/rows", VISITOR, GET=pages.standings_part),
    route("holes/<name>/entries/<file>", VISITOR, GET=pages.entry),
    route("holes/<name>/entries/<file>/source", VISITOR, GET=pages.entry_source),
    route("attempts/<int:number>", GOLFER, GET=pages.attempt),
    route("sign-in", VISITOR, GET=entrance.sign_in_form, POST=entrance.sign_in),
    route("sign-out", GOLFER, POST=entrance.sign_out),
    route("join", VISITOR, GET=entrance.join_form, POST=entrance.join),
    route("enter/<secret>", VISITOR, GET=entrance.link_form, POST=entrance.use_link),
    route("account", GOLFER, GET=entrance.account_page, POST=entrance.set_password),
    route("account/token", GOLFER, POST=entrance.new_token),
    route("api/holes/<name>", VISITOR, GET=api.sizes),
    route("api/holes/<name>/board", VISITOR, GET=api.board),
    route("api/holes/<name>/case", VISITOR, GET=api.case),
    route("api/holes/<name>/draft", GOLFER, GET=api.draft, PUT=api.keep_draft),
    route("api/holes/<name>/runs", GOLFER, POST=api.run),
    route("api/holes/<name>/submissions", GOLFER, GET=api.submissions, POST=api.submit),
    route("api/submissions/<int:number>", GOLFER, GET=api.submission),
    route("api/submissions/<int:number>/source", GOLFER, GET=api.source),
    route("organise", ORGANISER, GET=organising.desk),
    route("organise/queue", ORGANISER, GET=organising.queue_part),
    route("organise/attempts", ORGANISER, GET=organising.attempts),
    route("organise/accounts", ORGANISER, GET=organising.members),
    route("organise/invite", ORGANISER, POST=organising.invite),
    route("organise/withdraw", ORGANISER, POST=organising.withdraw_invitations),
    route("organise/reset", ORGANISER, POST=organising.reset),
    route("organise/disqualify", ORGANISER, POST=organising.disqualify),
    route("organise/reinstate", ORGANISER, POST=organising.reinstate),
    route("organise/deadline", ORGANISER, POST=organising.move_deadline),
    route("organise/results/<file>", ORGANISER, GET=organising.results),
]

handler400 = errors.malformed
handler404 = errors.missing
handler500 = errors.failed
