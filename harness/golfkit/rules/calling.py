"""How a language's wrapper is started. docs/answers.md describes what it must do."""

from golfkit.model.languages import Language

# Requests move to descriptor 3, so that an entry which reads its stdin finds it empty.
WITH_EMPTY_STDIN = ("/bin/sh", "-c", 'exec "$@" 3<&0 </dev/null', "wrapper")


def wrapper_command(
    language: Language, function: str = "", wants_truth: bool = False
) -> tuple[str, ...]:
    mode = "truth" if wants_truth else "value"
    return (*WITH_EMPTY_STDIN, *language.wrapper, mode, *filter(None, [function]))
