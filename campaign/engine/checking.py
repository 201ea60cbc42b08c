"""Every fault of a pack, for when it is saved or published. Loading a stored pack does none of this."""

from collections.abc import Mapping, Sequence

from campaign.engine.errors import PackError, PackFault
from campaign.engine.layers import Layer
from campaign.engine.loading import build_pack, parse_files


def check_layers(layers: Sequence[Layer]) -> list[PackFault]:
    """Each fault has its path through the merged pack."""
    try:
        build_pack(layers)
    except PackError as error:
        return error.faults
    return []


def check_files(files: Mapping[str, str], below_layers: Sequence[Layer] = ()) -> list[PackFault]:
    """The faults of a pack's files, laid over the layers under it."""
    try:
        return check_layers([*below_layers, parse_files(files)])
    except PackError as error:
        return error.faults
