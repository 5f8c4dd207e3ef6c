"""The live site's templates, on top of the static site's."""

from datetime import UTC

from jinja2 import Environment, PackageLoader, StrictUndefined

from golfkit.server import addresses
from golfkit.site.pages import _shown
from golfkit.support.text import count, seconds

TEMPLATES = Environment(
    loader=PackageLoader("golfkit.server"),
    autoescape=True,
    finalize=_shown,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals.update(addresses=addresses, root="")
TEMPLATES.filters.update(counted=count, seconds=seconds, number="{:,}".format)
TEMPLATES.filters["utc"] = lambda moment: moment.astimezone(UTC)
TEMPLATES.filters["sentence"] = lambda text: f"{str(text)[:1].upper()}{str(text)[1:]}."
