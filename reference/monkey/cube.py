"""Fold a net into a cube, and step over the cube's edges.

Each *face* learns how it lies in space: its *normal* points out of the cube, and its *headings*
say where right, down, left and up on the board now point. Seen from the side, a fold is:

       normal                                  normal
         ^                                       ^
         |   heading                             |   heading
    +----A---->+----B---->          ==>     +----A---->+
                                                       |
                                                       B--> B's normal is A's heading
                                                       |
                                                       v    B's heading is A's normal, reversed

So placing one face places its neighbours, and so the whole net. The same picture holds at every
edge of the finished cube, whether or not the two faces touch on the board: that is the edge rule.

The cube's centre is the origin and a tile is 2 units wide, so that tiles' centres are integers.
"""

from dataclasses import dataclass
from typing import NamedTuple

from .board import DOWN, FACINGS, OFFSETS, RIGHT, Board, Pose
from .net import Corner, does_not_fold, find_net


class Vector(NamedTuple):
    x: int
    y: int
    z: int

    def __neg__(self) -> "Vector":
        return Vector(-self.x, -self.y, -self.z)

    def moved(self, direction: "Vector", distance: int = 1) -> "Vector":
        return Vector(*(a + distance * b for a, b in zip(self, direction, strict=True)))

    def along(self, direction: "Vector") -> int:
        """How far this point lies in `direction`: the dot product."""
        return sum(a * b for a, b in zip(self, direction, strict=True))


ORIGIN, X, Y, Z = Vector(0, 0, 0), Vector(1, 0, 0), Vector(0, 1, 0), Vector(0, 0, 1)


@dataclass(frozen=True)
class Face:
    corner: Corner
    side: int
    normal: Vector
    headings: tuple[Vector, ...]  # one for each facing

    def neighbour(self, facing: int) -> "Face":
        """The square next to this one on the board, folded down over their shared edge."""
        (top, left), (down, right) = self.corner, OFFSETS[facing]
        heading = self.headings[facing]
        bent = {heading: -self.normal, -heading: self.normal}  # along the fold, nothing changes
        return Face(
            corner=(top + down * self.side, left + right * self.side),
            side=self.side,
            normal=heading,
            headings=tuple(bent.get(old, old) for old in self.headings),
        )

    def holds(self, pose: Pose) -> bool:
        top, left = self.corner
        return top <= pose.row < top + self.side and left <= pose.column < left + self.side

    def point(self, pose: Pose) -> Vector:
        """Where in space the centre of a tile of this face is."""
        top, left = self.corner
        return (
            ORIGIN.moved(self.normal, self.side)
            .moved(self.headings[DOWN], 2 * (pose.row - top) + 1 - self.side)
            .moved(self.headings[RIGHT], 2 * (pose.column - left) + 1 - self.side)
        )

    def pose(self, point: Vector, heading: Vector) -> Pose:
        """The way back, from a point and a heading on this face to the board."""
        top, left = self.corner
        row = top + (point.along(self.headings[DOWN]) + self.side) // 2
        column = left + (point.along(self.headings[RIGHT]) + self.side) // 2
        return Pose(row, column, self.headings.index(heading))


Cube = dict[Vector, Face]  # the six faces, by their normals


def fold(board: Board) -> Cube:
    """Lay the first face on top of the cube, then fold each face's neighbours down from it."""
    side, (first, *loose) = find_net(board)
    cube = {Z: Face(first, side, normal=Z, headings=(X, Y, -X, -Y))}
    frontier = [cube[Z]]
    while frontier:
        for face in map(frontier.pop().neighbour, FACINGS):
            if face.corner in loose:
                if face.normal in cube:
                    raise does_not_fold(board, face.corner, "this face lands on another")
                loose.remove(face.corner)
                cube[face.normal] = face
                frontier.append(face)
    if loose:
        raise does_not_fold(board, loose[0], "this face is not joined to the first")
    return cube


def over_the_edge(cube: Cube, pose: Pose) -> Pose:
    """Step from the rim of one face on to the next: half a tile onward, half a tile down."""
    [face] = (face for face in cube.values() if face.holds(pose))
    onward, downward = face.headings[pose.facing], -face.normal
    point = face.point(pose).moved(onward).moved(downward)
    return cube[onward].pose(point, heading=downward)
