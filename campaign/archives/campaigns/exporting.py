"""One campaign as a file, with nothing in it of anyone's account but the name that the campaign knew them by."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from campaign.archives import container, tables
from campaign.archives.campaigns.contents import MEMBER, PACKS, archived_models, archived_schema, route_to_chain
from campaign.archives.container import ARCHIVE, Header, Row, Table
from campaign.archives.tables import Model
from campaign.engine.errors import Refused
from campaign.hosting.progress import Progress
from campaign.leagues.log import WHY_NOT_EVERYTHING, may_see_everything
from campaign.leagues.models import Campaign, Member
from campaign.ledger.models import Chain
from campaign.ledger.reading import snapshot
from campaign.packs.models import PackVersion

DIGEST_LENGTH = 64


def export_campaign(
    campaign: Campaign, out: IO[bytes], organiser: Member | None = None, progress: Progress | None = None
) -> None:
    """With no `organiser` it is the server's admin who asks, and who could read the database anyway."""
    with snapshot():
        if organiser and not (organiser.organises and organiser.campaign_id == campaign.pk):
            raise PermissionDenied("Only an organiser can download the campaign.")
        if organiser and not may_see_everything(organiser):
            raise Refused(WHY_NOT_EVERYTHING)
        chain = Chain.objects.select_related("campaign").get(pk=campaign.pk)
        about = {
            "name": chain.campaign.name,
            "length": chain.length,
            "head": chain.head,
            "seat": organiser and str(organiser.uuid),
        }
        if progress:
            own = (model for name, model in archived_models().items() if name != PACKS)
            progress.stage("Saving", sum(rows_in(chain.pk, model).count() for model in own))
        container.write(out, Header(ARCHIVE, archived_schema(), about), _Export(chain).tables(), progress)


def rows_in(chain_id: int, model: Model) -> QuerySet[Any]:
    return model._base_manager.filter(**{"__".join([*(route_to_chain(model) or []), "pk"]): chain_id})


def name_to_show(member: Member) -> str:
    """Some people sign up with their e-mail address as their name."""
    if member.left:
        return ""
    return re.sub(r"@\S+\.\S+", "", str(member)).strip() or "A player"


class _Export:
    def __init__(self, chain: Chain) -> None:
        self.chain, self.models = chain, archived_models()
        self.readable = PackVersion.stored.filter(Q(owner=None) | Q(owner=chain.uuid) | Q(guest=True))
        self.uncited = set(self.readable.values_list("digest", flat=True))
        self.cited: set[str] = set()

    def tables(self) -> Iterator[Table]:
        for name, model in self.models.items():
            if name == PACKS:
                yield tables.table_of(self._packs())
            else:
                table = tables.table_of(rows_in(self.chain.pk, model))
                yield Table(name, table.columns, self._rows(model, table))

    def _rows(self, model: Model, table: Table) -> Iterator[Row]:
        fields = tables.fields_of(model)
        links = {place: each.related_model for place, each in enumerate(fields) if isinstance(each.related_model, type)}
        outward = [place for place, other in links.items() if tables.name_of(other) not in self.models]
        members = rows_in(self.chain.pk, Member).select_related("user").in_bulk() if table.name == MEMBER else {}
        for row in table.rows:
            for place in outward:
                row[place] = None
            if members:
                row[table.columns.index("name")] = name_to_show(members[row[table.columns.index("id")]])
            self._note_citations(row)
            yield row

    def _note_citations(self, values: Row) -> None:
        """Wherever a digest stands, so that a game need not say which of its fields hold one."""
        for value in values:
            text = json.dumps(value) if isinstance(value, list | dict) else value
            if isinstance(text, str) and len(text) >= DIGEST_LENGTH:
                found = {digest for digest in self.uncited if digest in text}
                self.cited |= found
                self.uncited -= found

    def _packs(self) -> QuerySet[PackVersion]:
        """Every version of the house rules, what each was laid on, and one row for each other pack that is cited."""
        house = list(PackVersion.objects.filter(owner=self.chain.uuid).values_list("pk", "digest", "beneath"))
        self._note_citations([beneath for _, _, beneath in house])
        others = self.readable.filter(digest__in=self.cited - {digest for _, digest, _ in house})
        chosen = dict(others.order_by("-guest", "pk").values_list("digest", "pk"))
        return PackVersion.stored.filter(pk__in=[*chosen.values(), *(pk for pk, _, _ in house)])
