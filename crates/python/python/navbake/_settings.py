"""The types of a bake's settings."""

from collections.abc import Mapping, Sequence
from typing import Literal, SupportsFloat, TypedDict

from numpy.typing import ArrayLike

Number = SupportsFloat | None
Texts = str | Sequence[str] | None


class Settings(TypedDict, total=False):
    """The flags of `navbake bake`, with `_` for `-`. A flag that can be repeated takes a list."""

    radius: Number
    agents: Mapping[str, SupportsFloat | Mapping[str, SupportsFloat]] | Texts
    height: Number
    climb: Number
    max_slope: Number
    jump: Number
    drop: Number
    crouch: Number | str
    steep: Number | str
    network: str | None
    table: str | None
    max_size: int | str | None
    simplify: Number
    flood_from: ArrayLike | None
    spacing: Number
    no_index: bool
    editable: bool
    shard: str | None
    tile_size: Number
    resolution: Number
    threads: int | None
    reachable: Texts
    solid: Texts
    see_through: Texts
    walkable: Texts
    area: Texts
    door: Texts
    link: Texts
    marker: Texts
    part: str | None
    unknown: Literal["blocked", "free"] | None
    up: Literal["y", "z"] | None
    unwalkable: Texts
    ignore: Texts
    seed: ArrayLike | None
    weld: Number
    padding: Number
    thick_strokes: bool
    screen_space: bool
