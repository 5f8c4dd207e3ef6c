"""The trail on the net, with letters around it that say which edges are glued together."""

from collections.abc import Iterator

from ..monkey.board import FACINGS, NOTHING, Board, Pose
from ..monkey.cube import Face, fold
from ..monkey.picture import LEGEND, TONES, read_small_notes, trail
from ..monkey.walker import EdgeRule
from .solution import edge_rule

SEAMS = "ABCDEFG"  # of a cube's 12 edges, 5 are folds of the net


def draw(text: str) -> dict[str, object]:
    """The start, then a frame for each move."""
    notes = read_small_notes(text)
    rows, cross_edge = notes.board.rows, edge_rule(notes.board)
    grid = [list(f" {row}".ljust(max(map(len, rows)) + 2)) for row in ("", *rows, "")]
    for pose, letter in seam_letters(notes.board, cross_edge).items():
        outside = pose.ahead()
        grid[outside.row + 1][outside.column + 1] = letter
    return {
        "frames": trail(notes, cross_edge, grid, margin=1),
        "tones": TONES | dict.fromkeys(SEAMS + SEAMS.lower(), "label"),
        "show": "last",
        "legend": f"{LEGEND} Edges with the same letter are glued, capitals to capitals.",
    }


def seam_letters(board: Board, cross_edge: EdgeRule) -> dict[Pose, str]:
    """A letter for each pose that faces off the board, shared with the pose across the seam."""
    letters: dict[Pose, str] = {}
    unused = iter(SEAMS)
    for face in sorted(fold(board).values(), key=lambda face: face.corner):
        for edge in edges(face):
            if board[edge[0].ahead()] == NOTHING and edge[0] not in letters:
                capital = next(unused)
                for along, pose in enumerate(edge):
                    letter = capital if 2 * along < face.side else capital.lower()
                    letters[pose] = letters[cross_edge(pose).turned(2)] = letter
    return letters


def edges(face: Face) -> Iterator[list[Pose]]:
    """For each of a face's four edges, the poses that look over it."""
    (top, left), last = face.corner, face.side - 1
    for facing in FACINGS:
        rims = ([(i, last), (last, i), (i, 0), (0, i)][facing] for i in range(face.side))
        yield [Pose(top + down, left + right, facing) for down, right in rims]
