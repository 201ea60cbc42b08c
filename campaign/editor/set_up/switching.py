"""The operation that puts a season's set-up into play."""

from collections.abc import Mapping

from campaign.editor.publishing import versions
from campaign.editor.publishing.moving import move
from campaign.editor.publishing.pins import standing_of, topped
from campaign.editor.workbench import FILE, house_draft
from campaign.engine.errors import Refused
from campaign.engine.packs.layers import ABOUT_THE_LAYER, REMOVED, Layer
from campaign.engine.packs.switches import Answers
from campaign.engine.packs.yaml_text import as_yaml
from campaign.leagues.acting import Operation
from campaign.packs.store import layer_of, layers_of


def _with(layer: Layer, wanted: Layer) -> str:
    rest = {key: value for key, value in layer.items() if key != "switched_on"}
    return as_yaml(rest | ({"switched_on": wanted} if wanted else {}))


def switch_to(operation: Operation, chosen: Mapping[str, Answers]) -> None:
    """Publish the house rules in play with these switches, and move to them. Unpublished edits stay in the draft."""
    campaign = operation.campaign
    draft, standing = versions.lock(house_draft(campaign), operation), standing_of(campaign)
    wanted: Layer = {id: answers.model_dump(exclude_defaults=True) for id, answers in chosen.items()}
    if wanted == {id: each.model_dump(exclude_defaults=True) for id, each in campaign.rules.switched_on.items()}:
        return
    by_the_site = (id for layer in layers_of(standing.site[campaign.setting]) for id in layer.get("switched_on", ()))
    wanted = dict.fromkeys(by_the_site, REMOVED) | wanted
    drafted = layer_of({FILE: draft.text})
    header = {key: value for key, value in drafted.items() if key in ABOUT_THE_LAYER and key != "only_in"}
    in_play = (layers_of(standing.house) or [header])[0] | header
    proposal = versions.propose(draft, _with(in_play, wanted))
    if proposal.faults:
        raise Refused(" ".join(dict.fromkeys(fault.message for fault in proposal.faults)))
    version = versions.publish(proposal, "The season's set-up", proposal.stamp) if proposal.is_new else proposal.last
    versions.replace_draft(draft, _with(drafted, wanted), draft.revision)
    move(operation, topped(proposal.beneath, [version.digest] if version else []), "The season's set-up changes")
