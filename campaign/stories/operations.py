"""Adding and deleting write-ups and pictures. They take the campaign's lock, and log nothing."""

from dataclasses import dataclass
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Sum
from django.db.models.functions import Length
from django.urls import reverse

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Entrant, Member, Side
from campaign.stories.developing import Developed
from campaign.stories.models import Picture, WriteUp

ROOM = 50_000_000  # for a campaign's pictures, so that its download can be imported again
MOST_PHOTOS = 8


@dataclass(frozen=True)
class Subject:
    """What a picture is of. `url` is the page that shows it."""

    id: UUID
    name: str
    entrant: Entrant
    portrait: bool
    url: str


def subject_of(campaign: Campaign, id: UUID) -> Subject | None:
    if (side := Side.objects.filter(campaign=campaign, uuid=id).first()) and side.entrant:
        return Subject(id, side.name, side.entrant, False, reverse("story", args=[campaign.slug, side.battle.uuid]))
    if entrant := Entrant.objects.filter(campaign=campaign, uuid=id).first():
        return Subject(id, entrant.name, entrant, True, entrant.url_in(campaign))
    sitter = campaign.game.sitter(campaign, id)
    return Subject(id, sitter.name, sitter.entrant, True, sitter.url) if sitter else None


def room_used(campaign: Campaign) -> int:
    sizes = Picture.objects.filter(campaign=campaign).aggregate(used=Sum(Length("small") + Length("large")))
    return int(sizes["used"] or 0)


def add_picture(operation: Operation, subject: Subject, developed: Developed, caption: str = "") -> Picture:
    """A portrait takes the place of the one before."""
    operation.require_control(subject.entrant)
    campaign = operation.campaign
    earlier = Picture.objects.filter(campaign=campaign, subject=subject.id)
    if subject.portrait:
        earlier.defer("small", "large").delete()
    elif earlier.count() >= MOST_PHOTOS:
        raise Refused(f"A side has at most {MOST_PHOTOS} photos of a battle. Delete one first.")
    if room_used(campaign) + len(developed.large) + len(developed.small) > ROOM:
        raise Refused(f"This campaign's pictures have filled its {ROOM // 10**6} MB. Delete some to make room.")
    about = {"subject": subject.id, "portrait": subject.portrait, "caption": caption}
    return Picture.objects.create(campaign=campaign, owner=operation.member, **about, **vars(developed))


def may_delete(member: Member, picture: Picture, entrant: Entrant | None = None) -> bool:
    """`entrant` is the one that it shows."""
    return member.organises or picture.owner_id == member.pk or bool(entrant and member.answers_for(entrant))


def delete_picture(operation: Operation, picture: Picture) -> None:
    subject = subject_of(operation.campaign, picture.subject)
    if not may_delete(operation.member, picture, subject.entrant if subject else None):
        raise PermissionDenied("Only its owner or an organiser can delete a picture.")
    Picture.objects.filter(pk=picture.pk).defer("small", "large").delete()


def write_up(operation: Operation, side: Side, text: str) -> None:
    """An empty text deletes it, which an archived campaign allows too."""
    if not (side.entrant and operation.member.answers_for(side.entrant)):
        raise PermissionDenied(f"Only its player or an organiser can write for {side}.")
    if not text:
        WriteUp.objects.filter(campaign=operation.campaign, side=side.uuid).delete()
    elif operation.campaign.archived:
        raise Refused("This campaign is archived, so a write-up can only be deleted.")
    else:
        WriteUp.objects.update_or_create(campaign=operation.campaign, side=side.uuid, defaults={"text": text})


def set_public(operation: Operation, public: bool) -> None:
    operation.require_organiser()
    if operation.campaign.public_chronicle != public:
        operation.campaign.public_chronicle = public
        operation.ledger.save(operation.campaign)
        where = "put on the public page" if public else "kept for members"
        operation.ledger.log("settings", f"The chronicle is {where}")
