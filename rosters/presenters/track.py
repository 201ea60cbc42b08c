"""A warrior's experience as rows of boxes, in the path data of an SVG. A roster has hundreds of them."""

from collections.abc import Iterable

TRACK_ROW = 30
PITCH = 12  # a box is 10 units wide


def _boxes(points: Iterable[int]) -> str:
    spots = (divmod(point - 1, TRACK_ROW) for point in points)
    return "".join([f"M{column * PITCH + 1} {row * PITCH + 1}h10v10h-10z" for row, column in spots])


class Track:
    def __init__(self, length: int, experience: int, advances: Iterable[int]) -> None:
        self.view_box = f"0 0 {TRACK_ROW * PITCH} {-(-length // TRACK_ROW) * PITCH}"
        self.won = _boxes(range(1, min(experience, length) + 1))
        self.ahead = _boxes(range(experience + 1, length + 1))
        self.advances = _boxes(point for point in advances if 0 < point <= length)
